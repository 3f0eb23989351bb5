import pytest

from qelens.errors import InputError
from qelens.records import Context
from qelens.text.markup import find_markup
from tests.files.samples import MEMOQ, SDLXLIFF, XLIFF_1, XLIFF_2


def summary(job):
    return [(segment.id, segment.source, segment.translation, segment.state) for segment in job]


def test_version_1(job):
    read = job("a.xlf", XLIFF_1)
    assert summary(read) == [
        ("1", "Open <g1>3</g1> files<x2/>", "<x2/><g1>4</g1> Dateien öffnen", "approved"),
        ("5", "<b>Blank</b>", "", "translated"),
        ("6/1", "One.", "Eins.", "fuzzy"),
        ("6/2", "Two.", "Zwei.", "fuzzy"),
    ]
    assert [segment.line for segment in read] == [6, 11, 15, 14]
    assert read.passed_over == {"not to be translated": 1, "with no translation yet": 2}


def test_version_2(job):
    read = job("a.xlf", XLIFF_2)
    assert summary(read) == [
        ("u/a", "<g1>Save</g1><x2/>", "<g1>保存</g1><x2/>", "approved"),
        ("u/3", "Bell\a", "铃", "translated"),
        ("v", "Close", "关闭", "translated"),
    ]
    assert {(segment.source_lang, segment.target_lang) for segment in read} == {("en", "zh")}
    assert read.passed_over == {"not to be translated": 2}


def test_trados_numbers_locks_and_tracked_changes(job):
    read = job("a.sdlxliff", SDLXLIFF)
    assert summary(read) == [
        ("1", "A.", "neu", "fuzzy"),
        ("2 a", "B.", "b", "approved"),
        ("5", "E.", "", "translated"),
    ]
    assert read.passed_over == {"locked": 1, "with no translation yet": 1}


def test_memoq_renumbers_its_codes(job):
    read = job("a.mqxliff", MEMOQ)
    assert summary(read) == [("1", "<x1/> has <x2/>", "<x2/> heeft <x1/>", "approved")]
    assert read.passed_over == {"locked": 1, "with no translation yet": 1}


def test_approved_segments_can_be_left_out(job):
    read = job("a.xlf", XLIFF_1, skip_approved=True)
    assert [segment.id for segment in read] == ["5", "6/1", "6/2"]
    assert read.passed_over["approved"] == 1


def test_the_checks_see_codes_as_tags(job):
    source = next(iter(job("a.xlf", XLIFF_1))).source
    assert [source[start:end] for start, end, _ in find_markup(source)] == ["<g1>", "</g1>", "<x2/>"]


def test_a_large_embedded_document_is_no_fault(job):
    header = f"<header><internal-file>{'A' * 11_000_000}</internal-file></header><body>"
    assert len(list(job("a.sdlxliff", SDLXLIFF.replace("<body>", header)))) == 3


def test_settings_are_inherited_all_through_a_long_file(job):
    unit = '<trans-unit id="1"><source>a</source><target>b</target></trans-unit>'
    read = job(
        "a.xlf", XLIFF_1.replace('<group translate="no">', f'{unit * 700}<group translate="no">{unit * 700}')
    )
    assert [segment.target_lang for segment in read] == ["de"] * 704
    assert read.passed_over["not to be translated"] == 701


def test_deep_nesting_is_refused(job):
    with pytest.raises(InputError, match="deeper than the limit of 256"):
        list(job("a.xlf", XLIFF_1.replace("<body>", "<body>" + "<group>" * 300 + "</group>" * 300)))


def version_1(units):
    return f'<xliff version="1.2"><file source-language="en" target-language="de">{units}</file></xliff>'


def test_the_context_of_version_1(job):
    texts = "<source>a</source><target>b</target>"
    notes = '<note>A button</note><note from="qelens">number</note>'
    content = version_1(
        f'<trans-unit id="1" maxwidth="8" size-unit="char">{texts}{notes}</trans-unit>'
        f'<trans-unit id="pixels" maxwidth="8">{texts}</trans-unit>'
        f'<group size-unit="char"><trans-unit id="3" maxwidth="5">{texts}</trans-unit></group>'
    )
    expected = [Context(notes=("A button",), max_length=8), Context(), Context(max_length=5)]
    assert [segment.context for segment in job("a.xlf", content)] == expected
    assert {segment.context.max_length for segment in job("a.xlf", content, source_lang="de")} == {None}


def test_the_context_of_version_2(job):
    one = "<segment><source>a</source><target>b</target></segment>"
    content = (
        '<xliff version="2.0" srcLang="en" trgLang="de" '
        'xmlns:slr="urn:oasis:names:tc:xliff:sizerestriction:2.0">'
        '<file><slr:profiles generalProfile="xliff:codepoints"/>'
        f'<unit slr:sizeRestriction="2,8"><notes><note>A button</note></notes>{one}</unit>'
        f'<unit id="two" slr:sizeRestriction="8">{one}{one}</unit></file>'
        f'<file><unit id="no profile" slr:sizeRestriction="8">{one}</unit></file></xliff>'
    )
    first, *others = job("a.xlf", content)
    assert (first.id, first.context) == (1, Context(notes=("A button",), max_length=8))
    assert [segment.context for segment in others] == [Context()] * 3


def test_a_translation_of_a_blank_source_is_read(job):
    unit = '<trans-unit id="{0}"><source> </source><target>{0}</target></trans-unit>'
    read = job("a.xlf", version_1(unit.format("Hallo") + unit.format("")))
    assert [segment.translation for segment in read] == ["Hallo"]
    assert read.passed_over == {"with no source text": 1}
