"""Agreement of the shipped estimator with human judgement, beside length alone, greedy matching and a peer.

python -m benchmarks.quality [--split dev] [--rows N] [SECTION...]
"""

import argparse
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from benchmarks.common import read_rows
from benchmarks.rules import DEMETR_LANGUAGES
from benchmarks.verdict_sets import in_pair
from qelens import Scorer
from qelens.alignment.piece_matches import unit
from qelens.evaluation.word_labels import read_word_labels, word_agreements
from qelens.models.encoder_store import load_encoder
from qelens.parallel import chunked
from qelens.records import Segment
from qelens.stats.agreement import auc, pearson, spearman
from qelens.text.markup import find_markup, mask_markup


class Scored(NamedTuple):
    rows: list
    estimates: list
    # Each way of scoring, with higher as better.
    scores: dict


def greedy_matching(source, translation):
    """BERTScore's F, on the same states that the estimator reads."""
    similarity = unit(source.states) @ unit(translation.states).T
    if not similarity.size:
        return 0.0
    recall, precision = similarity.max(1).mean(), similarity.max(0).mean()
    return 2 * recall * precision / (recall + precision)


def score(rows):
    """The rows name their languages."""
    scorer, encoder = Scorer(), load_encoder()
    estimates, greedy = [], []
    # Few enough at a time that the encoder still remembers them for greedy matching.
    for chunk in chunked(rows, 120):
        estimates += scorer.score_all(chunk)
        texts = [row[side] for row in chunk for side in ("source", "translation")]
        encodings = encoder.encode([mask_markup(text, find_markup(text)) for text in texts])
        greedy += map(greedy_matching, encodings[0::2], encodings[1::2])
    scores = {
        "qelens": [estimate.quality for estimate in estimates],
        "length": [-len(row["translation"]) for row in rows],
        "greedy": greedy,
        **{name: [row[name] for row in rows] for name in rows[0] if name.startswith("peer_comet")},
    }
    return Scored(rows, estimates, {name: np.array(values) for name, values in scores.items()})


@cache
def scored(name, pair, most):
    rows = read_rows(f"quality/{name}")
    return score(in_pair(rows[:: -(-len(rows) // most)], pair))


def report(title, run, measure, gold):
    figures = "  ".join(f"{name} {measure(values, gold):.3f}" for name, values in run.scores.items())
    print(f"{title} ({len(gold)} rows): {figures}", flush=True)


def report_words(run, pair):
    segments = [Segment(row["source"], row["translation"], fields=row) for row in run.rows]
    labels = read_word_labels(segments, [pair.split("-")[1]] * len(segments))
    for agreement in word_agreements(labels, run.estimates):
        spans = f", span F1 {agreement.spans.f1:.3f}" if agreement.spans else ""
        print(f"  {agreement.findings}: word MCC {agreement.mcc:.3f}{spans}")


def mlqe(split, most):
    for pair in ("en-zh", "et-en", "ro-en"):
        run = scored(f"mlqe-pe/{pair}.{split}", pair, most)
        report(f"mlqe-pe {pair} Pearson", run, pearson, [row["da_z"] for row in run.rows])
        efforts = [estimate.effort for estimate in run.estimates]
        print(f"  effort against HTER: Pearson {pearson(efforts, [row['hter'] for row in run.rows]):.3f}")
        report_words(run, pair)


def wmt22(split, most):
    for pair in ("zh-en", "en-de", "en-ru"):
        run = scored(f"wmt22/{pair}.{split}", pair, most)
        report(f"wmt22 {pair} Spearman", run, spearman, [row["mqm_z"] for row in run.rows])


def critical(split, most):
    for pair in ("en-de", "en-zh"):
        run = scored(f"critical/{pair}.{split}", pair, most)
        report(f"critical {pair} AUC", run, auc, [not row["critical"] for row in run.rows])


def demetr(_, most):
    """A tie counts as a failure."""
    rows = read_rows("contrast/demetr")
    wins = defaultdict(lambda: defaultdict(list))
    for language, tag in DEMETR_LANGUAGES.items():
        own = sorted((row for row in rows if row["language"] == language), key=lambda row: row["item"])[:most]
        good, bad = (
            score(in_pair([{**row, "translation": row[column]} for row in own], f"{tag}-en")).scores
            for column in ("good", "bad")
        )
        for name in good:
            for row, won in zip(own, good[name] > bad[name], strict=True):
                wins[row["change"]][name].append(won)
                wins["overall"][name].append(won)
    for change, by_name in sorted(wins.items()):
        print(f"demetr {change}: " + "  ".join(f"{name} {np.mean(won):.1%}" for name, won in by_name.items()))


def news(_, most):
    for pair in ("zh-en", "en-de"):
        run = scored(f"mqm/news2021.{pair}", pair, most)
        report(f"news2021 {pair} Spearman", run, spearman, [row["mqm"] for row in run.rows])
        report_words(run, pair)


def bands(split, most):
    """What a quality means, and what the default verdict lets through."""
    groups = {
        "news2021, a major error": (
            [scored(f"mqm/news2021.{pair}", pair, most) for pair in ("zh-en", "en-de")],
            lambda row: any(error["severity"] in ("major", "critical") for error in row["errors"]),
        ),
        "mlqe-pe, rated 50 or less": (
            [scored(f"mlqe-pe/{pair}.{split}", pair, most) for pair in ("en-zh", "et-en", "ro-en")],
            lambda row: row["da"] <= 50,
        ),
        "critical, a critical error": (
            [scored(f"critical/{pair}.{split}", pair, most) for pair in ("en-de", "en-zh")],
            lambda row: row["critical"],
        ),
    }
    for title, (runs, is_bad) in groups.items():
        bad = np.array([is_bad(row) for run in runs for row in run.rows])
        quality = np.concatenate([run.scores["qelens"] for run in runs])
        passed = np.array([estimate.verdict == "pass" for run in runs for estimate in run.estimates])
        print(
            f"{title}: {bad.mean():.0%} of rows are bad, {passed.mean():.0%} pass, "
            f"{passed[bad].mean():.0%} of bad rows pass, {bad[passed].mean():.0%} of passed rows are bad"
        )
        for low, high in ((85, 101), (75, 85), (65, 75), (55, 65), (40, 55), (0, 40)):
            inside = bad[(low <= quality) & (quality < high)]
            print(f"  quality {low}-{min(high, 100)}: {inside.sum()} of {len(inside)} bad")


if __name__ == "__main__":
    sections = {section.__name__: section for section in (mlqe, wmt22, critical, demetr, news, bands)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", default=list(sections))
    parser.add_argument("--split", default="test")
    parser.add_argument("--rows", type=int, default=1000, help="Larger sets are sampled evenly.")
    arguments = parser.parse_args()
    for section in arguments.sections:
        sections[section](arguments.split, arguments.rows)
