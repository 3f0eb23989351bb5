import pytest

from qelens.records import Span
from tests.checks.rule_helpers import alarms, findings


@pytest.mark.parametrize(
    ("languages", "text"),
    [
        ("en de", "Close the window."),
        ("en de", "could not open the file %s"),
        ("en de", "Delete selected rows"),
        ("en zh", "Please restart."),
        ("de en", "Bitte schließen Sie das Fenster."),
        ("zh en", "请关上窗户。"),
        ("zh ja", "请关上窗户。"),
        ("ru en", "Отмена"),
    ],
)
def test_a_copy_of_prose(languages, text):
    assert alarms("untranslated", languages, text, text) == [(text, text)]


@pytest.mark.parametrize(
    "text",
    [
        "OK",
        "Status",
        "Visual Studio Code",
        "Bank of America",
        "GNU General Public License, version 3 only",
        "docker compose build",
        "git commit --amend -m <message>",
        "max_connections = 100",
        "config.yaml",
        "%s: {count}",
        "https://example.com/read/the/manual",
        "3.14",
    ],
)
def test_names_and_code_may_stay(text):
    assert alarms("untranslated", "en de", text, text) == []


def test_a_lone_word_is_only_noted():
    assert [finding.severity for finding in findings("untranslated", "en de", "Hardness", "Hardness")] == [
        "info"
    ]


def test_a_kept_term_may_stay():
    text = "Think outside the box."
    assert alarms("untranslated", "en de", text, text, kept=[Span.of(text, 0, len(text) - 1)]) == []


def test_variants_of_one_language_may_agree():
    assert alarms("untranslated", "en-US en-GB", "Close the window.", "Close the window.") == []


def test_a_term_taken_over_with_hyphens_is_no_copy():
    assert alarms("untranslated", "en de", "Tracker module audio", "Tracker-Module-Audio") == []


@pytest.mark.parametrize(
    ("languages", "source", "translation", "left"),
    [
        (
            "en de",
            "Stop. Then remove the cover from the pump.",
            "Halt. Dann remove the cover from the pump.",
            "remove the cover from the pump.",
        ),
        (
            "en zh",
            "Stop and remove the cover from the pump",
            "停止并remove the cover from the pump",
            "remove the cover from the pump",
        ),
        (
            "en zh",
            "Select the default search path for the server",
            "Select the default search path for为服务器",
            "Select the default search path for",
        ),
        ("zh en", "请重启基站。", "Please restart the 基站.", "基站"),
        ("ru en", "Откройте новое окно.", "Open a новое окно.", "новое окно"),
    ],
)
def test_a_part_left_as_it_was(languages, source, translation, left):
    assert alarms("untranslated", languages, source, translation) == [(left, left)]


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en de", 'It says "the file could not be found".', "Es meldet „the file could not be found“."),
        ("en de", "Read The Lord of the Rings today.", "Lies heute The Lord of the Rings heute."),
        ("zh en", "他叫李明。", "His name is Li Ming (李明)."),
        ("el en", "Η γωνία α είναι ορθή.", "The angle α is right."),
        ("ja zh", "東京に行く。", "去東京。"),
    ],
)
def test_quotations_titles_and_symbols_may_stay(languages, source, translation):
    assert alarms("untranslated", languages, source, translation) == []


def test_a_source_that_is_kept_behind_a_translated_label_is_minor():
    source = "the block is not in the list of its owner"
    found = findings("untranslated", "en fr", source, f"Erreur interne : {source}")
    assert [finding.severity for finding in found] == ["minor"]
