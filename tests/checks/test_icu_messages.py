import random

import pytest
from icu4py.messageformat import MessageFormat

from qelens import Scorer
from qelens.text.format_strings import FormatError
from qelens.text.icu import parse_message
from tests.checks.string_helpers import found

SONGS = "{n, plural, one {# song by {who}} other {# songs by {who}}}"
GENDER = "{g, select, male {He} female {She} other {They}} paid {sum, number, percent} on {day, date, short}"
STATE = "{s, select, on {On} off {Off} other {Unknown}}"
RANK = "{n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}"


@pytest.mark.parametrize(
    ("language", "source", "translation"),
    [
        (
            "it",
            SONGS,
            "{ n ,plural,\n one {un brano d’{who}}\n other {{n, number} brani d''{who}, un po' più}}",
        ),
        ("de", SONGS, "{who}: {n, plural, =1 {ein Lied} other {# Lieder}}"),
        ("fr", SONGS, "{n, plural, one {une chanson de {who}} other {# chansons de {who}}}"),
        ("cs", SONGS, "{who}: {n, plural, one {píseň} few {# písně} other {# písní}}"),
        ("he", SONGS, "{who}: {n, plural, one {שיר} two {שני שירים} other {# שירים}}"),
        ("ja", SONGS, "{who}の{n}曲"),
        ("tr", SONGS, "{who}: {n, plural, other {# şarkı}}"),
        ("pl", "{n, plural, one {Song} other {Songs}}", "{n, plural, one {Utwór} other {Utwory}}"),
        ("pl", "{n, plural, other {Songs: #}}", "{n, plural, other {Utwory: #}}"),
        ("fi", GENDER, "Hän maksoi {sum, number, percent} {day, date, long}"),
        ("de", "{g, select, other {Sent}}", "{g, select, female {Sie sandte} other {Gesandt}}"),
        ("de", RANK, "{n, selectordinal, other {#.}}"),
        ("de", "{n, plural, other {Use '{'#'}'}}", "{n, plural, other {Nimm '{'#'}'}}"),
        (
            "de",
            "{n, plural, one {{total} day} other {{total} days}}",
            "{n, plural, one {ein Tag} other {{total} Tage}}",
        ),
    ],
)
def test_sound_messages(language, source, translation):
    assert found(source, translation, language) == []


@pytest.mark.parametrize(
    ("language", "source", "translation", "kind", "marked"),
    [
        ("it", SONGS, "{n, plural, one {# d'{who}} other {# d'{who}}}", "placeholder", "'{"),
        ("de", SONGS, "{n, plural, one {'#' von {who}} other {# von {who}}}", "placeholder", "'#"),
        ("de", SONGS, "{n, plural, one {# Lied} other {# von {who}}}", "placeholder", "one"),
        ("de", SONGS, "{n, Mehrzahl, one {# {who}} other {# {who}}}", "placeholder", "{n, Mehrzahl,"),
        ("zh", SONGS, "{n，plural，other {{who}的#首歌}}", "placeholder", "{n，plural，other"),
        ("de", SONGS, "{n, plural, one {# {who}}, other {# {who}}}", "placeholder", ","),
        ("de", SONGS, SONGS + "}", "placeholder", "}"),
        ("de", SONGS, SONGS.replace("plural,", "plural, offset:1"), "placeholder", "{n, plural,"),
        ("de", SONGS, SONGS.replace("one", "eins"), "plural", "eins"),
        ("pl", SONGS, "{who}: {n, plural, one {# utwór} other {# utwory}}", "plural", "{n, plural,"),
        ("de", SONGS, "{who}: {n, plural, other {# Lieder}}", "plural", "{n, plural,"),
        ("uk", SONGS, "{who}: {n, plural, one {одна} few {#} many {#} other {#}}", "plural", "one"),
        ("fr", RANK, "{n, selectordinal, other {#e}}", "plural", "{n, selectordinal,"),
        ("de", STATE, STATE.replace("off", "aus"), "placeholder", "aus"),
        ("de", GENDER, GENDER.replace("short", "kurz"), "placeholder", "{day, date, kurz}"),
        ("de", GENDER, GENDER.replace(", percent", ""), "placeholder", "{sum, number}"),
        ("de", GENDER, GENDER.replace("date", "number"), "placeholder", "{day, number, short}"),
    ],
)
def test_faulty_messages(language, source, translation, kind, marked):
    assert [(alarm.kind, alarm.translation.text) for alarm in found(source, translation, language)] == [
        (kind, marked)
    ]


def test_a_tag_that_one_branch_loses_or_all_do_is_reported_once():
    source = "{s, select, on {<b>On</b>} other {<b>Off</b>}}"
    [alarm] = found(source, "{s, select, on {<b>An} other {<b>Aus</b>}}")
    assert alarm.message == "The tag </b> is missing from the branch “on”."
    assert len(found("{s, select, other {Off<br>}}", "{s, select, other {Aus}}")) == 1


def test_a_choice_that_is_not_about_gender_cannot_go():
    assert [alarm.source.text for alarm in found(STATE, "Unbekannt")] == ["{s, select,"]
    assert [alarm.source.text for alarm in found(STATE, "{s, select, on {An} other {?}}")] == ["off"]


def test_a_text_parses_exactly_when_icu_parses_it():
    rng = random.Random(0)
    pieces = [*"{}{}',#=|: \n1x-é", "''", "offset:1", "other", "{a}", "=2 {", "\u00a0"]
    for _ in range(4000):
        text = rng.choice([SONGS, STATE, RANK, f"{{m, select, a {{{SONGS}}} other {{x}}}}"])
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice([*pieces, ""]) + text[at + rng.randrange(3) :]
        try:
            MessageFormat(text, "en")
        except ValueError:
            is_valid = False
        else:
            is_valid = True
        assert isinstance(parse_message(text, "icu")[0], FormatError) != is_valid, text


def test_equal_branches_are_no_repetition():
    translation = "{n, plural, one {# кафе} few {# кафе} many {# кафе} other {# кафе}}"
    assert (
        not Scorer("en", "uk", fast=True)
        .score("{n, plural, one {# cafe} other {# cafes}}", translation)
        .alarms
    )
