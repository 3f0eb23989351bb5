"""Table 2 of KG-IQES on CMeEE: labels, plus distant supervision, plus pre-training, plus FGM."""

import random
from collections import Counter, defaultdict

from benchmarks.common import read_rows, write_rows
from benchmarks.neural_common import make, parser
from benchmarks.recognition import report

LABELLED = 1000
DEV = 200


def glossary_rows(rows, size):
    """A sample of the distinct entities, each with its commonest type."""
    types = defaultdict(Counter)
    for row in rows:
        for entity in row["ner"]:
            types["".join(row["sentence"][unit] for unit in entity["index"])][entity["type"]] += 1
    names = random.Random(1).sample(sorted(name for name in types if len(name) > 1), size)
    return [{"source": name, "target": name, "type": types[name].most_common(1)[0][0]} for name in names]


def main():
    options = parser(__doc__)
    options.add_argument("--layers", type=int, default=6)
    options.add_argument("--epochs", type=int, default=6)
    options.add_argument("--raw", type=int, default=2000, help="sentences of raw text, up to 3000")
    options.add_argument("--terms", type=int, default=3000, help="size of the glossary")
    arguments = options.parse_args()
    work = arguments.work / f"ablation-{arguments.raw}-{arguments.terms}"
    work.mkdir(parents=True, exist_ok=True)

    rows = read_rows("entities/cmeee.train")
    random.Random(1).shuffle(rows)
    others = rows[LABELLED : LABELLED + arguments.raw]
    labelled = write_rows(work / "labelled.jsonl", rows[:LABELLED])
    dev = write_rows(work / "dev.jsonl", read_rows("entities/cmeee.dev")[:DEV])
    raw = write_rows(work / "raw.jsonl", [{"text": "".join(row["sentence"])} for row in others])
    glossary = write_rows(work / "glossary.jsonl", glossary_rows(others, arguments.terms))

    shape = ["--lang", "zh", "--layers", arguments.layers]
    command = ["train", "ner", labelled, "--dev", dev, *shape, "--epochs", arguments.epochs]
    for number, (row, extra) in enumerate(
        {
            f"{LABELLED:,} labelled sentences": [],
            "+ distant supervision": ["--text", raw, "--glossary", glossary],
            "+ in-domain pre-training": ["--encoder", work / "encoder"],
            "+ FGM": ["--fgm"],
        }.items(),
        1,
    ):
        command += extra
        minutes = make(work / "encoder", "train", "encoder", raw, *shape) if "--encoder" in extra else 0
        minutes += make(work / f"row{number}", *command)
        print(f"{row}: {report(work / f'row{number}', 'cmeee')}; {minutes:.1f} CPU minutes", flush=True)


if __name__ == "__main__":
    main()
