"""Whatever the format: no edit changes no byte, and an edit changes its own text alone."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from qelens.files.formats import format_of
from qelens.files.formats.document import Unwritable
from qelens.files.reading import InputFile
from tests.files import samples

FILES = {
    "a.tmx": samples.TMX,
    "a.xlf": samples.XLIFF_1,
    "a.xliff": samples.XLIFF_2,
    "a.sdlxliff": samples.SDLXLIFF,
    "a.mqxliff": samples.MEMOQ,
    "a.po": samples.PO,
    "de.json": '{"a": {"b": "c\\n",\r\n "d": ["e", 1]}, "@a": {"description": "f"}}',
    "strings.xml": '<resources><string name="a">\\u0041 <b>c</b></string>\n<string name="b"/></resources>',
}
AWKWARD = [*"\"'\\\n\t &<>%@?#=:{}[]*|,;-ü万😀", "  ", "\\n", "]]>", "<b>", "</b>", "&amp;", "word", "\r\n"]
TEXTS = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=8).map("".join)


def opened(name, content):
    file = InputFile(name, content=content if isinstance(content, bytes) else content.encode())
    return format_of(file).open(file)


def translations(document):
    return [slot.segment.translation for slot in document.slots]


@pytest.mark.parametrize("name", FILES)
def test_no_edit_changes_no_byte(name):
    assert opened(name, FILES[name]).write([]) == FILES[name].encode()


@pytest.mark.parametrize("name", FILES)
@given(text=TEXTS, choice=st.integers(0, 100))
def test_an_edit_changes_its_own_text_alone(name, text, choice):
    document = opened(name, FILES[name])
    expected = translations(document)
    index = choice % len(expected)
    try:
        edits = document.slots[index].translate(text)
    except Unwritable:
        assume(False)
    expected[index] = text
    assert translations(opened(name, document.write(edits))) == expected
