import pytest

from qelens.errors import InputError
from qelens.files.jobs import open_parallel
from tests.files.samples import texts


def test_json_is_joined_by_key_not_by_order(write):
    sources = '{"menu": {"open": "Open", "new": "New"}, "n_other": "{n} files", "days": ["Mon"], "max": 3}'
    translations = '{"days": ["Pn"],\n"n_few": "{n} pliki",\n"old": "x", "menu":\n{"open": "Otwórz"}}'
    read = open_parallel(write("en.json", sources), write("pl.json", translations))
    assert [(s.id, s.line, s.source, s.translation, s.target_lang) for s in read] == [
        ("days.0", 1, "Mon", "Pn", "pl"),
        ("n_few", 2, "{n} files", "{n} pliki", "pl"),
        ("menu.open", 4, "Open", "Otwórz", "pl"),
    ]
    assert read.passed_over == {"whose key the source lacks": 1, "with no translation yet": 1}


def test_remarks_for_the_translator_are_not_messages(write):
    content = (
        '{"@a": {"type": "text"}, "b": {"message": "Hi", "description": "A greeting"}, "description": "Text"}'
    )
    read = open_parallel(write("en.json", content), write("de.json", content))
    assert [segment.id for segment in read] == ["b.message", "description"]


def test_android_strings(write):
    sources = r"""<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">
    <string name="a">Don\'t   <b>stop</b> <xliff:g id="n">%1$s</xliff:g></string>
    <string name="app" translatable="false">Acme</string><string name="link">@string/a</string>
    <string-array name="b"><item>"  One "</item></string-array>
    <plurals name="c"><item quantity="other">%d days</item></plurals></resources>"""
    translations = r"""<resources><string name="a">Не\n\u0041</string>
    <string-array name="b"><item>Один</item></string-array>
    <plurals name="c"><item quantity="few">%d дня</item></plurals></resources>"""
    read = open_parallel(write("values/strings.xml", sources), write("values-ru/strings.xml", translations))
    assert texts(read) == [("Don't <b>stop</b> %1$s", "Не\nA"), ("  One ", "Один"), ("%d days", "%d дня")]
    assert {segment.target_lang for segment in read} == {"ru"}
    assert read.passed_over["not to be translated"] == 2


def test_files_with_no_key_in_common_say_so(write):
    with pytest.raises(InputError, match="1 whose key the source lacks"):
        list(open_parallel(write("en.json", '{"a": "x"}'), write("de.json", '{"b": "y"}')))
