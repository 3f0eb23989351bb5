"""The CPU time of each command that needs no model, from a cold start, on a small and a large job.

python -m benchmarks.commands [--languages de zh ja] [--sizes 100 3000]

German and Chinese are the end of the software memories. Japanese, which has no lemmatiser, is WMT24's
paragraphs. A large job's figure is also given as a multiple of the first row's, which finds the slow step.
"""

import argparse
import json
import random
import tempfile
from collections import defaultdict
from contextlib import chdir
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.common import QELENS, cpu_seconds_of, read_rows, write_rows
from benchmarks.reading import write_tmx
from benchmarks.rule_speed import languages_option, write_po
from benchmarks.rules import from_rows, read_memory
from qelens.files.reading import NOT_XML
from qelens.parallel import chunked

SEGMENTS_IN_A_FILE = 20
# In this order, since some read what others wrote. LANGUAGES stands for the two options.
COMMANDS = {
    "score": "score job.jsonl --fast -o out.jsonl",
    "graph build": "graph build job.jsonl --fast -o terms.db --force",
    "score --graph": "score job.jsonl --fast --graph terms.db -o out.jsonl",
    "filling a cache": "score job.jsonl --fast --graph terms.db -o out.jsonl --cache cache",
    "from a cache": "score job.jsonl --fast --graph terms.db -o out.jsonl --cache cache",
    "to the terminal": "score job.jsonl --fast",
    **{
        f"to .{ending}": f"score job.jsonl --fast -o out.{ending}"
        for ending in ("csv", "xlsx", "xlf", "html", "sarif", "xml")
    },
    **{f"from .{ending}": f"score out.{ending} --fast -o o.jsonl" for ending in ("csv", "xlsx", "xlf")},
    "from .tmx": "score job.tmx --fast -o o.jsonl",
    "from .po": "score job.po --fast -o o.jsonl",
    "from a folder of JSON": "score project --fast -o o.jsonl",
    "--annotate": "score job.po --fast -o o.jsonl --annotate copies",
    "--check inconsistent": "score job.jsonl --fast -o o.jsonl --check inconsistent=minor",
    "apply": "apply edits.jsonl -o corrected",
    "compare": "compare job.jsonl other.jsonl --fast -o compared.html",
    "evaluate": "evaluate job.jsonl --label da --fast -o evaluated.html",
    "calibrate": "calibrate job.jsonl --label da --fast --max-bad 50% --dry-run",
    "graph export": "graph export terms.db -o terms.tbx",
    "graph import": "graph import imported.db terms.tbx LANGUAGES",
    "score --glossary": "score job.jsonl --fast --glossary terms.tbx -o out.jsonl",
    "graph lookup": "graph lookup terms.db file",
}


def segments_in(language):
    if language == "ja":
        return from_rows(read_rows("quality/esa24/en-ja"), "source", "translation", "en", "ja")
    return read_memory(language)


def write_inputs(segments, language):
    """Into the current folder. The labels are drawn by chance, since only the time counts."""
    chance = random.Random(0)
    rows = [
        {"source": each.source, "translation": each.translation, "source_lang": "en", "target_lang": language}
        | {"da": chance.randrange(60, 101)}
        for each in segments
    ]
    write_rows("job.jsonl", rows)
    write_rows("other.jsonl", [row | {"translation": row["translation"][:-1]} for row in rows])
    texts = [[escape(NOT_XML.sub("", row[side])) for side in ("source", "translation")] for row in rows]
    write_tmx(Path("job.tmx"), texts, language=language)
    write_po("job.po", segments, language)
    write_rows(
        "edits.jsonl",
        (
            row | {"file": "job.po", "id": n, "postedit": f"{row['translation']}!"}
            for n, row in enumerate(rows, 1)
        ),
    )
    for number, some in enumerate(chunked(rows, SEGMENTS_IN_A_FILE)):
        for tag, side in ("en", "source"), (language, "translation"):
            path = Path("project", f"part{number}", f"{tag}.json")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps({f"k{n}": row[side] for n, row in enumerate(some)}), encoding="utf-8")


def timings(segments, language):
    options = " ".join(languages_option(language))
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_inputs(segments, language)
        return {
            name: cpu_seconds_of(*QELENS, *command.replace("LANGUAGES", options).split())
            for name, command in COMMANDS.items()
        }


def print_table(time_all, description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--languages", nargs="+", default=["de", "zh", "ja"])
    parser.add_argument("--sizes", nargs=2, type=int, default=[100, 3000])
    arguments = parser.parse_args()
    cells = defaultdict(list)
    for language in arguments.languages:
        segments = segments_in(language)
        small, large = (time_all(segments[-size:], language) for size in arguments.sizes)
        first = next(iter(large.values()))
        for name in large:
            cells[name].append(f"{small[name]:.2f} / {large[name]:.2f} ({large[name] / first:.1f})")
    print(f"| Work | {' | '.join(arguments.languages)} |")
    for name, row in cells.items():
        print(f"| {name} | {' | '.join(row)} |")


if __name__ == "__main__":
    print_table(timings, __doc__)
