"""`qelens score --fast` with a mined graph beside pofilter, on the German software memory as one PO file.

python -m benchmarks.rule_speed [--graph G] [--every N] [--jobs N ...]
"""

import argparse
import sys
import tempfile
from pathlib import Path

import polib

from benchmarks.common import QELENS, data_path, measure
from benchmarks.rules import read_memory

LANGUAGES = ["--source-lang", "en", "--target-lang", "de"]
POFILTER = [sys.executable, "-m", "translate.filters.pofilter", "--progress=none"]


def write_po(path, segments):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Language": "de"}
    # The context keeps a repeated source from being a duplicate entry.
    catalogue.extend(
        polib.POEntry(msgctxt=str(index), msgid=segment.source, msgstr=segment.translation)
        for index, segment in enumerate(segments)
    )
    catalogue.save(str(path))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graph", help="a graph mined from this memory; without one it is built first")
    parser.add_argument("--every", type=int, default=1, help="use one segment in this many")
    parser.add_argument("--jobs", nargs="+", default=["1", "2"], help="numbers of workers to time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        graph = arguments.graph or folder / "de.db"
        if not arguments.graph:
            memory = data_path("memory/software.en-de.tsv.gz")
            measure(*QELENS, "graph", "build", memory, *LANGUAGES, "--fast", "-o", graph)
        job = folder / "de.po"
        segments = read_memory("de")[:: arguments.every]
        write_po(job, segments)
        print(f"{len(segments):,} segments")
        peer = measure(*POFILTER, job, folder / "failed.po")
        print(f"pofilter: {peer.seconds:.1f} s, {peer.megabytes:.0f} MB", flush=True)
        score = [
            *QELENS,
            "score",
            job,
            *LANGUAGES,
            "--fast",
            "--graph",
            graph,
            "-o",
            folder / "estimates.jsonl",
        ]
        for jobs in arguments.jobs:
            cost = measure(*score, "--jobs", jobs)
            ratio = peer.seconds / cost.seconds
            print(
                f"qelens --jobs {jobs}: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB, {ratio:.2f}x",
                flush=True,
            )


if __name__ == "__main__":
    main()
