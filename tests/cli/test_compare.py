import json
import re

import pytest

from tests.labelled_rows import ENGLISH_FRENCH, write_rows

SOURCES = [f"The dog <script>{n}</script>" for n in range(12)]


@pytest.fixture
def compare(qelens, tmp_path):
    (tmp_path / "terms.csv").write_text("source,target\ndog,chien\n", encoding="utf-8")
    (tmp_path / "sources.txt").write_text("\n".join(SOURCES), encoding="utf-8")
    for name, animal in ("new", "chien"), ("old", "cheval"):
        lines = [source.replace("The dog", f"Le {animal}") for source in SOURCES]
        (tmp_path / f"{name}.txt").write_text("\n".join(lines), encoding="utf-8")
        rows = [{"source": source, "translation": line} for source, line in zip(SOURCES, lines, strict=True)]
        write_rows(tmp_path / f"{name}.jsonl", rows)
    return lambda *arguments: qelens("compare", *arguments, *ENGLISH_FRENCH, "--fast")


@pytest.mark.parametrize("files", [("-s", "sources.txt", "old.txt", "new.txt"), ("old.jsonl", "new.jsonl")])
def test_terminal_json_and_html(compare, tmp_path, files):
    result = compare(*files, "--glossary", "terms.csv", "-o", "out.json", "-o", "out.html")
    assert "beats" in result.stdout
    systems = json.loads((tmp_path / "out.json").read_bytes())["systems"]
    assert [(s["name"], s["rank"], s["kobe"]["value"]) for s in systems] == [("new", 1, 100), ("old", 2, 0)]
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "Le cheval &lt;script&gt;" in re.sub("</?mark[^>]*>", "", page)
    assert "<script" not in page


def test_term_scores_are_left_out_when_there_are_no_terms(compare):
    result = compare("-s", "sources.txt", "old.txt", "new.txt")
    assert "ties with" in result.stdout
    assert "KoBE" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["old.txt"], "two or more different files"),
        (["old.txt", "old.txt"], "two or more different files"),
        (["old.txt", "terms.csv"], "has 12 lines"),
    ],
)
def test_refusals(compare, arguments, message):
    result = compare("-s", "sources.txt", *arguments)
    assert (result.returncode, message in result.stderr) == (2, True)
