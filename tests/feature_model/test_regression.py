import numpy as np

from qelens.feature_model.regression import Whitening


def test_whitening_brings_out_the_ratio_of_two_lengths_and_survives_a_constant():
    chance = np.random.default_rng(0)
    source = chance.uniform(5, 80, 500)
    translation = source * np.exp(chance.normal(0, 0.1, 500))
    features = np.column_stack([source, translation, np.full(500, 3.0)])
    whitening = Whitening.of(features)
    usual, longer, cut_short = whitening.apply(np.array([[40.0, 40, 3], [60, 60, 3], [40, 25, 9]]))
    assert np.linalg.norm(cut_short - usual) > 4 * np.linalg.norm(longer - usual)
    assert whitening.apply(features)[:, 2].std() < 1e-9
    assert whitening.apply(features)[7].tolist() == whitening.apply(features[7:8])[0].tolist()
