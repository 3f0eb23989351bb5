"""From `score -o`, through a reviewer's corrections, back into the files."""

import csv
import errno
import gzip
import json
import os
from pathlib import Path

import openpyxl
import pytest

from qelens.files.jobs import open_job
from tests.files import resource_samples
from tests.files.test_writing import FILES

XLIFF = """<xliff version="1.2"><file source-language="en" target-language="de"><body>
<trans-unit id="a" maxwidth="30" size-unit="char"><source>Wait <g id="1">5</g> days.</source>
<target state="new">Warte <g id="1">6</g> Tage.</target><note>On the start page</note></trans-unit>
<trans-unit id="b"><source>Hello %s</source><target state='new'>Hallo %s</target></trans-unit>
</body></file></xliff>"""
PO = (
    'msgid ""\nmsgstr "Language: fr\\n"\n\n#, fuzzy, c-format\nmsgid "Open %s\\n"\nmsgstr "Ouvrir %s\\n"\n\n'
    'msgid "Close"\nmsgstr ""\n\n#, fuzzy\nmsgid "One file"\nmsgid_plural "%d files"\n'
    'msgstr[0] "Un fichier"\nmsgstr[1] "fichiers"\n'
)
PROJECT = {
    "app/a.xlf": XLIFF,
    "app/po/fr.po": PO,
    "app/en.json": '{"n_one": "{{count}} day", "n_other": "{{count}} days", "bye": "Bye"}',
    "app/de.json": '{"n_one": "{{count}} Tag",\n "n_other": "{{count}} Tagen"}',
}
FIXES = {"Warte <g1>6</g1> Tage.": "Warte <g1>5</g1> Tage.", "{{count}} Tagen": "{{count}} Tage"}
FIXED = PROJECT | {
    "app/a.xlf": XLIFF.replace(">6<", ">5<"),
    "app/de.json": PROJECT["app/de.json"].replace("Tagen", "Tage"),
}


@pytest.fixture(autouse=True)
def _project():
    put(PROJECT)


def put(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def contents(folder="app"):
    return {path.as_posix(): path.read_text("utf-8") for path in Path(folder).rglob("*") if path.is_file()}


def rows_of(name):
    return [json.loads(line) for line in Path(name).read_text("utf-8").splitlines()]


def fill_in(name, fixes):
    """As a reviewer would, with another program than qelens. `fixes` go by translation, or else by source."""

    def fix(row):
        return fixes.get(row["translation"] or row["source"])

    if name.endswith(".jsonl"):
        rows = (row | {"postedit": fix(row)} if fix(row) else row for row in rows_of(name))
        Path(name).write_text("".join(json.dumps(row) + "\n" for row in list(rows)))
    elif name.endswith(".xlsx"):
        book = openpyxl.load_workbook(name)
        header, *rows = book["Segments"].rows
        for row in rows:
            cells = {title.value: cell for title, cell in zip(header, row, strict=True)}
            cells["postedit"].value = fix({title: cell.value for title, cell in cells.items()})
        book.save(name)
    elif name.endswith(".xlf"):
        text = Path(name).read_text("utf-8")
        Path(name).write_text(text.replace(">6<", ">5<", 1).replace(" Tagen<", " Tage<", 1), "utf-8")
    else:
        with Path(name).open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        with Path(name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0], delimiter=";")
            writer.writeheader()
            writer.writerows(row | {"postedit": fix(row)} for row in rows)


@pytest.fixture
def reviewed(qelens):
    def score_and_correct(fixes, name="edits.jsonl", job=("app", "--check=missing=major")):
        assert qelens("score", *job, "--fast", "-o", name).returncode == 0
        fill_in(name, fixes)
        return name

    return score_and_correct


@pytest.mark.parametrize("name", ["edits.jsonl", "edits.xlsx", "edits.csv", "edits.xlf"])
def test_corrections_go_into_their_files_once(qelens, reviewed, name):
    first = qelens("apply", reviewed(FIXES, name))
    assert (first.returncode, contents()) == (0, FIXED)
    assert "2 applied, 0 already there, 0 refused" in first.stdout
    again = qelens("apply", name)
    assert (again.returncode, contents()) == (0, FIXED)
    assert "0 applied, 2 already there" in again.stdout


@pytest.mark.parametrize("name", [name for name in FILES if name not in ("de.json", "strings.xml")])
def test_every_format_takes_a_correction(qelens, reviewed, name):
    job = ["-s", f"en/{name}", "-t"] if name in resource_samples.MONOLINGUAL else []
    put(dict.fromkeys([f"de/{name}", *job[1:2]], FILES[name]))
    job += [f"de/{name}", "--source-lang", "en", "--target-lang", "pl" if name == "a.ts" else "de"]
    job = job[:1] if name.endswith(("xlf", "xliff", "po", "sdlppx")) else job
    before = rows_of(reviewed({}, job=job))
    old = before[0]["translation"]
    assert qelens("apply", reviewed({old: f"Gut {old}"}, job=job)).returncode == 0
    after = [row["translation"] for row in rows_of(reviewed({}, job=job))]
    assert after == [f"Gut {old}" if row["translation"] == old else row["translation"] for row in before]


def test_a_missing_translation_is_filled_and_a_final_line_break_kept(qelens, reviewed):
    assert qelens("apply", reviewed({"Close": "Fermer", "Ouvrir %s\n": "Ouvrez %s"})).returncode == 0
    assert contents()["app/po/fr.po"] == PO.replace("Ouvrir", "Ouvrez").replace(
        'msgstr ""', 'msgstr "Fermer"'
    )


@pytest.mark.parametrize(
    ("fix", "since", "reason"),
    [
        ("Servus %s", XLIFF.replace("Hallo", "Hi"), "has changed since"),
        ("Servus %s", XLIFF.replace("Hello", "Hi"), "has changed since"),
        ("Servus %s", XLIFF.replace('id="b"', 'id="b" translate="no"'), "not to be translated"),
        ("Servus %s", XLIFF.replace('id="b"', 'id="b" locked="true"'), "the segment is locked"),
        ("Servus %s", XLIFF.replace('id="b"', 'id="c"'), "no such key or segment"),
        ("Servus", XLIFF, "a tag or variable would break"),
        ("Servus %d", XLIFF, "a tag or variable would break"),
        ("Servus <x7/> %s", XLIFF, "a tag or variable would break"),
    ],
)
def test_a_refused_row_is_named_and_the_others_are_applied(qelens, reviewed, fix, since, reason):
    name = reviewed(FIXES | {"Hallo %s": fix})
    put({"app/a.xlf": since})
    run = qelens("apply", name)
    assert (run.returncode, contents()) == (1, FIXED | {"app/a.xlf": since.replace(">6<", ">5<")})
    assert run.stderr.startswith(f"edits.jsonl:2: refused, for id b of {Path('app/a.xlf')}: ")
    assert reason in run.stderr


def test_rows_that_disagree_are_both_refused(qelens, reviewed):
    row = rows_of(reviewed({}))[1]
    Path("two.jsonl").write_text("".join(json.dumps(row | {"postedit": f"{new} %s"}) + "\n" for new in "AB"))
    assert (qelens("apply", "two.jsonl").stderr.count("another row"), contents()) == (2, PROJECT)


def test_an_entry_is_found_after_the_numbers_have_shifted(qelens, reviewed):
    name = reviewed({"Close": "Fermer"})
    put({"app/po/fr.po": (shifted := PO.replace("#,", 'msgid "New"\nmsgstr "Neuf"\n\n#,', 1))})
    assert qelens("apply", name).returncode == 0
    assert contents()["app/po/fr.po"] == shifted.replace('msgstr ""', 'msgstr "Fermer"')


def test_a_moved_plural_form_is_not_taken_for_its_twin(qelens, reviewed):
    entry = 'msgid "A day"\nmsgid_plural "Days"\nmsgstr[0] "Den"\nmsgstr[1] "{}"\nmsgstr[2] "Dny"\n'.format
    put({"cs.po": entry("Dny")})
    row = rows_of(reviewed({}, job=["cs.po"]))[1]
    put({"cs.po": (since := 'msgid "New"\nmsgstr "Nový"\n\n' + entry("Dní"))})
    put({"one.jsonl": json.dumps(row | {"postedit": "Dnů"})})
    assert (qelens("apply", "one.jsonl").returncode, Path("cs.po").read_text("utf-8")) == (1, since)


def test_a_file_scored_the_other_way_round_keeps_its_source(qelens, reviewed):
    name = reviewed({"Hello %s": "Hi %s"}, job=["app/a.xlf", "--source-lang", "de", "--target-lang", "en"])
    assert "the other way round" in qelens("apply", name).stderr
    assert contents() == PROJECT


def test_a_text_that_other_keys_share_is_refused_alone(qelens, reviewed):
    put({"y/en.yml": "a: One\nb: Two\nc: Three", "y/de.yml": "a: &a Eins\nb: *a\nc: Drie"})
    run = qelens("apply", reviewed({"Eins": "Ein", "Drie": "Drei"}, job=["y"]))
    assert (run.returncode, contents("y")["y/de.yml"]) == (1, "a: &a Eins\nb: *a\nc: Drei")


def test_each_language_of_one_file_gets_its_own(qelens, reviewed):
    put({"t/a.csv": "en,de,fr\nYes,Jo,Ouais\n"})
    assert qelens("apply", reviewed({"Jo": "Ja", "Ouais": "Oui"}, job=["t"])).returncode == 0
    assert contents("t") == {"t/a.csv": "en,de,fr\nYes,Ja,Oui\n"}


def test_plain_text_is_refused_and_gzip_stays_gzip(qelens, reviewed):
    put({"news.en": "Yes\n", "news.de": "Jo\n", "a.xlf.gz": gzip.compress(XLIFF.encode())})
    assert (
        "is plain text"
        in qelens("apply", reviewed({"Jo": "Ja"}, job=["-s", "news.en", "-t", "news.de"])).stderr
    )
    assert qelens("apply", reviewed(FIXES, job=["a.xlf.gz"])).returncode == 0
    assert gzip.decompress(Path("a.xlf.gz").read_bytes()).decode() == FIXED["app/a.xlf"]


def test_files_whose_sources_are_keys_take_corrections_and_comments(qelens, reviewed):
    entry = 'msgid ""\nmsgstr "Language: {}\\n"\n\nmsgid "cart.limit"\nmsgstr "{}"\n'.format
    put({"k/en.po": entry("en", "20 items"), "k/de.po": entry("de", "30 Artikel")})
    name = reviewed({"30 Artikel": "20 Artikel"}, job=["k/de.po", "--annotate", "notes"])
    assert "# qelens: number" in contents("notes")["notes/de.po"]
    assert (qelens("apply", name).returncode, contents("k")["k/de.po"]) == (0, entry("de", "20 Artikel"))


def test_copies_go_to_a_folder_and_replace_no_other_work(qelens, reviewed):
    name = reviewed(FIXES)
    assert (qelens("apply", name, "--dry-run").returncode, contents()) == (0, PROJECT)
    assert (qelens("apply", name, "-o", "out").returncode, contents()) == (0, PROJECT)
    assert Path("out/de.json").read_text() == FIXED["app/de.json"]
    assert qelens("apply", reviewed({"Hallo %s": "Hi %s"}), "-o", "out").returncode == 0
    put({"out/a.xlf": "mine"})
    run = qelens("apply", reviewed(FIXES), "-o", "out")
    assert (run.returncode, Path("out/a.xlf").read_text()) == (2, "mine")


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failure_at_the_second_file_changes_nothing(qelens, reviewed, monkeypatch, step):
    name, real, calls = reviewed(FIXES), getattr(os, step), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, step, failing)
    assert qelens("apply", name).returncode == 2
    assert {name: text for name, text in contents().items() if name in PROJECT} == PROJECT


def test_a_list_with_no_corrections_says_where_they_go(qelens, reviewed):
    assert "They go in `postedit`" in qelens("apply", reviewed({})).stderr
    put({"other.csv": "source,translation\na,b\n"})
    assert (qelens("apply", "other.csv").returncode, qelens("apply", "app/a.xlf").returncode) == (2, 2)


def test_the_sheet_has_notes_and_reads_back_in_its_languages(qelens):
    qelens("score", "app/a.xlf", "app/po", "--fast", "-o", "a.xlsx", "-o", "a.html")
    header, *rows = openpyxl.load_workbook("a.xlsx")["Segments"].values
    (row,) = (dict(zip(header, row, strict=True)) for row in rows if row[0] == "a")
    assert (row["notes"], row["max_length"], row["postedit"]) == ("On the start page", 30, None)
    read = list(open_job("a.xlsx"))
    assert (len(read), {segment.languages for segment in read}) == (5, {("en", "de"), ("en", "fr")})
    assert '["On the start page"],"max_length":30' in Path("a.html").read_text("utf-8")


def test_only_the_review_segments_are_exported(qelens):
    qelens("score", "app/a.xlf", "--fast", "--only", "review", "-o", "app/review.xlf")
    (segment,) = open_job("app/review.xlf")
    assert (segment.translation, segment.state, segment.languages) == (
        "Warte <x1/>6<x2/> Tage.",
        "fuzzy",
        ("en", "de"),
    )
    assert "written by qelens" in qelens("score", "app", "--fast").stderr


def test_passed_segments_are_marked_only_on_request(qelens):
    def copies(*options):
        assert qelens("score", "app", "--fast", "--annotate", "out", *options).returncode == 0
        return contents("out")["out/a.xlf"], contents("out")["out/po/fr.po"]

    xliff, po = copies()
    marked = xliff.replace("'new'", "'signed-off'"), po.replace("#, fuzzy, c-format", "#, c-format")
    assert copies("--mark-passed", "approved") == marked
    assert qelens("score", "app", "--fast", "--mark-passed", "approved").returncode == 2


@pytest.mark.parametrize(
    "name", ["a.xlf", "a.xliff", "a.sdlxliff", "a.mqxliff", "a.sdlppx", "a.ts", "a.xcstrings"]
)
def test_each_dialect_has_its_own_words_for_a_state(qelens, name):
    put({name: FILES[name].replace(b"Proofread", b"PartiallyEdited")})
    off = ["--check=untranslated=off", "--check=placeholder=off"]
    qelens("score", name, "--fast", *off, "--annotate", "out", "--mark-passed", "approved", "-o", "e.jsonl")
    passed = {row["id"] for row in rows_of("e.jsonl") if row["verdict"] == "pass"}
    before, after = ({s.id: s.state for s in open_job(path)} for path in (name, f"out/{name}"))
    highest = "translated" if name in ("a.ts", "a.xcstrings") else "approved"
    changed = {key: state for key, state in after.items() if state != before[key]}
    assert changed and changed.keys() <= passed and set(changed.values()) == {highest}
