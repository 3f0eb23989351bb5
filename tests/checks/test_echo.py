import pytest

from tests.checks.rule_helpers import findings


@pytest.mark.parametrize(
    ("languages", "source", "translation", "marked"),
    [
        ("de en", "Stark in Gestaltung und Formgebung.", "Strong in design and design.", "design and design"),
        ("de en", "Nah am Meer und am Strand.", "Near the beach and the beach.", "the beach and the beach"),
        (
            "de en",
            "Das zieht den Nennwert vor.",
            "It puts the face value before the face value.",
            "face value",
        ),
        ("en de", "Is it an animal or a beast?", "Ist es ein Tier oder Tier?", "Tier oder Tier"),
        ("zh fr", "检查和核对。", "Vérification et Vérification.", "Vérification et Vérification"),
    ],
)
def test_words_said_twice(languages, source, translation, marked):
    (found,) = findings("echo", languages, source, translation)
    assert (found.kind, found.severity, found.translation.text) == ("repetition", "minor", marked)


def test_a_long_passage_twice():
    passage = "Members from poor small northern islands support fair trade"
    source = "Alle Mitglieder der kleinen Inseln im Norden, die Mitglieder, fördern fairen Handel."
    (found,) = findings("echo", "de en", source, f"{passage}, and {passage}.")
    assert (found.translation.start, found.translation.text) == (len(passage) + 6, passage)
    assert findings("echo", "de en", f"{source} {source}", f"{passage}, and {passage}.") == []


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("Es wird immer größer.", "It gets bigger and bigger."),
        ("Es wird größer und größer.", "It gets bigger and bigger."),
        ("Er und sie gehen nebeneinander.", "He and she walk side by side."),
        ("Neue Dateien ersetzen neue Dateien.", "Recent files replace the recent files."),
        ("Dateien und Ordnernamen", "Files and Files names"),
    ],
)
def test_idioms_and_repeats_of_the_source(source, translation):
    assert findings("echo", "de en", source, translation) == []
