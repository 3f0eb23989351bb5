"""Every command's outputs: found unwritable early, independent of each other, and safe on a terminal."""

import errno
import gc
import json
import os
import re
import stat
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from qelens import Scorer
from tests.files.samples import PO
from tests.labelled_rows import make_rows, write_rows
from tests.memories import write_memory

OUTPUTS = ["out.jsonl", "out.csv", "out.tsv", "out.xlsx", "out.html"]
LABELS = "rows.jsonl --label da --source-lang en --target-lang fr --fast"

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX limits, modes and file names")


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    write_memory(Path("job.tsv"))
    write_rows(Path("rows.jsonl"), make_rows(120))
    Path("job.po").write_text(PO, encoding="utf-8")
    Path("temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))


def everything():
    return set(Path().rglob("*"))


@contextmanager
def disk_full_after(size):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    # Python would leave its own compiled files cut short.
    kept_none, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        sys.dont_write_bytecode = kept_none


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("size", [100, 3000])
@pytest.mark.parametrize(
    "command",
    [
        *(f"score job.tsv --fast -o {name}" for name in OUTPUTS),
        *(f"graph export terms.db -o {name}" for name in [*OUTPUTS[:-1], "out.tbx"]),
        f"evaluate {LABELS} -o out.html",
    ],
)
def test_a_full_disk_is_named_and_leaves_only_the_old_file(qelens, command, size):
    Path("terms.csv").write_text("en,de\n" + "".join(f"part{n},Teil{n}\n" for n in range(300)))
    qelens("graph", "import", "terms.db", "terms.csv")
    output = Path(command.split()[-1])
    output.write_text("old")
    before = everything()
    with disk_full_after(size):
        run = qelens(*command.split())
    # Only now would a half-made archive complain.
    gc.collect(1)
    assert run.returncode == 2
    assert f"error: {output}: cannot be written: File too large" in run.stderr
    assert (output.read_text(), everything()) == ("old", before)


def test_a_full_disk_under_a_model_is_named(qelens, tiny_encoder, monkeypatch):
    monkeypatch.setattr("qelens.models.encoder_store.LAYERS", 2)
    with disk_full_after(3000):
        run = qelens("download", "--from", tiny_encoder.parent / "original", "-o", "model")
    assert (run.returncode, "model: cannot be written: File too large" in run.stderr) == (2, True)
    assert not any(path.is_dir() for path in Path().glob("*model"))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("failing", [*OUTPUTS, "copies/job.po"])
def test_one_output_that_fails_costs_no_other(qelens, failing):
    options = [word for name in OUTPUTS for word in ("-o", name)]
    command = "score", "job.tsv", "job.po", "--fast", *options, "--annotate", "copies"
    Path("copies").mkdir()
    Path(failing).symlink_to("/dev/full")
    run = qelens(*command, "--baseline", "baseline.jsonl", "--update-baseline")
    assert run.returncode == 2
    assert re.findall(r"error: (\S+): cannot be written", run.stderr) == [failing]
    others = {*OUTPUTS, "copies/job.po"} - {failing}
    assert set(re.findall(r"Wrote (\S+)", run.stderr)) == others
    assert all(Path(name).stat().st_size for name in others) and Path("baseline.jsonl").exists()
    for rows in others & set(OUTPUTS[:3]):
        assert Path(rows).read_bytes().count(b"job.tsv") == 400


@pytest.mark.parametrize(
    ("command", "locked"),
    [
        *((f"score job.tsv --fast -o first.jsonl -o {name}", name) for name in OUTPUTS),
        ("score job.po --fast --annotate temporary", "temporary/job.po"),
        ("score job.tsv --fast --baseline old.jsonl --update-baseline", "old.jsonl"),
        (f"evaluate {LABELS} -o out.html", "out.html"),
        (f"calibrate {LABELS}", "qelens.toml"),
    ],
)
def test_a_file_that_is_open_elsewhere_is_named_before_any_scoring(qelens, monkeypatch, command, locked):
    def open_as_windows_does(path, flags, *rest, os_open=os.open, **options):
        if str(path) == locked and flags & os.O_WRONLY:
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return os_open(path, flags, *rest, **options)

    Path(locked).touch()
    before = everything()
    monkeypatch.setattr(os, "open", open_as_windows_does)
    monkeypatch.setattr(Scorer, "assess_all", lambda *_, **__: pytest.fail("it began to score"))
    run = qelens(*command.split())
    assert (run.returncode, everything()) == (2, before)
    assert run.stderr.startswith(f"error: {locked}: cannot be replaced")


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_link_to_a_private_file_stays_so(qelens, name):
    private = Path("temporary/private")
    private.touch(0o600)
    Path(name).symlink_to(private)
    assert qelens("score", "job.tsv", "--fast", "-o", name).returncode == 0
    assert (Path(name).is_symlink(), stat.S_IMODE(private.stat().st_mode)) == (True, 0o600)
    assert private.stat().st_size > 1000


CODES = "\x1b[2J\x9b31m\x07\r"
TERM, JOB, GRAPH = f"valve{CODES}x", f"job{CODES}.jsonl", f"terms{CODES}.db"
PAIR = "--source-lang", "en", "--target-lang", "de"


@pytest.mark.parametrize(
    "command",
    [
        ["score", JOB, "--graph", GRAPH, "--fast", "--fail-on", "minor"],
        ["score", JOB, "--graph", GRAPH, "--fast", "-o", "-", "-o", f"{CODES}.csv"],
        ["score", f"missing{CODES}.csv"],
        ["score", JOB, "--fast", "--check", f"{CODES}=off"],
        ["score", JOB, "--fast", "--source-lang", CODES],
        ["score", JOB, f"--{CODES}"],
        ["score", JOB, "--only", CODES],
        ["evaluate", JOB, *PAIR, "--fast", "--label", f"da{CODES}", "--label-kind", "da"],
        ["evaluate", JOB, *PAIR, "--fast", "--label", f"da{CODES}", "--label-kind", "da", "-o", "-"],
        ["calibrate", JOB, *PAIR, "--fast", "--label", f"da{CODES}", "--label-kind", "da"],
        ["compare", JOB, f"other{JOB}", *PAIR, "--graph", GRAPH, "--fast"],
        ["graph", "build", JOB, *PAIR, "--fast", "-o", GRAPH],
        ["graph", "lookup", GRAPH, TERM],
        ["graph", "lookup", GRAPH, TERM, "--json"],
        ["graph", "lookup", GRAPH, f"pump{CODES}"],
        ["graph", "add", GRAPH, TERM, f"Hahn{CODES}"],
        ["graph", "reject", GRAPH, TERM],
        ["graph", "decisions", GRAPH],
        ["graph", "resume", GRAPH, TERM],
        ["graph", "import", GRAPH, JOB],
        ["graph", "export", GRAPH, "-o", f"{CODES}.csv"],
        ["graph", "stats", GRAPH, f"extra{CODES}"],
        ["tag", JOB, "--ner", CODES, "-o", "out.jsonl"],
        ["train", "features", JOB, *PAIR, "--label", CODES, "-o", "model"],
        ["download", "--from", CODES, "-o", "model"],
        ["serve", "--fast", "--graph", CODES],
        [CODES],
    ],
    ids=lambda command: ascii(" ".join(command).replace(CODES, "")),
)
def test_escape_codes_are_shown_and_never_sent(qelens, command):
    assert qelens("graph", "add", GRAPH, TERM, f"Ventil{CODES}y", *PAIR).returncode == 0
    for name, word in ((JOB, "Pumpe"), (f"other{JOB}", "Hebel 99")):
        texts = ((f"The {TERM} {n}", f"Die {word}{CODES} {n + n % 2}", n) for n in range(60))
        rows = (dict(zip(("source", "translation", f"da{CODES}"), row, strict=True)) for row in texts)
        Path(name).write_text("\n".join(map(json.dumps, rows)))
    run = qelens(*command)
    said = run.stdout + run.stderr
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", said)
    assert re.search(r"\\(x1b|u001b)", said)
