"""What each format of an app's resources is read as."""

import subprocess
import sys

import pytest

from qelens.errors import InputError
from qelens.files.jobs import ReadOptions, open_job, open_parallel
from tests.files import resource_samples as files
from tests.files.samples import XLIFF_1, texts
from tests.files.test_writing import parquet_of, unit

READ_AS = {
    "de.properties": {"save": "Speichern", "long key": "Eins zweiä\n\\", "bare": "", "count": "{0} Dateien"},
    "de.strings": {"save": "Speichern", "bare": 'Sag "%@"\nä', "Same": "Same"},
    "de.stringsdict": {
        "files[one]": "Eine Datei",
        "files[other]": "%d Dateien",
        "tap[device=mac]": "Klicken",
        "tap[device=other]": "Tippen",
    },
    "de.resx": {"Save": "Speichern ", "Count": "<b>{0}</b> Dateien", "Blank": ""},
    "de.yml": {
        "save": "Speichern",
        "quoted": "Sag 'ja'",
        "days.1": "Mo",
        "days.2": "Di",
        "help": "Eins\nzwei\n",
        "folded": "Eins zwei",
        "files.one": "Eine Datei",
        "files.other": "%{count} Dateien\xa0",
    },
    "de.ftl": {
        "-brand": "Acme",
        "save": "Speichern in { -brand }",
        "save.title": "Eins\nzwei.",
        "files[one]": "Eine Datei",
        "files[other]": "{ $n } Dateien",
    },
    "de.srt": {"1": "<i>Eins</i>\nzwei", "2": "42"},
    "de.vtt": {"1": "<v Ann>Eins", "2": "", "3": "Drei"},
}


@pytest.fixture
def pair(write):
    def open_pair(ending, source, translation, language="de"):
        paths = write(f"en.{ending}", source), write(f"{language}.{ending}", translation)
        return open_parallel(*paths, ReadOptions(list_missing=True))

    return open_pair


def by_key(job):
    return {s.id: (s.source, None if s.context.missing else s.translation) for s in job}


@pytest.mark.parametrize("name", READ_AS)
def test_keys_and_texts(write, name):
    path = write(name, files.MONOLINGUAL[name])
    assert {segment.id: segment.translation for segment in open_parallel(path, path)} == READ_AS[name]


@pytest.mark.parametrize(
    ("name", "key", "line", "note", "limit"),
    [
        ("de.properties", "save", 4, "XBUT,12: On the toolbar", 12),
        ("de.strings", "save", 4, "On the toolbar. Max length: 12", 12),
        ("de.strings", "bare", 5, "Said aloud", None),
        ("de.resx", "Save", 4, "{MaxLength=12}", 12),
        ("de.yml", "save", 3, "On the toolbar 😀", None),
        ("de.ftl", "save.title", 8, "On the toolbar", None),
        ("de.vtt", "1", 7, "Whispered", None),
    ],
)
def test_notes_and_limits_come_with_the_text(write, name, key, line, note, limit):
    path = write(name, files.MONOLINGUAL[name])
    (segment,) = (segment for segment in open_parallel(path, path) if segment.id == key)
    assert (segment.line, segment.context.notes, segment.context.max_length) == (line, (note,), limit)


@pytest.mark.parametrize(
    ("ending", "entry"),
    [
        ("properties", "{}={}\n"),
        ("strings", '"{}" = "{}";\n'),
        ("yml", "{}: {}\n"),
        ("ftl", "{} = {}\n"),
        ("resx", '<data name="{}"><value>{}</value></data>\n'),
    ],
)
def test_files_are_joined_by_key_not_by_line(pair, ending, entry):
    def file(**texts):
        entries = "".join(entry.format(*text) for text in texts.items())
        return f"<root>{entries}</root>" if ending == "resx" else entries

    job = pair(ending, file(a="Open", b="Shut", c="New"), file(b="Zu", old="Alt", a="Auf"))
    assert by_key(job) == {"b": ("Shut", "Zu"), "a": ("Open", "Auf"), "c": ("New", None)}
    assert job.passed_over["whose key the source lacks"] == 1


def test_a_language_needs_its_own_plural_forms(pair):
    source = "en:\n  n: {one: A day, other: '%{count} days'}\n  reason: {other: Other}"
    assert by_key(pair("yml", source, "ja:\n  n: {other: 日}\n  reason: {other: 他}", "ja")).keys() == {
        "n.other",
        "reason.other",
    }
    job = pair("yml", source, "pl:\n  n: {one: Dzień, few: dni, other: dnia}\n  reason: {other: Inny}", "pl")
    assert {key: texts for key, texts in by_key(job).items() if key in ("n.few", "n.many")} == {
        "n.few": ("%{count} days", "dni"),
    }
    plurals = {segment.id: segment.context.plural for segment in job}
    assert (plurals["n.few"].forms, plurals["reason.other"], len(plurals)) == (
        ("one", "few", "other"),
        None,
        4,
    )


def test_fluent_variants_are_whole_sentences_however_each_side_is_cut(pair):
    source = "a = You have { $n ->\n [one] a file\n *[other] { $n } files\n}.\nb = Hello\n"
    source += "c = { $n ->\n *[other] C\n}"
    translation = "a = Dateien: { $n }.\nb = { $g ->\n [she] Liebe\n *[they] Hallo\n}\nbroken = {"
    job = pair("ftl", source, translation)
    assert by_key(job) == {
        "a": ("You have { $n } files.", "Dateien: { $n }."),
        "b[she]": ("Hello", "Liebe"),
        "b[they]": ("Hello", "Hallo"),
        "c": ("C", None),
    }
    assert "line 6 is not valid Fluent" in job.notes[0]


def test_only_a_choice_by_number_is_a_plural(pair):
    text = "a = { PLATFORM() ->\n [macos] A\n *[other] B\n}\nb = { $n ->\n [1] C\n *[other] { $n } D\n}"
    plurals = [segment.context.plural for segment in pair("ftl", text, text)]
    assert [plural and (plural.form, plural.forms) for plural in plurals] == [
        *(None, None),
        *(("=1", ("one", "other")), ("other", ("one", "other"))),
    ]


def test_yaml_aliases_and_merges_give_their_texts(pair):
    source = "en:\n  a: &a {x: One, y: &y Two}\n  b: {<<: *a, z: *y}\n"
    assert by_key(pair("yml", source, "de:\n  b: {x: Eins, z: Zwei}"))["b.z"] == ("Two", "Zwei")
    assert by_key(pair("yml", source, "de:\n  b: {x: Eins}"))["b.y"] == ("Two", None)


def test_yaml_with_several_locales_is_refused_as_such(pair):
    with pytest.raises(InputError, match=r"holds several locales \(de, fr\)"):
        by_key(pair("yml", "en:\n  hi: Hi\n", "de:\n  hi: Hallo\nfr:\n  hi: Salut\n"))
    assert (
        by_key(pair("yml", "de: German\nfr: French\n", "de: Deutsch\nfr: Französisch\n"))["fr"][0] == "French"
    )


def test_browser_messages_may_have_comments(pair):
    source = '{// Top\n"hi": {"message": "Hi // $N$", "description": "Max 9 characters",'
    source += '"placeholders": {"n": {"content": "$1"}}}}'
    (segment,) = pair("json", source, '{"hi": {"message": "Hallo $N$"}}')
    assert (segment.source, segment.translation, segment.context.max_length) == ("Hi // $N$", "Hallo $N$", 9)


def cues(*timed):
    return "".join(
        f"{n}\n00:00:{a:02},000 --> 00:00:{b:02},000\n{text}\n\n" for n, (a, b, text) in enumerate(timed, 1)
    )


def test_cues_are_paired_by_time(pair):
    source = cues((1, 2, "Oh"), (3, 4, "One"), (4, 5, "two"), (6, 7, "Three"), (10, 14, "Long"))
    job = pair("srt", source, cues((3, 5, "Eins zwei"), (6, 7, "Drei"), (10, 12, "La"), (12, 14, "ng")))
    assert by_key(job) == {"1": ("One\ntwo", "Eins zwei"), "2": ("Three", "Drei"), "source 1": ("Oh", None)}
    assert job.passed_over["cues that are cut otherwise than the source's"] == 2
    delayed = pair("srt", cues((1, 2, "One"), (3, 4, "Two")), cues((3, 4, "Eins"), (5, 6, "Zwei")))
    assert texts(delayed) == [("One", "Eins"), ("Two", "Zwei")]


def test_a_string_catalogue_gives_every_language(job):
    read = job("a.xcstrings", files.XCSTRINGS)
    assert [(s.target_lang, s.id, s.source, s.translation, s.state) for s in read] == [
        ("de", "Save", "Save", "Sichern", "fuzzy"),
        ("pl", "files[one]", "%lld files", "%lld plik", "translated"),
        ("pl", "files[other]", "%lld files", "%lld pliku", "translated"),
    ]
    assert read.passed_over == {"with no translation yet": 2, "not to be translated": 2}
    assert texts(job("b.xcstrings", files.XCSTRINGS.replace('"en",', '"EN",'))) == texts(read)
    assert texts(job("a.xcstrings", files.XCSTRINGS, target_lang="de")) == [("Save", "Sichern")]


def test_a_qt_catalogue(job):
    read = job("a.ts", files.QT)
    assert [(s.id, s.translation, s.state, s.languages, s.context.notes) for s in read] == [
        ("Main/1", "Zapisz\a", "fuzzy", ("en", "pl-PL"), ("On the toolbar",)),
        ("Main/2[0]", "%n plik", "translated", ("en", "pl-PL"), ()),
        ("Main/2[1]", "%n pliki", "translated", ("en", "pl-PL"), ()),
    ]
    assert read.passed_over == {"with no translation yet": 1, "obsolete": 1}


def test_a_package_gives_its_bilingual_files(job):
    alone = list(job("a.sdlxliff", files.samples.SDLXLIFF))
    read = list(job("a.sdlppx", files.PACKAGE))
    assert [(s.id, s.translation) for s in read] == [
        (f"de-DE/a.sdlxliff!{s.id}", s.translation) for s in alone
    ]
    assert texts(job("a.mqxlz", files.zipped({"document.mqxliff": XLIFF_1, "skeleton.xml": "<a/>"})))


@pytest.mark.parametrize(
    "row", [{"en": "Hi", "de": "Hallo"}, {"id": 1, "translation": {"en": "Hi", "de": "Hallo"}}]
)
def test_parquet(job, row):
    assert [
        (s.source, s.translation, s.languages) for s in job("a.parquet", parquet_of([row]), source_lang="en")
    ] == [("Hi", "Hallo", ("en", "de"))]


def keyed_po(language, **texts):
    entries = "".join(f'msgid "cart.{key}"\nmsgstr "{text}"\n' for key, text in texts.items())
    return f'msgid ""\nmsgstr "Language: {language}\\n"\n{entries}'


def test_sources_that_are_keys_are_taken_from_the_file_beside(write):
    translation = write("app/de/a.po", keyed_po("de", b="Zu", a="Auf", c="Neu"))
    with pytest.raises(InputError, match="3 whose source is a key"):
        list(open_job(translation))
    source = write("app/en/a.po", keyed_po("en", a="Open", b="Shut", c="New"))
    for job in open_job(translation), open_job(source.parent.parent), open_parallel(source, translation):
        assert [(s.source, s.translation, s.languages) for s in job] == [
            (*pair, ("en", "de")) for pair in [("Shut", "Zu"), ("Open", "Auf"), ("New", "Neu")]
        ]


PHRASE = 'xmlns:m="http://www.memsource.com/mxlf/2.0" m:confirmed="0" id='


def test_work_that_has_not_begun_or_is_deleted_is_not_scored(job):
    (draft,) = job("a.mxliff", unit("a", "<target>b</target>").replace("id=", PHRASE))
    assert draft.state == "fuzzy"
    version_2 = (
        '<xliff srcLang="en"><unit id="1"><segment><source>a</source><target/></segment></unit></xliff>'
    )
    for content in unit("a", "<target/>").replace("id=", PHRASE), version_2:
        with pytest.raises(InputError, match="1 with no translation yet"):
            list(job("a.xlf", content))
    revised = '<target><mrk mtype="x-sdl-feedback-deleted">b</mrk>'
    revised += '<mrk mtype="x-sdl-feedback-added">c</mrk></target>'
    assert texts(job("a.xlf", unit("a", revised))) == [("a", "c")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("de.json", '{\n "a": "b"\n}', "in one language"),
        ("de.json", '{"a": "b"}', "in one language"),
        ("de.json", '{\n "a": b', ":2: is not valid JSON"),
        ("de.yml", "a: b", "in one language"),
        ("a.xcstrings", "{}", "not a string catalogue"),
        ("a.ts", "export const a = 1", "TypeScript"),
        ("a.docx", files.zipped({"word/document.xml": ""}), "is a Word document"),
        ("a.xlsx", files.zipped({"word/document.xml": ""}), "is a Word document"),
        ("a.zip", files.zipped({"a.xlf": XLIFF_1}), "is a zip archive. Unpack it"),
        ("a.sdlppx", files.zipped({"a.txt": ""}), "no XLIFF file"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0", "is a PNG image"),
        ("a.csv", b"%PDF-1.7\n", "is a PDF document"),
        ("de.ftl", "a = b\rc = d", "CR alone"),
        ("de.srt", "Hello\n", "has no subtitles"),
    ],
)
def test_a_file_that_is_no_job_is_refused_with_the_true_cause(job, name, content, cause):
    with pytest.raises(InputError, match=cause):
        list(job(name, content))


LAUGHS = "k0: &k0 [a, a]\n" + "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}]\n" for n in range(60))
ENTITIES = '<!DOCTYPE r [<!ENTITY a "b">]>'


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("de.yml", LAUGHS, "aliases that repeat more than the limit"),
        ("de.yml", "a: &a [*a]", "before its anchor has ended"),
        ("de.yml", "[" * 100_000, "limit of 256"),
        ("de.json", "[" * 300 + '"a"' + "]" * 300, "limit of 256"),
        ("de.ftl", "a = " + "{" * 100_000, "nested deeper"),
        ("de.ftl", "a = " + "{ $n ->\n *[x] y\n}" * 101, "limit of 100 variants"),
        ("de.resx", "<root>" + "<a>" * 300 + "<data/>" + "</a>" * 300 + "</root>", "limit of 256"),
        ("de.resx", f"{ENTITIES}<root/>", "entities"),
        ("de.stringsdict", f"{ENTITIES}<plist/>", "entities"),
    ],
    ids=range(9),
)
def test_limits(write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        list(open_parallel(write(name, content), write(name, content)))


def test_a_package_past_the_limit_is_refused_unread(job, monkeypatch):
    monkeypatch.setattr("qelens.files.reading.MAX_WHOLE_FILE", 50_000)
    with pytest.raises(InputError, match="over the limit"):
        list(job("a.mqxlz", files.zipped({"document.mqxliff": " " * 60_000})))


def test_a_job_loads_only_its_own_parser(write):
    script = (
        "import sys; from qelens.files.jobs import open_job; list(open_job(sys.argv[1]));"
        "print({'lxml', 'yaml', 'fluent', 'pyarrow', 'python_calamine'} & set(sys.modules))"
    )
    path = write("a.po", files.samples.PO)
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True).strip() == "set()"
