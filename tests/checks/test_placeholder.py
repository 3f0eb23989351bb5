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
        (PLURAL, "{n, plural, one {eine in <b>{dir}</b>} few {# in <b>{dir}</b>} other {# <b>{dir}</b>}}"),
        ("Open `{folder}/{file}`", "„{folder}/{file}“ öffnen"),
        ('<a class="a" href="b" title="Go to %s">x</a>', '<a href="b" title="Zu %s" class="a">x</a>'),
        ("{b>Save<b} {1>now<1}", "{1>Jetzt<1} {b>speichern<b}"),
        ("Found %d of %<PRIu64>", "%Id von %<PRIu64>"),
        ("{ -brand } has { $n }", '{ -brand(case: "gen") } hat { NUMBER($n, useGrouping: 0) }'),
        ("<key name='%s'> is taken", "<key name=„%s“> ist vergeben"),
        ("Run $SHELL as you@example.com", "${SHELL} als du@beispiel.de starten"),
        ("%-e %b", "%-m月%-d日"),
        ("Welcome to %1", "Ongi etorri %1ra"),
        ("Not in PATH", "Nicht in $PATH"),
        ("Name: <q>%s</q>", "Name: „%s“"),
        ("{}th", "{}<sup>e</sup>"),
        ("Like http://myserver.com/a", "Wie http://meinserver.com/a"),
        ("one~%and two", "eins~%mit zwei"),
        ("{{PLURAL:$1|page|pages}}", "{{PLURAL:$1|Seite|Seiten}}"),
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
        ("Open `{folder}/{file}`", "`{folder}/{Datei}` öffnen", ("{file}", "{Datei}")),
        ('<img alt="Photo of {name}">', '<img alt="Foto">', ("{name}", None)),
        ("{1>Save<1}", "<1}Speichern{1>", (None, "<1}")),
        ("Hello {name}", "Hallo %{name}", ("{name}", "%{name}")),
        ("At { NUMBER($n) }", "Bei { NUMBER($m) }", ("{ NUMBER($n) }", "{ NUMBER($m) }")),
        ("See { menu-save }", "Siehe Menü", ("{ menu-save }", None)),
        ('<a href="%s">x</a>', "<a href=“%s”>x</a>", ('<a href="%s">', "<a href=“%s”>")),
        ('<a href="%s">x</a>', 'a href="%s">x</a>', ('<a href="%s">', None)),
        ("Show %#@items@", "%#@Dinge@ zeigen", ("%#@items@", "%#@Dinge@")),
        ("%s has %d", "%d hat %s", ("%s", "%d")),
        ("%s has %d", "%2$s hat %1$d", ("%d", "%2$s")),
        ("Write to a@b.org", "Schreiben Sie uns", ("a@b.org", None)),
        ("Run `install`", "`installieren` ausführen", ("`install`", "`installieren`")),
        (PLURAL, PLURAL.replace("other", "andere"), (None, "{n, plural,")),
        (PLURAL, PLURAL[:-1], (None, "{n, plural,")),
        ("{n, plural, other {# files}}", "{n, plural, other {Dateien}}", ("#", "other")),
        (PLURAL, PLURAL.replace("{n,", "{anzahl,"), ("{n, plural,", "{anzahl, plural,")),
    ],
)
def test_broken_markup(source, translation, expected):
    assert alarms("placeholder", "en de", source, translation) == [expected]


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("%1 is 5% off", "%1 için %5 indirim"),
        ("{share}% used", "%{share} kullanıldı"),
        ("{{share}}% used", "%{{share}} kullanıldı"),
        ("%1% used", "%%1 kullanıldı"),
        ("%d%% used", "%%%d kullanıldı"),
    ],
)
def test_turkish_puts_the_percent_sign_first(source, translation):
    assert alarms("placeholder", "en tr", source, translation) == []


def test_letters_that_printf_lacks_may_change_places():
    found = findings("placeholder", "en de", "%t by %v", "%v: %t")
    assert [finding.severity for finding in found] == ["info"]
