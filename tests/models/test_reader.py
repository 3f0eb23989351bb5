import shutil

import huggingface_hub
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens import Scorer
from qelens.errors import ModelError
from qelens.models import reader_store
from qelens.models.reader import LONGEST, Reader
from qelens.text.markup import MASK
from tests.tiny_encoder import WIDTH
from tests.tiny_reader import SHAPE, write_original_reader

TEXTS = st.lists(st.sampled_from(["dog", "Katze", "nunca", "狗", MASK, "_", "\ud800"]), max_size=4).map(
    " ".join
)


@pytest.fixture(scope="module")
def lively(tmp_path_factory):
    """A reader whose layers do much to their input, and its original files."""
    folder = tmp_path_factory.mktemp("reader")
    original = write_original_reader(folder / "original", spread=0.25)
    reader_store.convert(original, folder / "reader", shown=(1,))
    return Reader(folder / "reader"), original


def test_it_computes_what_the_original_model_does(lively):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    from safetensors.torch import load_file

    reader, original = lively
    weights = load_file(original / "model.safetensors")
    config = transformers.DebertaV2Config(
        **SHAPE,
        vocab_size=len(weights["deberta.embeddings.word_embeddings.weight"]),
        hidden_size=WIDTH,
        pooler_hidden_size=WIDTH,
        intermediate_size=64,
        num_labels=3,
        relative_attention=True,
        share_att_key=True,
        position_biased_input=False,
        norm_rel_ebd="layer_norm",
        pos_att_type=["p2c", "c2p"],
    )
    model = transformers.DebertaV2ForSequenceClassification(config).eval()
    model.load_state_dict(weights)
    # Long enough for distances that share a vector.
    (reading,) = reader.read([("dog chases cat bird eats fish " * 3, "Hund jagt niemals Katze " * 5)])
    with torch.no_grad():
        expected = model(torch.tensor(reading.pieces.ids[None]), output_hidden_states=True)
    assert np.abs(reading.states - expected.hidden_states[1][0].numpy()).mean() < 0.03
    np.testing.assert_allclose(reading.logits, expected.logits[0], atol=0.15)


@given(st.lists(st.tuples(TEXTS, TEXTS), max_size=8))
def test_a_reading_is_the_same_in_any_batch(lively, pairs):
    reader, _ = lively
    for pair, together in zip(pairs, reader.read(pairs), strict=True):
        (alone,) = reader.read([pair])
        assert (together is None) == (alone is None) == (not all(pair))
        for part in range(1, 4) if alone else ():
            np.testing.assert_array_equal(together[part], alone[part])


def test_placeholders_and_shortcut_marks_are_masked_and_offsets_stay(lively):
    reader, _ = lively
    marked, plain = reader.read([(f"{MASK * 4} ch_ases &cat", "狗(_O)"), ("X chases cat", "狗")])
    assert marked.pieces.ids.tolist() == plain.pieces.ids.tolist()
    assert marked.pieces.offsets[marked.pieces.sides[0]].tolist()[1:] == [[5, 12], [14, 17]]


def test_a_pair_that_is_too_long_is_not_read(lively):
    fits, too_long = lively[0].read([("dog " * (LONGEST - 4), "Hund"), ("dog " * (LONGEST - 3), "Hund")])
    assert (len(fits.states), too_long) == (LONGEST, None)


def test_download_puts_the_pinned_reader_into_an_encoders_folder(tiny_encoder, tmp_path, monkeypatch, qelens):
    revisions = set()

    def download(repository, name, revision, tqdm_class):
        revisions.add(revision)
        return tiny_encoder.parent / "original-reader" / name

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(reader_store, "SHOWN", (1,))
    copy = shutil.copytree(tiny_encoder, tmp_path / "copy", ignore=shutil.ignore_patterns("reader"))
    assert qelens("download", "-o", copy).returncode == 0
    assert revisions == {reader_store.ORIGINAL.revision}
    monkeypatch.setenv("QELENS_ENCODER", str(copy))
    assert reader_store.load_reader().directory == copy / "reader"
    with pytest.raises(ModelError, match="this qelens needs mdeberta"):
        Scorer("en", "de").score("dog", "Hund")


def test_a_folder_with_no_reader_scores_without_one_and_says_so(tiny_encoder, tmp_path, monkeypatch, caplog):
    copy = shutil.copytree(tiny_encoder, tmp_path / "copy", ignore=shutil.ignore_patterns("reader"))
    monkeypatch.setenv("QELENS_ENCODER", str(copy))
    scorers = [Scorer("en", "de") for _ in range(2)]
    assert [scorer.score("dog", "Hund").verdict for scorer in scorers] == ["pass", "pass"]
    assert "mdeberta" not in scorers[0].signature
    assert caplog.text.count("has no second reader") == 1


def test_a_damaged_reader_is_refused_unless_its_check_is_off(tiny_encoder, tmp_path, monkeypatch, qelens):
    copy = shutil.copytree(tiny_encoder, tmp_path / "copy")
    (copy / "reader/layers.onnx").write_bytes(b"cut")
    monkeypatch.setenv("QELENS_ENCODER", str(copy))
    job = tmp_path / "job.csv"
    job.write_text("en,de\nThe dog,Der Hund\n", encoding="utf-8")
    run = qelens("score", job)
    assert run.returncode == 2 and "second reader is damaged" in run.stderr
    assert qelens("score", job, "--check", "mistranslated=off").returncode == 0
