import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVR

from qelens.training.feature_model import svr
from qelens.training.feature_model.svr import Grid, SvrSettings, fit_svr, search_grid, train_svr

generator = np.random.default_rng(0)
X = generator.normal(size=(300, 4)) / 2
Y = np.sin(3 * X[:, 0]) + X[:, 1] + generator.normal(0, 0.2, 300)
FOLDS = np.arange(300) % 3


@pytest.mark.parametrize(
    "settings", [SvrSettings(1, 1, 0.2), SvrSettings(0.1, 10, 0.05), SvrSettings(3, 0.3, 0.5)]
)
def test_predictions_agree_with_libsvm(settings):
    expected = SVR(gamma=settings.gamma, C=settings.cost, epsilon=settings.epsilon).fit(X, Y).predict(X)
    assert fit_svr(X, Y, settings).predict(X) == pytest.approx(expected, abs=0.1)


def test_the_grid_agrees_with_scikit_learn():
    grid = Grid((0.3, 2), (0.5, 4), (0.1, 0.4))
    names = "gamma", "C", "epsilon"
    scoring = {"scoring": "neg_mean_squared_error", "cv": PredefinedSplit(FOLDS)}
    results = GridSearchCV(SVR(), dict(zip(names, grid, strict=True)), **scoring).fit(X, Y).cv_results_
    points = [tuple(point[name] for name in names) for point in results["params"]]
    expected = dict(zip(points, -results["mean_test_score"], strict=True))
    assert search_grid(X, Y, FOLDS, grid) == pytest.approx(expected, rel=0.03)


def test_units_and_constant_features_do_not_matter():
    features = np.column_stack([X * [1000, 0.001, 1, 1] + 50, np.full(300, 0.1)])
    regression, _ = train_svr(features, 20 * Y + 70, FOLDS)
    assert np.abs(regression.predict(features) - (20 * Y + 70)).mean() < 4


def test_features_that_say_nothing_give_the_typical_target():
    regression, _ = train_svr(np.ones((300, 2)), Y + 10, FOLDS)
    assert regression.predict(np.ones((1, 2))) == pytest.approx([10], abs=0.3)


def test_the_kernel_is_bounded_for_any_number_of_rows(monkeypatch):
    monkeypatch.setattr(svr, "MAX_ROWS", 50)
    assert 0 < len(train_svr(X, Y, FOLDS)[0].vectors) <= 50
