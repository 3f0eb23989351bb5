import random

import pytest

from qelens.files.jobs import open_parallel
from tests.checks.string_helpers import found, kinds_by_id, severities


@pytest.mark.parametrize(
    ("dialect", "source", "translation"),
    [
        ("c", "%s has %d", "%2$i hat %1$s"),
        ("c", "%d of %u at %.2f", "%'Id von %x bei %g"),
        ("c", "%.*s: %m", "%2$.*1$s"),
        ("c", "%<PRIu64> left", "noch %<PRIx64>"),
        ("c", "100%% sure", "ganz sicher"),
        ("python", "%(a)s and %(b).2f", "%(b).1f, %(a)r, %(a)s"),
        ("python-brace", "{a} {{b}} {0.name}", "{0.name} {{c}} {a}"),
        ("python-brace", "{} of {}", "{1} von {0}"),
        ("python-brace", "{a}% full", "%{a} voll"),
        ("java-printf", "%s has %d", "%2$,d hat %s%n"),
        ("java-printf", "50% discount", "50 % Rabatt"),
        ("objc", "%@ has %#@items@", "%1$@ hat %#@items@"),
        ("javascript", "%(a)s of %(b)s", "%(b)s: %(a)s"),
        ("php", "%s has %d", "%2$'.5d hat %s"),
        ("ruby", "%{a} has %<b>d", "%<b>d hat %<a>s"),
        ("qt", "%1% of %2", "%2: %%1"),
        ("kde", "In %1", "%1ssa"),
        ("sh", "$a and ${b}", "$b und ${a}s"),
        ("csharp", "{0} of {1:N}", "{1:N2} {{von}} {0,5}"),
        ("java", "{0} isn''t {1,number}", "{1,number,integer} n''est pas {0}"),
        ("java", "{0,choice,0#no files|1#one file|1<{0} files}", "{0,choice,0#keine|1#eine|1<{0} Dateien}"),
        ("java", "Can't open {0}", "{0} geht nicht"),
        ("flutter", "By {name}", "D'{name}"),
        ("no-c", "Size (%of disk)", "Größe (% der Platte)"),
    ],
)
def test_what_the_runtime_takes(dialect, source, translation):
    assert found(source, translation, flags=(f"{dialect}-format",)) == []


@pytest.mark.parametrize(
    ("dialect", "source", "translation", "marked", "severity"),
    [
        ("c", "%s: %d", "%d: %s", "%d", "critical"),
        ("c", "%s to %s", "%2$s nach %s", "%s", "critical"),
        ("c", "%ld left", "noch %d", "%d", "critical"),
        ("c", "%d left", "noch %u", "%u", "critical"),
        ("c", "%*s!", "%s!", "%s", "critical"),
        ("c", "%d%% done", "fertig: %d%", "%", "critical"),
        ("c", "%<PRIu64> left", "noch %lu", "%lu", "critical"),
        ("c", "%d files", "% des fichiers", "% d", "major"),
        ("c", "Half done", "50 % fertig", "% f", "critical"),
        ("python", "%(a)s", "%(a)s %s", "%s", "critical"),
        ("python", "%s of %s", "%2$s von %1$s", "%2$", "critical"),
        ("python", "%(a)s is here", "%(a) ist hier", "%(a) i", "critical"),
        ("python", "%(a)d", "%(a)s", "%(a)s", "minor"),
        ("python-brace", "{a}", "{a} {", "{", "critical"),
        ("python-brace", "{a}", "{ a }", "{", "critical"),
        ("python-brace", "{} {}", "{1} {}", "{}", "critical"),
        ("python-brace", "{a:.2f}", "{a:.1f}", "{a:.1f}", "minor"),
        ("python-brace", "{a}", "{a:d}", "{a:d}", "major"),
        ("java-printf", "Open %s", "% s öffnen", "% s", "critical"),
        ("java-printf", "%1$d of %2$s", "%2$d von %1$d", "%2$d", "critical"),
        ("java-printf", "%d left", "noch %i", "%i", "critical"),
        ("objc", "Open %@", "%s öffnen", "%s", "critical"),
        ("javascript", "%d left", "noch %i", "%i", "critical"),
        ("lua", "%s of %s", "%2$s von %1$s", "%2$", "critical"),
        ("qt", "%1 of %2", "%1 von %3", "%3", "critical"),
        ("qt-plural", "%n left", "noch %1", "%1", "critical"),
        ("sh", "In $dir", "In ${dir:-x}", "${", "critical"),
        ("csharp", "{0}", "{0} }", "}", "critical"),
        ("java", "Open {0}", "Ouvrir l'objet {0}", "'o", "critical"),
        ("java", "Open {0}", "{0} s'ouvre", "'", "minor"),
        ("java", "{0,choice,0#no|1#yes}", "{0,choice,nein|1#ja}", "nein|1#ja}", "critical"),
        ("icu-message", "By {name}", "D'{name}", "'{", "critical"),
        ("perl-brace", "By {name}", "Von {Name}", "{Name}", "critical"),
    ],
)
def test_what_the_runtime_refuses_or_misprints(dialect, source, translation, marked, severity):
    alarms = found(source, translation, flags=(f"{dialect}-format",))
    assert (alarms[0].translation.text, alarms[0].severity) == (marked, severity)


def test_a_flag_leaves_other_markup_checked_and_each_fault_is_reported_once():
    source = '<a href="%(url)s">{name}</a>'
    assert severities(source, '<a href="%(uri)s">{name}</a>', flags=("python-format",)) == ["critical"]
    assert severities(source, '<a href="%(url)s">{Name}', flags=("python-format",)) == ["critical", "major"]


def test_a_stray_percent_sign_is_explained():
    [alarm] = found("%(a)d%% done", "%(a)d% erledigt", flags=("python-format",))
    assert alarm.message == "“% e” starts a placeholder. Close the gap, or write %% for %."


@pytest.mark.parametrize(
    ("dialect", "source", "pieces", "fill"),
    [
        ("python", "%(a)s %(b)d", ["%(a)s", "%(b)d", *"%()abds. 1"], lambda text: text % {"a": "x", "b": 1}),
        ("python", "%s %d", ["%s", "%d", *"%(ds*. 1"], lambda text: text % ("x", 1)),
        ("python-brace", "{a} {0}", ["{a}", "{0}", *"{}a0!:. "], lambda text: text.format(1, a="x")),
    ],
)
def test_whatever_python_cannot_format_is_an_alarm(dialect, source, pieces, fill):
    rng = random.Random(0)
    for _ in range(1500):
        at = rng.randrange(len(source) + 1)
        text = (
            source[:at] + "".join(rng.choices(pieces, k=rng.randint(1, 2))) + source[at + rng.randrange(2) :]
        )
        try:
            fill(text)
        except (ValueError, TypeError, LookupError, AttributeError):
            assert found(source, text, flags=(f"{dialect}-format",)), text


@pytest.mark.parametrize(
    ("source", "translation", "flags", "expected"),
    [
        ("Use --printer {name} to print.", "Mit --printer {Druckername} drucken.", (), ["minor"]),
        ("Look in {install}/share/fonts.", "In {Installation}/share/fonts suchen.", (), ["minor"]),
        ("({anonymous})", "({anonym})", (), ["minor"]),
        ("Hello {name}!", "Hallo {Name}!", (), ["critical"]),
        ("Use --printer {name}.", "Mit --printer {Name}.", ("python-brace-format",), ["critical"]),
        ("Use --printer {userName}.", "Mit --printer {Name}.", (), ["critical"]),
        ("Use --printer {name} to print.", "Mit --printer drucken.", (), ["critical"]),
    ],
)
def test_a_translated_word_in_braces_is_minor_where_it_may_be_a_pattern(source, translation, flags, expected):
    assert severities(source, translation, flags=flags) == expected


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        (
            "below ${inclusive == true ? 'or at ' : ''}{value}",
            "unter ${inclusive == true ? 'oder bei ' : ''}{value}",
            [],
        ),
        ("file${n > 1 ? 's' : ''}", "Datei${n > 1 ? \"en\" : ''}", []),
        ('Hello ${user!"guest"}', 'Hallo ${user!"Gast"}', []),
        ("{{ open ? 'Hide' : 'Show' }} it", "{{ open ? 'Verbergen' : 'Zeigen' }}", []),
        ("${kind == 'file' ? 'a' : 'b'}", "${kind == 'Datei' ? 'a' : 'b'}", ["critical"]),
        ("${a ? 'x' : kind == 'file' ? 'y' : ''}", "${a ? 'x' : kind == 'Datei' ? 'y' : ''}", ["critical"]),
        ("${open ? 'Hide' : 'Show'}", "${offen ? 'Verbergen' : 'Zeigen'}", ["critical"]),
        ("was ${validatedValue}", "war ${geprüfterWert}", ["critical"]),
    ],
)
def test_an_expression_keeps_all_but_the_texts_that_it_shows(source, translation, expected):
    assert severities(source, translation) == expected


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("{n, plural, other{{n} files}}", "{n, plural, other{# Dateien}}", ["critical"]),
        ("{n, plural, other{No. {n}}}", "{n, plural, other{#{n}}}", []),
        ("{n, plural, other{# files}}", "{n, plural, other{# Dateien}}", []),
        ("By {author}", "D'{author}", []),
    ],
)
def test_flutter_has_neither_a_number_sign_nor_quoting(source, translation, expected):
    assert severities(source, translation, flags=("flutter-format",)) == expected


@pytest.mark.parametrize(
    ("selector", "shown", "kinds"),
    [
        ("$count", "{ $count }", {}),
        ("NUMBER($count)", "{$count}", {}),
        ("$count", "{ NUMBER($count) }", {}),
        ("$count", "{ $total }", {"tabs[other]": ["placeholder"]}),
    ],
)
def test_a_fluent_translation_may_show_what_its_source_selects_by(tmp_path, selector, shown, kinds):
    message = "tabs = {{ {} ->\n    [one] {}\n   *[other] {}\n}}\n"
    (tmp_path / "en.ftl").write_text(message.format(selector, "Close the tab", "Close the tabs"))
    (tmp_path / "de.ftl").write_text(message.format("$count", "Tab beenden", f"{shown} Tabs beenden"))
    assert kinds_by_id(open_parallel(tmp_path / "en.ftl", tmp_path / "de.ftl")) == kinds
