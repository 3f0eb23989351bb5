"""A default run with a cache, then a rerun with one translation in a hundred changed.

python -m benchmarks.rerun GRAPH [--size 20000] [--fast]     GRAPH is built from the en-de software memory
"""

import argparse
import tempfile
from pathlib import Path

from msgspec.structs import replace

from benchmarks.common import QELENS, measure
from benchmarks.rule_speed import even_sample, write_po
from benchmarks.rules import read_memory


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph")
    parser.add_argument("--size", type=int, default=20_000)
    parser.add_argument("--fast", action="store_true")
    arguments = parser.parse_args()
    segments = even_sample(read_memory("de"), arguments.size)
    changed = [
        segment if number % 100 else replace(segment, translation=f"Neu: {segment.translation}")
        for number, segment in enumerate(segments)
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        options = "--graph", arguments.graph, "--cache", folder / "cache", *["--fast"] * arguments.fast
        first, again = (
            measure(*QELENS, "score", write_po(folder / "de.po", job), *options, "-o", folder / "out.jsonl")
            for job in (segments, changed)
        )
    print(f"First run: {first}\nRerun: {again}")
    print(
        f"{first.seconds / again.seconds:.0f}x, and {first.cpu_seconds / again.cpu_seconds:.0f}x by CPU time"
    )


if __name__ == "__main__":
    main()
