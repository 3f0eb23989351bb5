import pytest

from tests.checks.rule_helpers import alarms, findings

PLURAL = "{n, plural, one {# file in <b>{dir}</b>} other {# files in <b>{dir}</b>}}"


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("{a} of {b}", "{b}: {a} ({a})"),
        ("%s has %d", "%2$d hat %1$s"),
        ("%1$s has %2$d", "%2$d hat %1$s, %1$s"),
        ("%5i items", "%-8d Dinge"),
        ("{} of {}", "{1} von {0}"),
        ("{{ name }}", "{{name}}"),
        ("<b>a</b> <i>b</i><br>", "<i>b</i> <b>a</b><br/>"),
        ('<img src="a.png" alt="Cat">', "<img src='a.png' alt='Katze'>"),
        ("git add <file>", "git add <Datei>"),
        ("See https://example.com/en-us/help.", "Siehe https://example.com/de-de/help"),
        ('<a href="https://en.example.com/a">x</a>', '<a href="https://de.example.com/a">x</a>'),
        ("%I:%M %p", "%H:%M"),
        ("%d file", "Eine Datei"),
        ("One file", "%d Datei"),
        ("the {user profile}", "das {Benutzerprofil}"),
        ("Use `print` on `key: value`", "„print“ mit `Schlüssel: Wert`"),
        (":meth:`~queue.Queue.join` :ref:`see this<here>`", ":meth:`join` :ref:`siehe <here>`"),
        ("A &amp; B, 100%%", "A und B, 100 %%"),
        (PLURAL, "{n, plural, =0 {nichts} one {eine in <b>{dir}</b>} few {# in <b>{dir}</b>} other {#}}"),
    ],
)
def test_markup_that_works_the_same_is_no_alarm(source, translation):
    assert alarms("placeholder", "en de", source, translation) == []


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("Hello {name}", "Hallo", ("{name}", None)),
        ("Hello {name}", "Hallo {Name}", ("{name}", "{Name}")),
        ("Hello", "Hallo %s", (None, "%s")),
        ("%s of %s", "%s von", ("%s", None)),
        ("%s items", "%d Dinge", ("%s", "%d")),
        ("%(count)d items", "%(anzahl)d Dinge", ("%(count)d", "%(anzahl)d")),
        ("Open %s", "% s öffnen", ("%s", None)),
        ("Open %s", "％s öffnen", ("%s", None)),
        ("%d errors in a file", "Fehler in einer Datei", ("%d", None)),
        ("<b>Save</b>", "<b>Speichern", ("</b>", None)),
        ("<g1>Save</g1>", "</g1>Speichern<g1>", (None, "</g1>")),
        ("Save<x1/>", "Speichern<x1/><x1/>", (None, "<x1/>")),
        ('<a href="a">x</a>', '<a href="b">x</a>', ('<a href="a">', '<a href="b">')),
        ("https://a.org/help", "https://a.org/hilfe", ("https://a.org/help", "https://a.org/hilfe")),
        ("Write to a@b.org", "Schreiben Sie uns", ("a@b.org", None)),
        ("Run `install`", "`installieren` ausführen", ("`install`", "`installieren`")),
        (PLURAL, PLURAL.replace("other", "andere"), (None, "{n, plural,")),
        (PLURAL, PLURAL[:-1], (None, "{n, plural,")),
        ("{n, plural, other {# files}}", "{n, plural, other {Dateien}}", ("#", None)),
        (PLURAL, PLURAL.replace("{n,", "{anzahl,"), ("{n, plural,", "{anzahl, plural,")),
    ],
)
def test_broken_markup(source, translation, expected):
    assert alarms("placeholder", "en de", source, translation) == [expected]


def test_a_turkish_percentage_is_no_variable():
    assert alarms("placeholder", "en tr", "%1 is 5% off", "%1 için %5 indirim") == []


def test_unnumbered_arguments_in_another_order_are_noted():
    found = findings("placeholder", "en de", "%s has %d", "%d hat %s")
    assert [(finding.severity, finding.translation.text) for finding in found] == [("info", "%d")]
