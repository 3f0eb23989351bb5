"""Finding a project's files in a folder."""

import json
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens.errors import InputError
from qelens.files.jobs import ReadOptions, open_job, open_parallel
from qelens.files.layouts import locale_sets
from qelens.files.walking import Walk

PO = 'msgid ""\nmsgstr "Language: de"\nmsgid "Open"\nmsgstr "Öffnen"\n'


def messages(name, text="Text", keys=("open",)):
    if name.endswith(".xml"):
        return (
            "<resources>" + "".join(f'<string name="{key}">{text}</string>' for key in keys) + "</resources>"
        )
    return json.dumps(dict.fromkeys(keys, text))


@pytest.fixture
def project(write):

    def open_with(*names, given=".", **options):
        for name in names:
            write(name, messages(name, name.replace("@", "")))
        return open_job(given, ReadOptions(every_pair=True, list_missing=True, **options))

    return open_with


def pairs(job):
    return [(s.source, s.source_lang, s.translation, s.target_lang) for s in job if not s.context.missing]


@pytest.mark.parametrize(
    ("source", "translation", "tag"),
    [
        ("en.json", "pt_BR.json", "pt-BR"),
        ("l10n/app_en.arb", "l10n/app_id.arb", "id"),
        ("en/nav.json", "fr/nav.json", "fr"),
        ("en/id.json", "it/id.json", "it"),
        ("_locales/en/messages.json", "_locales/es_419/messages.json", "es-419"),
        ("en/a/application.json", "ach/a/application.json", "ach"),
        ("en/app.en.json", "de/app.de.json", "de"),
        ("package.nls.json", "package.nls.zh-cn.json", "zh"),
        ("en-common.json", "de-common.json", "de"),
        ("en.json", "be-tarask.json", "be-tarask"),
        ("English/ui.json", "German/ui.json", "de"),
        ("res/values/strings.xml", "res/values-id/strings.xml", "id"),
        ("res/values/strings.xml", "res/values-zh-rTW/strings.xml", "zh-TW"),
        ("res/values/strings.xml", "res/values-b+sr+Latn/strings.xml", "sr-Latn"),
        ("res/values-land/strings.xml", "res/values-iw-land/strings.xml", "he"),
        ("Base.lproj/ui.json", "zh-Hant.lproj/ui.json", "zh-Hant"),
    ],
)
def test_each_layout_pairs_a_locale_with_its_source(project, source, translation, tag):
    expected = [(source, "en", translation, tag)]
    assert pairs(project(source, translation)) == expected
    for given_alone in translation, source:
        assert pairs(project(given=given_alone)) == expected


@pytest.mark.parametrize(
    ("source", "translation", "languages"),
    [("app_en.arb", "app_id.arb", ("en", "id")), ("en/nav.json", "fr/nav.json", ("en", "fr"))],
)
def test_a_pair_s_languages_are_where_its_paths_differ(write, source, translation, languages):
    (segment,) = open_parallel(write(source, messages(source)), write(translation, messages(translation)))
    assert segment.languages == languages


@given(st.permutations(["de", "de_AT", "pt", "pt_PT", "en", "en_GB", "id", "ast"]), st.integers(2, 8))
def test_a_region_is_never_taken_for_a_language(tags, count):
    paths = [Path("app.properties"), *(Path(f"app_{tag}.properties") for tag in tags[:count])]
    (members,) = locale_sets(paths, ["en"])
    assert {member.reading.locale.spelling for member in members} >= set(tags[:count]) - {"ast"}


def test_what_is_no_translation_is_left_out_and_named(project, write):
    tools = "package.json", "tsconfig.json", "tsconfig.es.json", "src/data.json", "lib/data.json"
    write("app.json", messages("app.json", keys=["name"]))
    write("pom.xml", "<project/>")
    write("prices.csv", "item,price\nnut,1\n")
    write("terms.csv", "en,de\nvalve,Ventil\n")
    write("list.csv", "en,de,status\nvalve,Klappe,forbidden\n")
    write("old.csv", "source,translation,term_score,verdict\na,b,1,pass\n")
    write("old.jsonl", '{"source": "a", "translation": "b", "findings": [], "format_version": 2}\n')
    write("reviewed/.qelens-copies.json", "{}")
    write("reviewed/de.po", PO)
    write("node_modules/x/de.po", PO)
    job = project("en.json", "de.json", "qqq.json", "en-XA.json", *tools)
    assert pairs(job) == [("en.json", "en", "de.json", "de")]
    said = dict(note.removeprefix("Left out, ").split(": ") for note in job.notes[1:])
    assert job.notes[0] == "Found en.json (en), with 1 translation."
    assert said["glossaries"] == "list.csv, terms.csv."
    assert said["written by qelens"] == "old.csv, old.jsonl."
    assert said["tables with no source and translation columns"] == "prices.csv."
    assert (said["annotated copies"], said["packages"]) == ("reviewed.", "node_modules.")


def test_a_job_is_not_taken_for_a_glossary(project, write):
    write("terms.csv", "en,de\nYou agree to these terms.,Sie stimmen zu.\n")
    write("buttons.csv", "key,en,de,fr\nok,Open,Öffnen,Ouvrir\n")
    assert [row[2:] for row in pairs(project())] == [
        ("Öffnen", "de"),
        ("Ouvrir", "fr"),
        ("Sie stimmen zu.", "de"),
    ]


def test_a_table_of_many_languages_is_read_whole_in_a_folder_or_from_a_given_source(project, write):
    write("a.csv", "de,en,fr\nÖffnen,Open,Ouvrir\n")
    both = [("en", "de"), ("en", "fr")]
    assert [row[1::2] for row in pairs(project(fallback_languages=("en", "de")))] == both
    assert [row[1::2] for row in pairs(project(given="a.csv", source_lang="en"))] == both
    with pytest.raises(InputError, match="has the languages de, en, fr"):
        list(project(given="a.csv"))


def test_the_source_is_english_unless_the_options_or_the_text_say_otherwise(project, write):
    write("values/strings.xml", messages(".xml", "请先打开文件，然后保存。"))
    with pytest.raises(InputError, match=r"no file in the source language.*values-de"):
        project("values-de/strings.xml")
    assert [row[1::2] for row in pairs(project(source_lang="zh"))] == [("zh", "de")]
    assert pairs(project("values-en/strings.xml"))[0][:2] == ("values-en/strings.xml", "en")
    assert [row[1::2] for row in pairs(project(source_lang="de"))] == [("de", "en")]


def test_of_several_englishes_the_usual_one_is_the_source(project):
    job = project("en-GB.json", "en-US.json", "fr.json")
    assert [row[1::2] for row in pairs(job)] == [("en-US", "en-GB"), ("en-US", "fr")]
    assert [row[3] for row in pairs(project(target_lang="fr"))] == ["fr"]


def test_english_catalogues_beside_others_are_from_english(project, write):
    for tag, text in ("de", "Farbe wählen"), ("en_GB", "Pick a colour"), ("en", ""):
        write(f"{tag}.po", f'msgid ""\nmsgstr "Language: {tag}"\nmsgid "Pick a color"\nmsgstr "{text}"\n')
    job = project()
    assert ([segment.languages for segment in job], job.missing) == ([("en", "de"), ("en", "en-GB")], {})


def test_one_locale_s_folder_finds_its_sources_outside(project):
    job = project("l/en/a.json", "l/de/a.json", "l/fr/a.json", given="l/de")
    assert pairs(job) == [("l/en/a.json", "en", "l/de/a.json", "de")]


def test_missing_keys_and_files_are_counted_for_each_locale(project, write):
    write("en/a.json", messages("", keys=["open", "close"]))
    write("fr/b.json", "")
    job = project("en/b.json", "de/a.json", "de-AT/a.json", "fr/a.json")
    listed = [(Path(s.file).as_posix(), s.id) for s in job if s.context.missing]
    assert sorted(listed) == [
        *[("de/a.json", "close"), ("de/b.json", "open")],
        *[("fr/a.json", "close"), ("fr/b.json", "open")],
    ]
    assert job.missing == {("en", "de"): 2, ("en", "de-AT"): 2, ("en", "fr"): 2}


def test_the_walk_ignores_what_git_does(write, tmp_path):
    write(".gitignore", "/build/\n*.tmp.po\n!keep.tmp.po\ndocs/**/old\n[\n!\n")
    write("app/.gitignore", "!b.tmp.po\n/c.po\n")
    names = (
        "a.po a.tmp.po keep.tmp.po build/a.po app/build/a.po app/a.tmp.po app/b.tmp.po app/c.po app/x/c.po"
    )
    for name in [*names.split(), "docs/x/y/old/a.po", "docs/old.po"]:
        write(name, PO)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    for folder in tmp_path, tmp_path / "app":
        command = ["git", "ls-files", "--others", "--exclude-standard", "*.po"]
        listed = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
        assert sorted(Walk(folder, [".po"])) == sorted(folder / name for name in listed.split())
    assert list(Walk(tmp_path / "build", [".po"])) == [tmp_path / "build/a.po"]
