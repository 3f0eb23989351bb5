"""`qelens train estimator` on WMT17 de-en with default settings: its cost, and its test Pearson."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import QELENS, data_path, measure, read_rows, write_rows
from qelens import Scorer
from qelens.stats.agreement import mae, pearson


def report(model):
    rows = read_rows("quality/wmt17/de-en.test")
    gold = [row["hter"] for row in rows]
    print(f"length alone: Pearson {pearson([len(row['translation']) for row in rows], gold):.3f}")
    for name, scorer in (("shipped", Scorer("de", "en")), ("adapted", Scorer(model=model))):
        efforts = [estimate.effort for estimate in scorer.score_all(rows)]
        print(f"{name}: Pearson {pearson(efforts, gold):.3f}, MAE {mae(efforts, gold):.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", type=int, default=1, help="2 trains on every second row.")
    rows = read_rows("quality/wmt17/de-en.train")[:: parser.parse_args().step]
    with TemporaryDirectory() as scratch:
        train = write_rows(Path(scratch) / "train.jsonl", rows)
        dev = data_path("quality/wmt17/de-en.dev.jsonl.gz")
        model = Path(scratch) / "model"
        options = "--label", "hter", "--source-lang", "de", "--target-lang", "en"
        cost = measure(*QELENS, "train", "estimator", train, "--dev", dev, *options, "-o", model)
        print(f"training: {cost.seconds / 60:.1f} minutes, peak {cost.megabytes:.0f} MB")
        report(model)
