import numpy as np
import pytest

from qelens.records import Segment
from qelens.training.feature_model.fit import Recipe, sample_corpus, train_feature_set
from qelens.training.feature_model.groups import TrainingText, spread_out
from tests.labelled_rows import as_segments, make_rows

LANGUAGES = "en", "fr"


def training_features(rows):
    corpus = [(["the", "cloud"], ["le", "nuage"])] * 5
    text = TrainingText.of(as_segments(rows), corpus, LANGUAGES)
    return train_feature_set(text, Recipe(source_size=8, target_size=12))[1]


def test_no_feature_knows_the_postedit_of_its_own_row():
    rows = make_rows(60)
    rows[0]["translation"] = "un zèbre rayé voit un zèbre rayé"
    before = training_features(rows)
    rows[0]["postedit"] = f"{rows[0]['translation']} et une girafe et une girafe"
    after = training_features(rows)

    widths = {group: matrix.shape[1] for group, matrix in after.items()}
    assert widths == {"embeddings": 20, "entropies": 2, "baseline": 17, "ratios": 3, "edits": 3}
    for group in after:
        assert after[group][0].tolist() == before[group][0].tolist(), group
    for group in "entropies", "baseline", "edits":
        assert not np.array_equal(after[group], before[group])


@pytest.mark.parametrize("copy", [("The DOG sat .", "autre"), ("other", "Le chien dort.")])
def test_the_corpus_loses_its_copies_of_labelled_rows(copy):
    labelled = as_segments([{"source": "The dog sat.", "translation": "x", "postedit": "le chien dort ."}])
    memory = [Segment(*copy), Segment("A cat", "Un chat")]
    assert sample_corpus(memory, labelled, LANGUAGES, 10) == [(["a", "cat"], ["un", "chat"])]


def test_a_large_corpus_is_sampled_from_end_to_end():
    memory = (Segment(str(number), "x") for number in range(1000))
    numbers = [int(source[0]) for source, _ in sample_corpus(memory, [], LANGUAGES, 50)]
    assert len(set(numbers)) == 50
    assert min(numbers) < 200 < 800 < max(numbers)


def test_crowded_word_vectors_are_spread_out():
    chance = np.random.default_rng(0)
    vectors = 5 + chance.normal(size=(200, 8)) * [30, *[1] * 7]
    spread = spread_out(vectors, np.arange(200) + 3)
    assert spread[:, 0].std() < 5 * spread[:, 1].std()
    assert (np.diff(np.linalg.norm(spread, axis=1)) > 0).all()
    assert not spread_out(vectors[:1], np.array([3])).any()
