"""`qelens train estimator` on WMT17 de-en with default settings: its cost, and its test Pearson."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import QELENS, data_path, measure, read_rows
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
    with TemporaryDirectory() as scratch:
        train, dev = (data_path(f"quality/wmt17/de-en.{split}.jsonl.gz") for split in ("train", "dev"))
        model = Path(scratch) / "model"
        options = "--label", "hter", "--source-lang", "de", "--target-lang", "en"
        cost = measure(*QELENS, "train", "estimator", train, "--dev", dev, *options, "-o", model)
        print(f"training: {cost.cpu_seconds / 60:.1f} CPU minutes, peak {cost.megabytes:.0f} MB")
        report(model)
