"""Alarms on every locale of real projects, and a sample of the major and critical ones to label.

python -m benchmarks.project_alarms FOLDER ... [--sample FILE] [--half N]
"""

import argparse
import random
import zlib
from collections import Counter
from pathlib import Path

from benchmarks.common import write_rows
from benchmarks.rules import WEIGHTS, as_row, weight_of
from qelens import QelensError, Scorer
from qelens.files.jobs import ReadOptions, open_job


def catalogues(folder):
    for path in sorted(Path(folder).rglob("*.po")):
        try:
            segments = list(open_job(path, ReadOptions(source_lang="en")))
        except QelensError:
            # Most are catalogues with no translation in them.
            continue
        yield from (segment for segment in segments if segment.target_lang and segment.state != "fuzzy")


def in_half(segments, half):
    """By source, so that no text is in both halves in any language."""
    return (segment for segment in segments if zlib.crc32(segment.source.encode()) % 2 == half)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--sample", help="a JSON Lines file for 200 alarms")
    parser.add_argument("--half", type=int, default=1, help="of the sources: 0 was tuned on, 1 is held out")
    arguments = parser.parse_args()
    serious = []
    print("| Project | Languages | Segments | Major or critical | Minor | Cosmetic | `review` |")
    for folder in arguments.folders:
        counts, languages = Counter(), set()
        for estimate in Scorer(fast=True).score_all(in_half(catalogues(folder), arguments.half)):
            languages.add(estimate.target_lang)
            alarms = estimate.alarms
            serious += (
                as_row(folder, estimate, [alarm]) for alarm in alarms if weight_of(alarm) == "serious"
            )
            counts.update({"all", estimate.verdict, *map(weight_of, alarms)})
        shares = (f"{counts[name] / counts['all']:.2%}" for name in (*WEIGHTS, "review"))
        print(
            f"| {Path(folder).name} | {len(languages)} | {counts['all']:,} | {' | '.join(shares)} |",
            flush=True,
        )
    print(f"{len(serious):,} major and critical alarms")
    if arguments.sample:
        write_rows(arguments.sample, random.Random(0).sample(serious, min(200, len(serious))))


if __name__ == "__main__":
    main()
