import csv
import gzip
import io
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from qelens.errors import InputError
from qelens.files.delimited import guard_formula, unguard_formula, writing_table
from qelens.files.jobs import open_job
from qelens.files.reading import InputFile
from qelens.files.rows import read_tables
from tests.files.samples import texts

ROWS = [
    ("Open the file, then save it.", "Öffnen Sie die Datei; dann speichern."),
    ('"%s" is too large', "„%s“ ist zu groß"),
    ("Two\nlines", "Zwei\nZeilen"),
]


def table(header=("source", "translation"), above=(), **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows([*above, header, *ROWS])
    return out.getvalue()


def workbook(**sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return out.getvalue()


SAVED = {
    "plain": table(),
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "all quoted": table(delimiter="\t", quoting=csv.QUOTE_ALL),
    "sep line": "sep=|\n" + table(delimiter="|"),
    "bom": table().encode("utf-8-sig"),
    "utf-16": table(delimiter="\t").encode("utf-16"),
    "utf-16 with no bom": table().encode("utf-16-le"),
    "cp1252": table().encode("cp1252"),
    "crlf": table().replace("\n", "\r\n"),
    "cr": table().replace("\n", "\r"),
    "header case": table((" SOURCE ", "Target text")),
    "blank rows": "\n" + table() + ",\n\n",
    "title": table(above=[["Release 4"], [], ["Exported", "today"]]),
    "total": table(("source", "translation", "words")) + ",,12\n",
    "gzip": gzip.compress(table().encode(), mtime=0),
    "workbook": workbook(Notes=[["Read me", "first"]], Job=[["Title"], [], ["source", "translation"], *ROWS]),
}


@pytest.mark.parametrize("way", SAVED)
def test_rows_are_the_same_however_they_are_saved(job, way):
    assert texts(job("job.csv", SAVED[way], source_lang="en", target_lang="de")) == ROWS


def test_a_space_after_each_separator_is_not_text(job):
    assert texts(job("a.csv", 'en, de\nYes, Ja\n"a, b", "c, d"\n')) == [("Yes", "Ja"), ("a, b", "c, d")]


@pytest.mark.parametrize(
    "rows",
    [
        [('"%s" not found', '"%s" fehlt')],
        [('"Hello"', '"Hallo"')],
        [('"Opens here', '"Beginnt hier'), ('and ends"', 'und endet"')],
        [('"Opens here', "Beginnt hier"), ("and ends", 'und endet"')],
        [('"Never closed', "Nie geschlossen"), ("Next", "Weiter")],
        [("Plain", "Schlicht")] * 3000 + [('"Late" quote', "Spät")],
    ],
)
def test_quote_marks_in_unquoted_tsv_are_text(job, rows):
    assert texts(job("a.tsv", "en\tde\n" + "".join(f"{a}\t{b}\n" for a, b in rows))) == rows


def test_a_quoted_tab_in_the_only_row_is_text(job):
    assert texts(job("a.tsv", 'en\tde\n"a\tb"\tc\n')) == [("a\tb", "c")]


@pytest.mark.parametrize(
    ("header", "text", "encoding"),
    [("zh", "请重启基站", "gbk"), ("ru", "Откройте файл", "cp1251"), ("pl", "Zażółć jaźń", "cp1250")],
)
def test_the_header_s_languages_pick_the_code_page(job, header, text, encoding):
    assert texts(job("a.csv", f"en,{header}\nx,{text}\n".encode(encoding))) == [("x", text)]


def test_segments_know_their_line_id_and_fields(job):
    segments = list(job("a.csv", 'ID,source,translation,hter\nk,"a\nb",c,0.5\n\n,d,e,1\n'))
    assert [(segment.line, segment.id) for segment in segments] == [(2, "k"), (5, 2)]
    assert segments[0].fields["hter"] == "0.5"


def test_every_sheet_with_text_columns_is_read(job):
    read = job(
        "a.xlsx", workbook(One=[["en", "de"], [12, 1.5]], Sums=[["a", "b"]], Two=[["en", "de"], ["x", "y"]])
    )
    assert [(s.id, s.source, s.translation) for s in read] == [(1, "12", "1.5"), ("Two!1", "x", "y")]
    assert read.passed_over == {"sheets with no source and translation columns": 1}


def read_rows(path):
    return [row for table in read_tables(InputFile(path)) for row in table.rows]


def test_json_rows_keep_their_types_and_lines(write):
    assert list(read_rows(write("a.jsonl", '{"a": 1}\n\n{"a": "\u2028"}\n'))) == [
        (1, {"a": 1}),
        (3, {"a": "\u2028"}),
    ]
    assert list(read_rows(write("a.json", '[\n{"a": {"b": "}"}},\n\n{"a": 2}]')))[1] == (4, {"a": 2})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'source,translation\na,b\nc,"cut', r"a.csv:3: a quoted cell is not closed"),
        ("a.csv", "source,translation\na,b\nc", r"a.csv:3: has no 'translation'"),
        ("a.csv", "source,translation\na,b\nc,d,e\n", r"a.csv:3: has 3 cells, but the header has 2"),
        ("a.csv", "id,translation,x\n1,b,c\n", r"a.csv:1: has no source and translation.*--source-column"),
        ("a.csv", "source,target,target\na,b,c\n", r"two columns named 'target'"),
        ("a.csv", "source,target\nä,ö\nü,ß".encode()[:-1], r"a.csv:3: is not valid utf_8"),
        ("a.csv", ("en,de\n" + "ä,ö\n" * 30).encode() + b"a,\xe4\n", r"a.csv:32: is not valid utf_8"),
        ("a.csv", "source,translation\n", r"has no segment to read"),
        ("a.csv.gz", gzip.compress(table().encode(), mtime=0)[:-12], r"gzip data is damaged"),
        ("a.jsonl", '{"source": "a", "translation": "b"}\n{"source": ', r"a.jsonl:2: is not valid JSON"),
        ("a.jsonl", '{"source": ["a"], "translation": "b"}', r"a.jsonl:1: 'source' must be text"),
        (
            "a.jsonl",
            '{"source": "\\ud800", "translation": "b"}',
            r"a.jsonl:1: holds JSON that cannot be used",
        ),
        ("a.jsonl", "[" * 100_000, r"a.jsonl:1: is nested deeper than the limit"),
        ("a.xlsx", "source,translation", r"cannot be read as a workbook"),
        ("a.xls", b"\xd0\xcf\x11\xe0....", r"Save it as .xlsx"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_are_named_with_their_place(job, name, content, message):
    with pytest.raises(InputError, match=message):
        list(job(name, content))


def test_a_workbook_past_the_limit_is_refused_unread(job, monkeypatch):
    monkeypatch.setattr("qelens.files.reading.MAX_WHOLE_FILE", 50_000)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 60_000)
    with pytest.raises(InputError, match="over the limit"):
        list(job("a.xlsx", content.getvalue()))


def test_an_endless_line_is_refused(job, monkeypatch):
    monkeypatch.setattr("qelens.files.reading.MAX_LINE", 100)
    with pytest.raises(InputError, match="a line past the limit"):
        list(job("a.jsonl", "{" * 101))


def test_a_stray_far_cell_does_not_fill_the_memory(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "source")
        sheet.write("XFD1048576", "stray")
    with pytest.raises(InputError, match="1,048,576 rows by 16,384 columns"):
        list(open_job(tmp_path / "a.xlsx"))


@given(st.text("'=+-@ \t\rA"))
def test_the_formula_guard_is_safe_and_reversible(text):
    guarded = guard_formula(text)
    assert not guarded.startswith(("\t", "\r")) and not guarded.lstrip().startswith(tuple("=+-@"))
    assert unguard_formula(guarded) == text


@pytest.mark.parametrize("name", ["out.csv", "out.tsv"])
def test_a_written_table_reads_back_unchanged(tmp_path, name):
    rows = [("=1+1", "'-x"), ("--all", '"Hi"'), ("a\tb", "@c\nd")]
    with writing_table(tmp_path / name, ["source", "translation", "term_score", "verdict"]) as write_row:
        for row in rows:
            write_row([*row, -1.5, None])
    assert "'=1+1" in (tmp_path / name).read_text(encoding="utf-8")
    assert texts(open_job(tmp_path / name)) == rows


def test_an_apostrophe_in_someone_else_s_table_stays(job):
    assert texts(job("a.csv", "en,de\n'-' is invalid,'-' geht nicht\n")) == [
        ("'-' is invalid", "'-' geht nicht")
    ]
