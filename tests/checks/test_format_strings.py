import random

import pytest

from tests.checks.string_helpers import found, severities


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
