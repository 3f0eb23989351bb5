import pytest

from qelens.errors import InputError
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
