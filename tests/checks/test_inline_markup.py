"""Protected text, native codes and attributes, from the file to the alarm."""

import json
import random

import pytest

from qelens.files.jobs import ReadOptions, open_job, open_parallel
from qelens.records import MAX_SEGMENT_LENGTH, Plural
from qelens.text.format_strings import DIALECTS, QUOTING_BY_FLAG
from tests.checks.string_helpers import found, kinds_by_id

KEPT = "move all of the old mail to the bin"


def xliff_1(tmp_path, source, target):
    path = tmp_path / "a.xlf"
    path.write_text(
        '<xliff version="1.2"><file source-language="en" target-language="nl"><body><trans-unit id="u">'
        f"<source>{source}</source><target>{target}</target></trans-unit></body></file></xliff>"
    )
    return path


def xliff_2(tmp_path, *segments, data=""):
    path = tmp_path / "a.xlf"
    parts = "".join(
        f"<segment><source>{old}</source><target>{new}</target></segment>" for old, new in segments
    )
    path.write_text(
        f'<xliff version="2.0" srcLang="en" trgLang="nl"><file>'
        f'<unit id="u">{data}{parts}</unit></file></xliff>'
    )
    return path


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (
            'Open <mrk mtype="protected">Red Door</mrk>',
            'Open <mrk mtype="protected">Rode Deur</mrk>',
            ["placeholder"],
        ),
        (f'Say <mrk mtype="protected">{KEPT}</mrk> now', f"Zeg nu {KEPT}", None),
        ('Hi <ph id="1">%(user)s</ph>', 'Hoi <ph id="1">%(naam)s</ph>', ["placeholder"]),
        ('Hi <ph id="1">&lt;img alt="Cat"></ph>', 'Hoi <ph id="1">&lt;img alt="Kat"></ph>', None),
        ('Hi <ph id="1">[<sub>20 days</sub>]</ph>', 'Hoi <ph id="1">[<sub>30 dagen</sub>]</ph>', ["number"]),
        (
            '<x id="START_LINK"/>Go<x id="CLOSE_LINK"/>',
            '<x id="CLOSE_LINK"/>Ga<x id="START_LINK"/>',
            ["placeholder"],
        ),
        (
            '{V, plural, one {<x id="N"/> day} other {<x id="N"/> days}}',
            '{V, plural, one {een dag} other {<x id="N"/> dagen}}',
            None,
        ),
    ],
)
def test_xliff_1(tmp_path, source, target, expected):
    assert kinds_by_id(xliff_1(tmp_path, source, target)).get("u") == expected


def test_xliff_2(tmp_path):
    fixed = 'Open <sm id="m" translate="no"/>Red Door<em startRef="m"/> today'
    assert kinds_by_id(xliff_2(tmp_path, (fixed, "Open vandaag Red Door"))) == {}
    assert kinds_by_id(xliff_2(tmp_path, (fixed, "Open vandaag Rode Deur"))) == {"u": ["placeholder"]}
    copied = '<pc id="1">Shut down</pc> now', '<pc id="1">Sluit</pc> nu <pc id="2" copyOf="1">af</pc>'
    assert kinds_by_id(xliff_2(tmp_path, copied)) == {}
    data = '<originalData><data id="a">{user}</data><data id="b">{naam}</data></originalData>'
    renamed = 'Hi <ph id="1" dataRef="a"/>', 'Hoi <ph id="1" dataRef="b"/>'
    assert kinds_by_id(xliff_2(tmp_path, renamed, data=data)) == {"u": ["placeholder"]}


def test_a_code_may_move_within_its_unit_but_not_go(tmp_path):
    first = 'Go.<ph id="1"/>', "Ga."
    assert kinds_by_id(xliff_2(tmp_path, first, ("Wait.", '<ph id="1"/>Wacht.'))) == {}
    assert kinds_by_id(xliff_2(tmp_path, first, ("Wait.", "Wacht."))) == {"u/1": ["placeholder"]}


def test_android(tmp_path):
    def resources(name, app, address):
        (tmp_path / name).write_text(
            f'<resources xmlns:x="urn:x"><string name="app">Start <x:g>{app} %1$s</x:g></string>'
            f'<string name="link"><a href="{address}">Info</a></string></resources>'
        )
        return tmp_path / name

    def kinds(app, address):
        files = resources("a.xml", "Red Door", "/a"), resources("b.xml", app, address)
        return kinds_by_id(open_parallel(*files, ReadOptions(source_lang="en", target_lang="nl")))

    assert "placeholder" not in str(kinds("Red Door", "/a"))
    assert kinds("Rode Deur", "/b") == {"app": ["placeholder"], "link": ["placeholder"]}


def test_the_translators_credits_are_no_translation(tmp_path):
    (tmp_path / "a.po").write_text(
        'msgid ""\nmsgstr "Language: nl"\n\nmsgid "translator-credits"\nmsgstr "A 2020"\n'
        'msgid "Go"\nmsgstr "Ga"'
    )
    assert [segment.source for segment in open_job(tmp_path / "a.po", ReadOptions())] == ["Go"]


@pytest.mark.parametrize(
    ("edit", "is_written"),
    [
        ("%d over, zie [dit](a/b)", True),
        ("%s over, zie [dit](a/b)", False),
        ("%d over, zie [dit] (a/b)", False),
    ],
)
def test_apply_refuses_an_edit_that_these_rules_fault(qelens, tmp_path, edit, is_written):
    entry = '#, c-format\nmsgid "%d left, see [this](a/b)"\nmsgstr "nog %d, zie [dit](a/b)"\n'
    (tmp_path / "a.po").write_text(f'msgid ""\nmsgstr "Language: nl"\n\n{entry}')
    row = json.loads(qelens("score", "a.po", "--fast", "-o", "-").stdout)
    (tmp_path / "edits.jsonl").write_text(json.dumps(row | {"postedit": edit}))
    qelens("apply", "edits.jsonl")
    assert (edit in (tmp_path / "a.po").read_text()) == is_written


PIECES = [
    *"%${}<>[]()*_`'\"#:@|\\ \n1,",
    "%s",
    "%(a)d",
    "{a}",
    "{n, plural, one {",
    "other {",
    "](a/b)",
    " :abc",
    "$1",
]


def test_any_text_in_any_dialect_gives_spans_that_fit():
    rng = random.Random(0)
    for _ in range(4000):
        source, translation, general = ("".join(rng.choices(PIECES, k=rng.randint(1, 9))) for _ in range(3))
        plural = rng.choice([None, Plural("one", ("one",), general), Plural("0", ("0", "1"), general)])
        flags = (rng.choice([*DIALECTS, *QUOTING_BY_FLAG, "md-text"]),)
        for alarm in found(source, translation, rng.choice(["de", "ru"]), flags=flags, plural=plural):
            assert alarm.source or alarm.translation
            for span, text in (alarm.source, source), (alarm.translation, translation):
                assert span is None or text[span.start : span.end] == span.text != ""


@pytest.mark.parametrize("piece", ["{n, plural, other {", "{a%d} ", "%(a%d)s ", "[a](b/%d) ", " :abc%d"])
def test_the_longest_segment_gives_a_bounded_list(piece):
    text = "".join(piece.replace("%d", str(number)) for number in range(9000))[:MAX_SEGMENT_LENGTH]
    assert 0 < len(found(text, "x", flags=("python-format",))) <= 100
