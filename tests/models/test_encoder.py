import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from qelens.errors import ModelError
from qelens.models.encoder import GRAPH_FILE, Encoder
from qelens.models.encoder_graph import quantise_weights
from qelens.models.encoder_store import convert
from tests.tiny_encoder import WIDTH, build_tiny_encoder, write_original

TEXTS = st.lists(
    st.sampled_from(["dog", "Katze", "狗", "😀", "e\u0301", "“", " ", "\n", "\ufffc", "\ud83d"])
).map("".join)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    convert(write_original(folder / "original", spread=0.15), folder / "converted", layers=2)
    return folder


def bert(weights, ids):
    """The same network in full precision, straight from its definition."""

    def dense(values, name):
        return values @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(values, name):
        values = (values - values.mean(1, keepdims=True)) / values.std(1, keepdims=True)
        return values * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    word, place, kind = (
        weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type")
    )
    states = norm(word[ids] + place[: len(ids)] + kind[0], "embeddings")
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        query, key, value = (
            dense(states, f"{layer}.attention.self.{part}").reshape(-1, 4, WIDTH // 4).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        context = softmax(query @ key.swapaxes(1, 2) / (WIDTH // 4) ** 0.5, axis=2) @ value
        attended = dense(context.swapaxes(0, 1).reshape(-1, WIDTH), f"{layer}.attention.output.dense")
        states = norm(states + attended, f"{layer}.attention.output")
        inner = dense(states, f"{layer}.intermediate.dense")
        states = norm(
            states + dense(inner * (1 + erf(inner / 2**0.5)) / 2, f"{layer}.output.dense"), f"{layer}.output"
        )
    return states


def test_eight_bit_states_are_close_to_full_precision(folder):
    (encoding,) = Encoder(folder / "converted").encode(["dog chases 猫 and a horse"])
    expected = bert(load_file(folder / "original" / "model.safetensors"), [2, *encoding.ids, 3])[1:-1]
    assert np.abs(encoding.states - expected).mean() < 0.02


def test_neighbouring_weights_cannot_saturate_sixteen_bits():
    weights, scales = quantise_weights(np.random.default_rng(0).normal(size=(64, 500)).astype(np.float32))
    assert 255 * np.abs(weights[0::2].astype(int) + weights[1::2]).max() < 2**15
    assert np.abs(weights).max() > 120 and scales.min() > 0


def test_states_do_not_depend_on_the_batch_or_the_threads(folder):
    texts = ["dog chases cat", "fish eats bird", "horse", "", "tiger eats sheep", "bear " * 300]
    together = Encoder(folder / "converted").encode(texts)
    for text, expected in zip(texts, together, strict=True):
        alone = Encoder(folder / "converted")
        alone.threads = 1
        assert np.array_equal(alone.encode([text])[0].states, expected.states)


def test_text_longer_than_the_window_is_covered_whole(folder):
    long, short = Encoder(folder / "converted").encode(["dog " * 1500 + "cat", "dog " * 30 + "cat"])
    assert long.offsets[-1].tolist() == [6000, 6003]
    assert np.corrcoef(long.states[-1], short.states[-1])[0, 1] > 0.95
    assert np.corrcoef(long.states[:-1]).min() > 0.8


def test_a_repeated_text_is_encoded_once(folder):
    encoder = Encoder(folder / "converted")
    first, _, second = encoder.encode(["dog", "cat", "dog"])
    assert first is second is encoder.encode(["dog"])[0]


@given(TEXTS)
def test_offsets_are_ordered_code_points(folder, text):
    (encoding,) = Encoder(folder / "converted").encode([text])
    starts, ends = encoding.offsets.T
    assert ((starts < ends) & (ends <= len(text))).all() and (np.diff(starts) >= 0).all()
    assert [start for start in starts if text[start] == "狗"] == [i for i, c in enumerate(text) if c == "狗"]


def test_languages_are_known_by_their_base_tag(folder):
    encoder = Encoder(folder / "converted")
    assert [encoder.config.knows(tag) for tag in ("pt-BR", "zh-Hant", "nb", "qu")] == [
        True,
        True,
        True,
        False,
    ]


def test_a_damaged_folder_says_how_to_mend_it(tmp_path):
    convert(write_original(tmp_path / "original"), tmp_path / "encoder", layers=1)
    (tmp_path / "encoder" / GRAPH_FILE).write_bytes(b"half a file")
    with pytest.raises(ModelError, match="qelens download"):
        Encoder(tmp_path / "encoder")


def test_a_long_run_with_no_spaces_is_not_one_unknown_word(tmp_path):
    encoder = Encoder(build_tiny_encoder(tmp_path, [["ก", "##ก"]]))
    assert len(encoder.encode(["ก" * 250])[0].ids) == 250
