"""The regression alone, on the official WMT17 baseline features.

python -m benchmarks.svr accuracy    test Pearson beside the shared task's baseline
python -m benchmarks.svr speed       the grid search beside scikit-learn's GridSearchCV
"""

import sys
import time

import numpy as np
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVR
from threadpoolctl import threadpool_limits

from benchmarks.common import read_rows
from qelens.stats.agreement import pearson
from qelens.training.feature_model.svr import DEFAULT_GRID, SEARCH_ROWS, fit_svr, search_grid, train_svr

PUBLISHED = {"en-de": 0.397, "de-en": 0.441}


def read_features(direction, part):
    rows = read_rows(f"quality/wmt17-features/{direction}.{part}")
    return np.array([row["quest17"] for row in rows]), np.array([row["hter"] for row in rows])


def accuracy():
    for direction, published in PUBLISHED.items():
        (x, y), (test_x, test_y) = (read_features(direction, part) for part in ("train", "test"))
        regression, settings = train_svr(x, y, np.arange(len(y)) % 4)
        figure = pearson(regression.predict(test_x), test_y)
        print(f"{direction}: test Pearson {figure:.3f}, published {published}; {settings}", flush=True)


def speed():
    """One thread each, the same folds and grid, and the final fit included."""
    (x, y), (test_x, test_y) = (read_features("de-en", part) for part in ("train", "test"))
    x, y = x[:SEARCH_ROWS], y[:SEARCH_ROWS]
    x, test_x = ((rows - x.mean(axis=0)) / x.std(axis=0) / np.sqrt(x.shape[1]) for rows in (x, test_x))
    y = (y - y.mean()) / y.std()
    folds = np.arange(len(y)) % 3

    def ours(rows=slice(None)):
        errors = search_grid(x[rows], y[rows], folds[rows])
        return fit_svr(x[rows], y[rows], min(errors, key=errors.get))

    def theirs():
        grid = dict(zip(("gamma", "C", "epsilon"), DEFAULT_GRID, strict=True))
        search = GridSearchCV(SVR(), grid, scoring="neg_mean_squared_error", cv=PredefinedSplit(folds))
        return search.fit(x, y)

    ours(slice(50))  # Compiles the solver.
    seconds = []
    for name, search in ("qelens", ours), ("GridSearchCV", theirs):
        started = time.process_time()
        with threadpool_limits(1):
            model = search()
        seconds.append(time.process_time() - started)
        print(
            f"{name}: {seconds[-1]:.1f} s of CPU, test Pearson {pearson(model.predict(test_x), test_y):.4f}"
        )
    print(f"{seconds[1] / seconds[0]:.1f} times as fast")


if __name__ == "__main__":
    {"accuracy": accuracy, "speed": speed}[sys.argv[1]]()
