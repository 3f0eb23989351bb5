"""What 0.1.0 stored opens and has the same effect, and the names that it documented still work."""

import inspect
import json
import shutil
from importlib.util import find_spec
from pathlib import Path

import msgspec
import pytest

import qelens
from qelens.cli.app import make_app
from tests.released.cases import CASES, commands

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "expected.json").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.__name__)
def test_a_stored_file_has_the_same_effect(case, qelens, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "stored", tmp_path / "stored"))
    monkeypatch.setenv("QELENS_ENCODER", str(tmp_path / "stored/encoder"))
    expected = EXPECTED[case.__name__]
    if isinstance(expected, list) and isinstance(expected[0], float):
        # Processors round 8-bit products differently.
        expected = pytest.approx(expected, abs=0.002)
    assert case(qelens) == expected


def test_every_command_and_option_is_still_there():
    today = commands(make_app())
    released = [
        (name, option) for name, options in EXPECTED["commands"].items() for option in [None, *options]
    ]
    assert len(released) > 200
    assert [
        (name, option) for name, option in released if name not in today or option not in [None, *today[name]]
    ] == []
    assert find_spec("qelens.training.shipped")


@pytest.mark.parametrize(
    ("name", "in_order"),
    [
        ("Scorer", "source_lang target_lang"),
        ("Term", "source target status case_sensitive type"),
        ("Segment", "source translation"),
        ("Span", "start end text"),
    ],
)
def test_arguments_keep_their_places(name, in_order):
    assert (
        list(inspect.signature(getattr(qelens, name)).parameters)[: len(in_order.split())] == in_order.split()
    )


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        ("Scorer", "graph glossary model ner fast settings encoding"),
        ("Settings", "pass_threshold calibrated checks type_weights out_of_kg_penalty"),
        ("Estimate", "source translation file line id quality effort term_score verdict findings"),
        ("Finding", "kind severity source translation expected type message"),
    ],
)
def test_keywords_keep_their_names(name, keywords):
    assert set(keywords.split()) <= set(inspect.signature(getattr(qelens, name)).parameters)


def test_a_program_written_for_the_release_runs():
    from qelens import QelensError, Scorer, Segment, Settings, Term, __version__

    settings = Settings(pass_threshold=80, checks={"repetition": "off"})
    glossary = [Term("基站", "base station")]
    scorer = Scorer(source_lang="zh", target_lang="en", glossary=glossary, fast=True, settings=settings)
    estimate = scorer.score("请重启基站。", "Restart the router.")
    assert (estimate.verdict, estimate.term_score, estimate.effort) == ("review", 0, None)
    assert estimate.alarms[0].expected == ["base station"]
    assert msgspec.to_builtins(estimate)["findings"][0]["source"] == {"start": 3, "end": 5, "text": "基站"}

    pair = "请重启基站。", "Restart the base station."
    forms = [pair, Segment(*pair), {"source": pair[0], "translation": pair[1]}]
    assert [estimate.verdict for estimate in scorer.score_all(forms)] == ["pass"] * 3
    assert __version__ in scorer.signature
    with pytest.raises(QelensError):
        Scorer("zh", "en", graph="no-such-graph.db", fast=True)


def test_the_documented_word_links_are_still_there():
    from qelens.alignment.encoder_links import link_words
    from qelens.models.encoder_store import load_encoder
    from qelens.text.analysis import analyser_for

    pair = analyser_for("en").analyse("dog chases cat"), analyser_for("de").analyse("Katze jagt Hund")
    (found,) = link_words(load_encoder(), [pair])
    assert found.links == [(0, 2), (1, 1), (2, 0)]
