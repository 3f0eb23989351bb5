"""Errors caught and false alarms, with the encoder and without: planted term errors, and Bio-MQM's real ones.

Give a graph of the zh-en software memory; otherwise one is built.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.common import read_rows
from benchmarks.mined_terms import build, caught, false_alarms
from qelens import Scorer, Span
from qelens.records import ALARMS

REAL_ERRORS = ("Wrong_term", "Omission", "Addition")


def planted(name, scorer):
    shares = " / ".join(f"{caught(scorer, error):.1%}" for error in ("dropped", "swapped", "added"))
    alarmed = false_alarms(scorer)
    print(
        f"{name}: dropped / swapped / added caught {shares}; clean segments alarmed {alarmed:.1%}", flush=True
    )


def points_at(finding, error):
    span = getattr(finding, error["side"])
    return span is not None and span.overlaps(Span(error["start"], error["end"], ""))


def real_errors():
    rows = read_rows("quality/bio-mqm/zh-en.test")
    estimates = list(Scorer("zh", "en").score_all(rows))
    for name, severities in (("alarms", ALARMS), ("alarms and info", {*ALARMS, "info"})):
        findings = [[f for f in estimate.findings if f.severity in severities] for estimate in estimates]
        for category in REAL_ERRORS:
            hits = [
                any(points_at(finding, error) for finding in found)
                for row, found in zip(rows, findings, strict=True)
                for error in row["errors"]
                if category in error["category"] and "start" in error
            ]
            print(f"bio-mqm, {name}: {category} {np.mean(hits):.1%} of {len(hits)}")
        flawless = [bool(found) for row, found in zip(rows, findings, strict=True) if not row["errors"]]
        print(f"bio-mqm, {name}: flawless segments {np.mean(flawless):.1%} of {len(flawless)}")


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        graph = sys.argv[1] if sys.argv[1:] else build(Path(scratch, "software.db"), fast=False)
        planted("graph, --fast", Scorer(graph=graph, fast=True))
        planted("graph and encoder", Scorer(graph=graph))
    planted("encoder alone", Scorer("zh", "en"))
    real_errors()
