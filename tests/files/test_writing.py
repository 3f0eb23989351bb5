"""Whatever the format: no edit changes no byte, and an edit changes its own text alone."""

import csv
import io
import json
import plistlib
import re
from xml.etree import ElementTree

import openpyxl
import polib
import pyarrow as pa
import pytest
import yaml
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from qelens.files.formats import format_of
from qelens.files.formats.document import Unwritable
from qelens.files.reading import InputFile
from tests.files import resource_samples, samples
from tests.files.test_tables import workbook


def parquet_of(rows):
    parquet.write_table(pa.Table.from_pylist(rows), content := io.BytesIO())
    return content.getvalue()


FILES = {
    "a.tmx": samples.TMX,
    "a.xlf": samples.XLIFF_1,
    "a.xliff": samples.XLIFF_2,
    "a.sdlxliff": samples.SDLXLIFF,
    "a.mqxliff": samples.MEMOQ,
    "a.po": samples.PO,
    "de.json": '{"a": {"b": "c\\n",\r\n "d": ["e", 1]}, "@a": {"description": "f"}}',
    "strings.xml": '<resources><string name="a">\\u0041 <b>c</b></string>\n<string name="b"/></resources>',
    "a.csv": '\ufeffid,source,translation\r\n1,"a,\r\nb",c\r\n\r\n2,c,"c ""d"""\r\n3,e,\r\n',
    "a.tsv": "source\ttranslation\tnote\na\tb\tc\nd\te\t\n",
    "a.jsonl": '{"source": "a", "translation": "b", "x": {"translation": "b"}}\n\n'
    '{"translation":"c","source":"d"}',
    "rows.json": '[{"en": "a", "de": null}, {"en": "a", "de": "b"}, {"en": "a", "de": "b"}]',
    "a.xlsx": workbook(Notes=[["x"]], Job=[["source", "translation"], ["a", "b"], ["b", "b"], ["c"]]),
    "a.parquet": parquet_of([{"n": n, "translation": {"en": "a", "de": "b"}} for n in range(2)]),
    **resource_samples.MONOLINGUAL,
    **resource_samples.BILINGUAL,
}
FILES = {name: content if isinstance(content, bytes) else content.encode() for name, content in FILES.items()}
AWKWARD = [
    *"\"'\\\n\t &<>%@?#=:{}[]*|,;.-ü万😀\xa0",
    "  ",
    "\\n",
    "]]>",
    "<b>",
    "</b>",
    "&amp;",
    "word",
    "no",
    "1",
]
TEXTS = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=8).map("".join)


def strings_in(value):
    if isinstance(value, dict | list | tuple):
        return [
            text
            for item in (value.values() if isinstance(value, dict) else value)
            for text in strings_in(item)
        ]
    return [value]


def xml_texts(content):
    return ["".join(element.itertext()) for element in ElementTree.fromstring(content).iter()]


def workbook_texts(content):
    return strings_in([list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(content))])


# Every text that another program finds in a file.
PEERS = {
    **dict.fromkeys(["a.tmx", "a.xlf", "a.xliff", "de.resx", "a.ts"], xml_texts),
    **dict.fromkeys(["de.json", "rows.json", "a.xcstrings"], lambda content: strings_in(json.loads(content))),
    "a.po": lambda content: strings_in([[e.msgstr, e.msgstr_plural] for e in polib.pofile(content.decode())]),
    "de.stringsdict": lambda content: strings_in(plistlib.loads(content)),
    "de.yml": lambda content: strings_in(yaml.load(content, yaml.SafeLoader)),
    "a.csv": lambda content: strings_in(list(csv.reader(io.StringIO(content.decode(), newline="")))),
    "a.xlsx": workbook_texts,
    "a.parquet": lambda content: strings_in(parquet.read_table(io.BytesIO(content)).to_pylist()),
}


def opened(name, content):
    file = InputFile(name, content=content if isinstance(content, bytes) else content.encode())
    return format_of(file).open(file)


def translations(document):
    return [slot.segment.translation for slot in document.slots]


def edited(name, content, index, text):
    document = opened(name, content)
    return document.write(document.slots[index].translate(text))


@pytest.mark.parametrize("name", FILES)
def test_no_edit_changes_no_byte(name):
    assert opened(name, FILES[name]).write([]) == FILES[name]


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=40)
@given(text=TEXTS, choice=st.integers(0, 100))
@example(text="Zwei Wörter", choice=0)
def test_an_edit_changes_its_own_text_alone(name, text, choice):
    document = opened(name, FILES[name])
    expected = translations(document)
    index = choice % len(expected)
    try:
        written = document.write(document.slots[index].translate(text))
    except Unwritable:
        assume(False)
    expected[index] = text
    assert translations(opened(name, written)) == expected
    if name in PEERS:
        assert text in PEERS[name](written)


@pytest.mark.parametrize(
    ("name", "index", "text", "old", "new"),
    [
        ("de.properties", 0, " Ä😀", "= Speichern", r"= \ \u00C4\uD83D\uDE00"),
        ("de.properties", 2, "x", "bare\r", "bare=x\r"),
        ("de.strings", 2, 'a "b"', '"Same";', r'"Same" = "a \"b\"";'),
        ("de.resx", 1, "<i>{0}</i> & mehr", "<b>{0}</b> Dateien", "<i>{0}</i> & mehr"),
        ("de.yml", 0, "Sichern", "Speichern", "Sichern"),
        ("de.yml", 0, "no", "Speichern", '"no"'),
        ("de.yml", 4, "A\n\nb\n", "|\n    Eins\n    zwei", "|\n    A\n\n    b"),
        ("de.ftl", 2, "A\n* b", 'Eins\n        zwei{ "." }', 'A\n        { "*" } b'),
        ("de.srt", 1, "A\nb", "42", "A\r\nb"),
        ("a.xcstrings", 1, "Tylko %lld plik", '"%arg plik"', '"Tylko %arg plik"'),
        (
            "strings.xml",
            0,
            "Geht's <b>so</b> <i>gut</i>?",
            r"\u0041 <b>c</b>",
            r"Geht\'s <b>so</b> <i>gut</i>?",
        ),
        ("a.csv", 0, "x, y", ",c\r\n\r\n", ',"x, y"\r\n\r\n'),
    ],
)
def test_an_edit_is_written_in_the_files_own_style(name, index, text, old, new):
    assert edited(name, FILES[name], index, text).decode() == FILES[name].decode().replace(old, new, 1)


def unit(source, target):
    return (
        '<xliff version="1.2"><file source-language="en" target-language="de"><body><trans-unit id="1">'
        f"<source>{source}</source>{target}</trans-unit></body></file></xliff>"
    )


@pytest.mark.parametrize(
    ("source", "before", "text", "after"),
    [
        (
            '<g id="7">a</g><ph id="8">&lt;br></ph>',
            "<target><g  id='7'>b</g></target>",
            "<x2/>c <g1>d & e</g1>",
            """<target><ph id="8">&lt;br></ph>c <g  id='7'>d &amp; e</g></target>""",
        ),
        (
            "a",
            '<target>Bei <mrk mtype="protected">Blue Bay</mrk> heute</target>',
            "Heute bei Blue Bay, ja",
            '<target>Heute bei <mrk mtype="protected">Blue Bay</mrk>, ja</target>',
        ),
        (
            "a",
            '<target><mrk mtype="x-sdl-deleted">alt</mrk>neu</target>',
            "neuer",
            '<target><mrk mtype="x-sdl-deleted">alt</mrk>neuer</target>',
        ),
        ('a<x id="1"/>', "", "b<x1/>", '<target>b<x id="1"/></target>'),
    ],
)
def test_inline_codes_and_marks_are_written_as_they_were(source, before, text, after):
    assert edited("a.xlf", unit(source, before), 0, text).decode() == unit(source, after)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
def test_the_encoding_is_kept(encoding):
    content = ("\ufeff" if encoding.endswith("be") else "") + resource_samples.STRINGS
    written = edited("de.strings", content.encode(encoding), 0, "Größe")
    assert written == content.replace("Speichern", "Größe").encode(encoding)


@pytest.mark.parametrize(
    ("name", "content", "text", "reason"),
    [
        (
            "a.po",
            b'msgid ""\nmsgstr "Content-Type: text/plain; charset=latin1\\n"\nmsgid "a"\nmsgstr "b"',
            "万",
            "has no",
        ),
        ("a.xlf", unit("a", "<target>b</target>"), "\a", "U+0007"),
        ("a.xlf", unit('<g id="1">a</g>', "<target>b</target>"), "</g1>a<g1>", "in pairs"),
        ("a.csv", FILES["a.csv"], "=SUM(A1)", "formula"),
        ("a.tsv", FILES["a.tsv"], "a\tb", "cannot hold a tab"),
        ("de.srt", FILES["de.srt"], "a\n\nb", "blank line"),
        ("de.ftl", "a = b", "{ oops", "not valid Fluent"),
        ("de.ftl", "a = Es { $n ->\n *[other] gibt\n}", "Da gibt", "several variants share"),
    ],
)
def test_what_a_file_cannot_hold_is_refused(name, content, text, reason):
    with pytest.raises(Unwritable, match=re.escape(reason)):
        edited(name, content, 0, text)
