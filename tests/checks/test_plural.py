import pytest

from qelens.records import Plural
from qelens.text.plural_forms import numbered_forms
from tests.checks.string_helpers import found, kinds_by_id

TWO = "nplurals=2; plural=n != 1;"
CZECH = "nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;"
CROATIAN = (
    "nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"
)
HEBREW = "nplurals=3; plural=n==1 ? 0 : n==2 ? 1 : 2;"


def catalogue(tmp_path, language, rule, flag, sources, forms):
    header = f"Language: {language}\\n" + (f"Plural-Forms: {rule}\\n" if rule else "")
    lines = ['msgid ""', f'msgstr "{header}"', "", f"#, {flag}-format"]
    lines += [f'msgid "{sources[0]}"', f'msgid_plural "{sources[1]}"']
    lines += [f'msgstr[{number}] "{text}"' for number, text in enumerate(forms)]
    (tmp_path / "a.po").write_text("\n".join(lines), encoding="utf-8")
    return tmp_path / "a.po"


DAYS = "%d day", "%d days"
A_DAY = "A day", "%d days"
NAMED = "%(who)s has %(num)d day", "%(who)s has %(num)d days"


@pytest.mark.parametrize(
    ("language", "rule", "flag", "sources", "forms", "expected"),
    [
        ("he", HEBREW, "c", DAYS, ["יום", "יומיים", "%d ימים"], {}),
        ("he", "", "c", DAYS, ["יום", "יומיים", "%d ימים"], {}),
        ("fr", "nplurals=2; plural=n > 1;", "c", DAYS, ["Un jour", "%d jours"], {}),
        ("nl", TWO, "c", A_DAY, ["%d dag", "%d dagen"], {}),
        ("nl", TWO, "python", NAMED, ["%(who)s heeft een dag", "%(who)s heeft %(num)d dagen"], {}),
        ("tr", "nplurals=1; plural=0;", "c", DAYS, ["%d gün"], {}),
        (
            "nl",
            TWO,
            "python",
            NAMED,
            ["Heeft %(num)d dag", "%(who)s: %(num)d dagen"],
            {"1[0]": ["placeholder"]},
        ),
        ("nl", TWO, "c", A_DAY, ["Een dag", "Dagen"], {"1[1]": ["placeholder"]}),
        ("cs", CZECH, "c", DAYS, ["Den", "Dny", "%d dní"], {"1[1]": ["placeholder"]}),
        ("hr", CROATIAN, "c", A_DAY, ["Jedan dan", "%d dana", "%d dana"], {"1[0]": ["plural"]}),
        ("ja", "nplurals=1; plural=0;", "c", A_DAY, ["日間"], {"1[0]": ["plural"]}),
        # Python wants every unnamed argument used, and C every one before the last.
        ("nl", TWO, "python", DAYS, ["Een dag", "%d dagen"], {"1[0]": ["placeholder"]}),
        ("nl", TWO, "c", ("%d in %s", "%d in %s"), ["Een in %2$s", "%d in %s"], {"1[0]": ["placeholder"]}),
        ("cs", CZECH, "c", DAYS, ["%d den", "%d dny"], {"1[1]": ["plural"]}),
        ("cs", CZECH, "c", DAYS, ["%d den", "", "%d dní"], {"1[2]": ["plural"]}),
        ("cs", TWO, "c", DAYS, ["%d den", "%d dny"], {"1[1]": ["plural"]}),
        ("nl", TWO, "c", DAYS, ["%d dag", "%d dagen", "%d dagen"], {"1[2]": ["plural"]}),
        (
            "nl",
            "nplurals=INTEGER; plural=EXPRESSION;",
            "c",
            DAYS,
            ["Een dag", "%d dagen"],
            {"1[1]": ["plural"]},
        ),
    ],
)
def test_catalogues(tmp_path, language, rule, flag, sources, forms, expected):
    assert kinds_by_id(catalogue(tmp_path, language, rule, flag, sources, forms)) == expected


@pytest.mark.parametrize(
    "rule", ["plural=n/0", "plural=n", "plural=__import__('os')", "plural=" + "(" * 900, ""]
)
def test_a_header_that_cannot_be_run_has_no_forms(rule):
    assert numbered_forms("de", f"nplurals=2; {rule};") == {}


@pytest.mark.parametrize(
    ("language", "form", "forms", "translation", "expected"),
    [
        ("sl", "few", "one two few other", "{{count}} dnevi", []),
        ("sl", "two", "one two few other", "dva dneva", [("placeholder", "critical")]),
        ("cy", "two", "zero one two few many other", "deuddydd", []),
        ("cy", "two", "zero one two few many other", "{{n}} ddiwrnod", [("placeholder", "critical")]),
        ("de", "zero", "zero one other", "keine Tage", []),
        ("es", "other", "one other", "{{count}} días", []),
        ("es", "many", "one many other", "de días", [("placeholder", "critical")]),
        ("ja", "other", "other", "{{count}}日", []),
        ("lt", "other", "one other", "{{count}} dienų", [("plural", "major")]),
        ("hu", "other", "other", "{{count}} nap", [("plural", "minor")]),
    ],
)
def test_forms_by_category(language, form, forms, translation, expected):
    plural = Plural(form, tuple(forms.split()), "{{count}} days")
    alarms = found("{{count}} days", translation, language, plural=plural)
    assert [(alarm.kind, alarm.severity) for alarm in alarms] == expected


def test_the_message_says_which_numbers_a_form_counts():
    plural = Plural("one", ("one", "few", "many", "other"), "%d days")
    [alarm] = found("One day", "Один день", "uk", plural=plural)
    assert (
        alarm.message
        == "The plural form “one” is used for 1, 21, 31 and so on, so it must show the count, %d."
    )
    assert (alarm.source, alarm.translation.text) == (None, "Один день")


def test_a_singular_may_have_a_variable_of_its_own():
    plural = Plural("one", ("one", "other"), "Delete {{count}} files")
    assert found("Delete {{name}}", "{{name}} löschen", plural=plural) == []
