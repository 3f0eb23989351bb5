import pytest

from qelens.errors import InputError
from qelens.records import Context
from tests.files.samples import PO, texts


@pytest.mark.parametrize(
    "content",
    [PO, PO.replace("\n", "\r\n"), PO.replace("UTF-8", "KOI8-R").encode("koi8-r"), PO.encode("utf-16")],
    ids=["plain", "crlf", "declared charset", "saved again as UTF-16"],
)
def test_entries_plurals_and_states(job, content):
    read = job("a.po", content)
    assert [(s.id, s.line, s.state, s.source, s.translation) for s in read] == [
        (1, 11, "fuzzy", 'Open "%s"\n', 'Открыть "%s"\n'),
        ("2[0]", 20, "translated", "%d files", "%d файл"),
        ("2[1]", 20, "translated", "%d files", "%d файла"),
    ]
    assert {(s.source_lang, s.target_lang) for s in read} == {("en", "ru")}
    assert read.passed_over == {"obsolete": 1, "with no translation yet": 2}


def test_a_lone_form_translates_the_plural(job):
    assert texts(job("zh.po", 'msgid "day"\nmsgid_plural "days"\nmsgstr[0] "天"\n')) == [("days", "天")]


def test_numeric_escapes_are_bytes_of_the_charset(job):
    assert texts(job("a.po", r'msgid "\\n\x41"' + "\n" + r'msgstr "\303\244"')) == [("\\nA", "ä")]


def test_an_option_names_a_source_language_other_than_english(job):
    assert next(iter(job("a.po", PO, source_lang="de"))).source_lang == "de"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PO[: PO.index("файла")], r"a.po:23: is not valid PO"),
        (PO + '\nmsgid "Cut"\n', r"a.po:29: the entry lacks"),
        ('msgid "a"\n\nmsgid "b"\nmsgstr "c"', r"a.po:3: .*a second msgid"),
        (PO.encode("cp1251"), r"a.po:13: is not valid UTF-8"),
        (PO.replace("UTF-8", "klingon"), r"'klingon' is not an encoding"),
    ],
    ids=range(5),
)
def test_faults_are_named(job, content, message):
    with pytest.raises(InputError, match=message):
        list(job("a.po", content))


def test_a_catalogue_past_the_limit_is_refused(job, monkeypatch):
    monkeypatch.setattr("qelens.files.reading.MAX_WHOLE_FILE", 100)
    with pytest.raises(InputError, match="over the limit"):
        list(job("a.po", PO))


def test_flags_notes_and_the_limit_are_the_context(job):
    entry = 'msgid "a"\nmsgstr "b"\n'
    content = f"# mine\n#. A button\n#, fuzzy, c-format\n#, max-length:9\n{entry}\n{entry}"
    contexts = [segment.context for segment in job("a.po", content)]
    assert contexts == [Context(("c-format", "max-length:9"), ("A button",), 9), Context()]
