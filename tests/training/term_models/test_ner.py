import shutil
import subprocess
import sys

import numpy as np
import pytest

from qelens.errors import ModelError
from qelens.files.entities import Entity, Sentence
from qelens.term_models.recogniser import Recogniser
from qelens.text.analysis import analyser_for
from qelens.training.term_models.ner import train_recogniser
from qelens.training.term_models.w2ner import Sizes

TINY = Sizes(32, 8, 16, 16, 0, 0, 0)
SENTENCES = [
    Sentence(["pain", "in", "leg", "and", "arm"], [Entity((0, 1, 2), "sign"), Entity((0, 1, 4), "sign")]),
    Sentence(
        ["check", "the", "base", "station", "antenna"], [Entity((2, 3), "site"), Entity((2, 3, 4), "part")]
    ),
    Sentence(["restart", "my", "xyz", "router", "."], [Entity((3,), "part")]),
]


@pytest.fixture(scope="module")
def model(training, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ner") / "model"
    scores = train_recogniser(SENTENCES * 4, SENTENCES, "en", folder, training(epochs=150), TINY)
    assert max(scores) == 100
    return folder


def test_a_reloaded_model_finds_flat_nested_and_discontinuous_entities(model):
    recogniser = Recogniser(model)
    for sentence in SENTENCES:
        assert list(recogniser.tag(sentence.units)) == sentence.entities


def test_mentions_have_offsets_in_the_text_and_are_contiguous(model):
    def find(text):
        found = Recogniser(model).find(analyser_for("en").analyse(text))
        return [(mention.span.start, mention.span.text, mention.type) for mention in found]

    assert find("check  the base station antenna") == [
        (11, "base station", "site"),
        (11, "base station antenna", "part"),
    ]
    assert find("pain in leg and arm") == [(0, "pain in leg", "sign")]
    assert find("") == []


def test_a_model_runs_without_torch(model):
    code = "import sys, pathlib; from qelens.term_models.recogniser import Recogniser as R; "
    code += (
        "print(len(R(pathlib.Path(sys.argv[1])).tag('pain in leg and arm'.split())), 'torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, model], text=True).split() == ["2", "False"]


def test_a_damaged_model_is_named(model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "copy")
    (copy / "network.onnx").write_bytes(b"nonsense")
    with pytest.raises(ModelError, match="copy: is damaged"):
        Recogniser(copy)


def test_the_end_of_a_long_sentence_is_learnt_and_found(training, tmp_path, monkeypatch):
    monkeypatch.setattr("qelens.term_models.windows.WINDOW_PIECES", 8)
    monkeypatch.setattr("qelens.term_models.windows.OVERLAP_PIECES", 4)
    long = Sentence(["the"] * 11 + ["router"], [Entity((11,), "part")])
    train_recogniser([long] * 4, [long], "en", tmp_path / "m", training(epochs=80), TINY)
    assert list(Recogniser(tmp_path / "m").tag(["the"] * 399 + ["router"])) == [Entity((399,), "part")]


class Killed(Exception):
    pass


def test_a_killed_run_goes_on_to_the_same_model(training, tmp_path, monkeypatch):
    monkeypatch.setattr("qelens.training.term_models.loop._SECONDS_BETWEEN_CHECKPOINTS", -1)
    monkeypatch.setattr("qelens.training.term_models.inputs._PIECES_PER_PASS", 1)
    sentences = [*SENTENCES, Sentence(["leg"], [Entity((0,), "part")])]
    seen = []

    def run(name, kill_at=None):
        def progress(stage, done, total):
            seen.append((stage, done))
            if kill_at and stage == kill_at[0] and done >= kill_at[1]:
                raise Killed

        options, sizes = training(epochs=3, trained_layers=1, fgm=True), TINY._replace(unit_dropout=0.3)
        train_recogniser(sentences, SENTENCES, "en", tmp_path / name, options, sizes, progress)
        return (tmp_path / name / "network.onnx").read_bytes()

    unbroken = run("unbroken")
    for kill_at in [("Running the frozen layers", 15), ("Training", 3)]:
        with pytest.raises(Killed):
            run("resumed", kill_at)
    seen.clear()
    assert run("resumed") == unbroken
    assert seen == [("Training", 4), ("Training", 5), ("Training", 6)]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["resumed", "unbroken"]


def test_the_word_embeddings_learn_only_when_every_layer_does(training, model, tmp_path):
    train_recogniser(SENTENCES, SENTENCES, "en", tmp_path / "m", training(trained_layers=2, fgm=True), TINY)
    moved = np.abs(np.load(tmp_path / "m/embeddings.npy") - np.load(model / "embeddings.npy")).max()
    # FGM's own step is far longer than the optimiser's, and must have been taken back.
    assert 0 < moved < 1e-3
