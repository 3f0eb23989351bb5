"""`train features` with its defaults on WMT17 de-en: cost, test figures, and a calibrated threshold.

python -m benchmarks.train_features FOLDER

The model is left in FOLDER; if one is there already, it is only measured.
"""

import sys
from pathlib import Path

import numpy as np

from benchmarks.common import QELENS, data_path, measure
from qelens import Scorer
from qelens.evaluation.agreement import evaluate
from qelens.evaluation.calibration import choose_threshold
from qelens.evaluation.labels import read_labels
from qelens.files.jobs import open_job
from qelens.reports.agreement import evaluation_lines
from qelens.scoring.judge import needs_a_person

SPLITS = 500


def train(folder):
    rows = data_path("quality/wmt17/de-en.train.jsonl.gz")
    languages = "--source-lang", "de", "--target-lang", "en"
    cost = measure(*QELENS, "train", "features", rows, "--label", "hter", *languages, "--fast", "-o", folder)
    print(f"Training: {cost}\n")


def promises(labels, estimates, bad_from=0.3):
    """Calibrate on a random half of the rows, and count the bad ones that pass in the other half."""
    quality = np.array([-1 if needs_a_person(e.findings) else e.quality for e in estimates])
    bad = labels.values >= bad_from
    print(f"\n{bad.mean():.1%} of rows have HTER {bad_from} or more. Over {SPLITS} random halves:\n")
    print(
        "| Promise | Threshold found | Review saved | Bad among unseen rows passed | Kept on them | On all |"
    )
    print("|---|---|---|---|---|---|")
    generator = np.random.default_rng(0)
    for max_bad in (0.05, 0.1, 0.15):
        saved, shares, overall = [], [], []
        for _ in range(SPLITS):
            seen, unseen = np.array_split(generator.permutation(len(bad)), 2)
            if threshold := choose_threshold(quality[seen], bad[seen], labels.groups[seen], max_bad, 0.95):
                passed = quality[unseen] >= threshold.quality
                saved.append(passed.mean())
                shares.append(bad[unseen][passed].mean())
                overall.append(bad[quality >= threshold.quality].mean())
        kept = " | ".join(
            f"{1 - np.greater(found, max_bad).sum() / SPLITS:.1%}" for found in (shares, overall)
        )
        means = f"{np.mean(saved):.0%} | {np.mean(shares):.1%}" if saved else "- | -"
        print(f"| {max_bad:.0%} | {len(saved) / SPLITS:.0%} | {means} | {kept} |")


def main(folder):
    if not folder.exists():
        train(folder)
    labels = read_labels(list(open_job(data_path("quality/wmt17/de-en.test.jsonl.gz"))), "hter")
    scorer = Scorer("de", "en", model=folder, fast=True)
    print(f"Mean HTER: {labels.values.mean():.3f}")
    print(*evaluation_lines(evaluate(labels, scorer)[0]), sep="\n")
    promises(labels, list(scorer.score_all(labels.segments)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
