"""`qelens score --fast` beside pofilter, on an even sample of a software memory as one PO file.

python -m benchmarks.rule_speed [--languages de zh] [--sizes 1000 100000] [--graphs FOLDER]
"""

import argparse
import compileall
import sys
import tempfile
from pathlib import Path
from statistics import median

import polib

import qelens
from benchmarks.common import QELENS, cpu_seconds_of, data_path
from benchmarks.rules import read_memory

POFILTER = [sys.executable, "-m", "translate.filters.pofilter", "--progress=none"]
FEW_SEGMENTS = 10_000


def languages_option(language):
    return ["--source-lang", "en", "--target-lang", language]


def even_sample(segments, size):
    return [segments[n * len(segments) // size] for n in range(size)]


def write_po(path, segments, language="de"):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Language": language}
    # The context keeps a repeated source from being a duplicate entry.
    catalogue.extend(
        polib.POEntry(msgctxt=str(index), msgid=segment.source, msgstr=segment.translation)
        for index, segment in enumerate(segments)
    )
    catalogue.save(str(path))
    return path


def compare(job, graph, repeats):
    score = [*QELENS, "score", job, "--fast", "--jobs", 1, "-o", job.with_suffix(".jsonl")]
    commands = [[*POFILTER, job, job.with_name("failed.po")], [*score, "--graph", graph], score]
    rounds = [[cpu_seconds_of(*command) for command in commands] for _ in range(repeats)]
    peer, *ours = map(median, zip(*rounds, strict=True))
    return " | ".join([f"{peer:.2f}", *(f"{seconds:.2f} ({peer / seconds:.2f}x)" for seconds in ours)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--languages", nargs="+", default=["de", "zh"])
    parser.add_argument("--sizes", nargs="+", type=int, default=[1000, 100_000])
    parser.add_argument("--graphs", type=Path, help="has de.db and zh.db, or gets them")
    arguments = parser.parse_args()
    # pip did this for pofilter. A checkout has no compiled files where PYTHONDONTWRITEBYTECODE is set.
    compileall.compile_dir(qelens.__path__[0], quiet=1)
    print("| Pair | Segments | pofilter | With the graph | Rules alone |")
    with tempfile.TemporaryDirectory() as folder:
        for language in arguments.languages:
            graph = Path(arguments.graphs or folder, f"{language}.db")
            if not graph.exists():
                memory = data_path(f"memory/software.en-{language}.tsv.gz")
                cpu_seconds_of(
                    *QELENS, "graph", "build", memory, *languages_option(language), "--fast", "-o", graph
                )
            segments = read_memory(language)
            for size in arguments.sizes:
                job = write_po(Path(folder, "job.po"), even_sample(segments, size), language)
                cells = compare(job, graph, 21 if size <= FEW_SEGMENTS else 3)
                print(f"| en-{language} | {size:,} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
