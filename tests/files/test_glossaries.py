import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qelens.errors import InputError, UsageError
from qelens.files.glossaries import ReadOptions, read_glossary, write_glossary
from qelens.records import Term
from tests.files.samples import MULTITERM, TBX_2008, TBX_DCT

FILE_TERMS = [Term("file", "Akte", "forbidden"), Term("file", "Datei"), Term("file", "File", "admitted")]
ROWS = "file;Akte;Deprecated\nfile;Datei;\nfile;File;ADMITTED\n"
SUFFIXES = [".jsonl", ".csv", ".tsv", ".xlsx", ".tbx"]
GRAPH = [
    Term(
        "基站",
        "base station",
        "preferred",
        False,
        "device",
        "mined",
        1,
        40,
        50,
        0.8125,
        "重启基站\n好",
        ' "Go" ',
    ),
    Term("基站", "BS", "admitted", True, None, "added", 2),
    Term("基站", "station", "rejected", origin="added"),
    Term("基站", "mast", "forbidden"),
    Term("5G", status="do-not-translate"),
    Term("的", status="rejected"),
    Term("=SUM(A1)", "'-x <b>&\x0b_x000D_y"),
    Term("007", "1.50"),
]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tbx", TBX_2008),
        ("a.tbx", TBX_DCT),
        ("a.xml", MULTITERM),
        ("a.csv", "Our terms\nEnglish;German;Status\n" + ROWS),
        ("a.txt", "Source;Target;Status\n" + ROWS),
        ("a.csv", ROWS),
    ],
    ids=["TBX 2008", "TBX v3", "MultiTerm", "language names", "source and target", "no header"],
)
def test_every_format_gives_the_same_terms(write, name, content):
    glossary = read_glossary(write(name, content), ReadOptions(source_lang="en-GB", target_lang="de-AT"))
    assert (glossary.terms, glossary.languages) == (FILE_TERMS, ("en-GB", "de-AT"))


def test_optional_columns_and_missing_targets(write):
    content = "source,target,status,Case sensitive,type,count\n"
    content += "Wi-Fi,,do not translate,Yes,name,many\nlost\n a , b \n"
    glossary = read_glossary(write("a.csv", content))
    assert glossary.terms == [Term("Wi-Fi", "", "do-not-translate", True, "name"), Term("a", "b")]
    assert (glossary.languages, glossary.passed_over) == (None, {"with no source or no target": 1})


def test_a_repeated_language_column_holds_synonyms(write):
    glossary = read_glossary(write("a.csv", "en,de,de\ncar,Auto,Wagen\nbus,Bus,\n"))
    assert [term.target for term in glossary.terms] == ["Auto", "Wagen", "Bus"]


def test_a_first_row_with_equal_cells_is_a_term(write):
    assert read_glossary(write("a.tsv", "API\tAPI\n")).terms == [Term("API", "API")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("source,target,status\na,b,maybe\n", r"a.csv:2: 'maybe' is not a status"),
        ("source,target,case_sensitive\na,b,2\n", r"a.csv:2: case_sensitive is '2'"),
        ("source,status\na,preferred\n", r"a.csv:1: has no source and translation"),
        ("en,status,type\nbattery,preferred,part\n", r"a.csv:1: has no source and translation"),
        ("en,de,fr\na,b,c\n", r"has the languages en, de, fr"),
        ("source,target\n", r"has no term to read"),
    ],
)
def test_faults_are_named(write, content, message):
    with pytest.raises(InputError, match=message):
        read_glossary(write("a.csv", content))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_export_imports_again_without_loss(tmp_path, suffix):
    write_glossary(tmp_path / f"g{suffix}", GRAPH, ("zh", "en"))
    assert read_glossary(tmp_path / f"g{suffix}")[:2] == (GRAPH, ("zh", "en"))


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(max_examples=25)
@given(
    st.lists(st.text("a'\"=-,;\t\n <&é中", min_size=1).map(str.strip).filter(bool), min_size=2, max_size=5)
)
def test_any_text_survives_an_export(tmp_path_factory, suffix, words):
    path = tmp_path_factory.getbasetemp() / f"any{suffix}"
    terms = [Term(words[0], word, example_source=word) for word in words[1:]]
    write_glossary(path, terms, ("en", "de"))
    assert read_glossary(path).terms == terms


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_export_read_backwards_keeps_only_what_holds_both_ways(tmp_path, suffix):
    write_glossary(tmp_path / f"g{suffix}", GRAPH[:3] + GRAPH[4:6], ("zh", "en"))
    glossary = read_glossary(tmp_path / f"g{suffix}", ReadOptions(source_lang="en", target_lang="zh"))
    assert [(term.source, term.target) for term in glossary.terms] == [("BS", "基站"), ("5G", "")]


def test_an_export_serves_another_variety_but_not_another_language(tmp_path):
    write_glossary(tmp_path / "g.csv", FILE_TERMS, ("en", "de-DE"))
    assert read_glossary(tmp_path / "g.csv", ReadOptions(target_lang="de-AT"))[:2] == (
        FILE_TERMS,
        ("en", "de-AT"),
    )
    with pytest.raises(InputError, match="3 in other languages"):
        read_glossary(tmp_path / "g.csv", ReadOptions(target_lang="fr"))


def test_exports_start_with_the_agreed_columns_and_hold_no_formula(tmp_path):
    write_glossary(tmp_path / "g.csv", GRAPH, ("zh", "en"))
    write_glossary(tmp_path / "g.xlsx", GRAPH, ("zh", "en"))
    assert (tmp_path / "g.csv").read_text("utf-8-sig").startswith("source,target,rank,count,status,origin,")
    with zipfile.ZipFile(tmp_path / "g.xlsx") as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
    with pytest.raises(UsageError, match="must end in"):
        write_glossary(tmp_path / "g.doc", GRAPH, ("zh", "en"))
