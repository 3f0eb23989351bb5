"""The shipped network gets the inputs that it was trained on. No real encoder is needed to tell.

After retraining it, and only then, record its inputs anew: python -m tests.models.test_shipped
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import numpy as np
import onnxruntime
from safetensors.numpy import load_file, save_file

import qelens
from tests.tiny_encoder import WORDS, build_tiny_encoder

RECORDED = Path(__file__).with_name("shipped_inputs.safetensors")
(NETWORK,) = Path(qelens.__file__).parent.glob("**/shipped/network.onnx")

# Together they set off every feature: reordering, repeats, rare and split words, and the rules.
PAIRS = [
    ("The dog chases the cat, the bird eats 12 fish.", "Die Katze jagt der Hund, der Vogel frisst 15 Fisch."),
    ("The horse eats", "Das Pferd frisst Schaf Bär Schaf Bär Schaf Bär Schaf Bär Schaf Bär"),
    ("The bear chases the sheep and the tiger eats", "The bear chases the sheep and the tiger eats"),
    ("The dog eats 7 fishqx", "Der Hund Hund frisst 7 Fisch"),
]


def inputs_of_the_network(folder):
    """As they reach the runtime, for all the pairs end to end."""
    # A piece's place in the vocabulary tells how rare it is.
    words = [*WORDS[:5], [f"filler{number}" for number in range(20_000)], *WORDS[5:], ["##qx"]]
    feeds, of_pair = [], []
    run = onnxruntime.InferenceSession.run

    def watch(session, outputs, feed):
        if "features" in feed:
            of_pair.append(feed)
        return run(session, outputs, feed)

    with (
        mock.patch.dict(os.environ, QELENS_ENCODER=str(build_tiny_encoder(folder, words))),
        mock.patch.object(onnxruntime.InferenceSession, "run", watch),
    ):
        scorer = qelens.Scorer("en", "de")
        for pair in PAIRS:
            scorer.score(*pair)
            # It also runs without each alarm that a person might dismiss.
            feeds.append(max(of_pair, key=lambda feed: feed["features"].sum()))
            of_pair.clear()
    return {name: np.concatenate([feed[name] for feed in feeds]).copy("C") for name in feeds[0]}


def outputs_of_the_network(inputs):
    """The tiny encoder's states are repeated to the real one's width."""
    states = np.tile(inputs["states"], 768 // inputs["states"].shape[1])
    feed = {"states": states, "features": inputs["features"], "related": inputs["related"]}
    return dict(zip(("scores", "pieces"), onnxruntime.InferenceSession(NETWORK).run(None, feed), strict=True))


def test_the_network_is_fed_as_it_was_in_training(tmp_path):
    recorded, today = load_file(RECORDED), inputs_of_the_network(tmp_path)
    assert today["features"].shape == recorded["features"].shape
    changed = np.abs(today["features"] - recorded["features"]).max(0) > 0.01
    assert np.flatnonzero(changed).tolist() == [], "These features changed. Undo that, or retrain."
    np.testing.assert_array_equal(today["related"], recorded["related"])
    np.testing.assert_allclose(today["states"], recorded["states"], atol=0.01)


def test_the_record_is_of_this_network():
    recorded = load_file(RECORDED)
    for name, values in outputs_of_the_network(recorded).items():
        np.testing.assert_allclose(values, recorded[name], rtol=0.001, atol=1e-6)


def test_the_record_tells_every_feature_from_every_other():
    columns = load_file(RECORDED)["features"].T
    distances = np.abs(columns[:, None] - columns[None]).max(2) + np.eye(len(columns))
    assert distances.min() > 0.1
    assert np.ptp(columns, axis=1).min() > 0.1


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        inputs = inputs_of_the_network(Path(scratch))
    save_file(inputs | outputs_of_the_network(inputs), RECORDED)
