"""The recogniser's F1 on a labelled set. Options that are not listed here go to `qelens train ner`."""

from benchmarks.common import data_path
from benchmarks.neural_common import make, parser
from qelens.evaluation.entities import EntityTally
from qelens.files.entities import read_sentences
from qelens.files.reading import InputFile

LANGUAGE = {"resume": "zh", "weibo": "zh", "cmeee": "zh", "cadec": "en"}


def split(name, part):
    return data_path(f"entities/{name}.{part}.jsonl.gz")


def is_discontinuous(entity, sentence):
    return len(entity.index) <= entity.index[-1] - entity.index[0]


def is_nested(entity, sentence):
    """It lies inside another entity, or has one inside it."""
    units = set(entity.index)
    return any(units < set(other.index) or units > set(other.index) for other in sentence.entities)


def report(model, name):
    """Tag the test set with the exported model, and describe the result."""
    tagged = model.with_name(f"{model.name}.test.jsonl")
    make(tagged, "tag", split(name, "test"), "--ner", model)
    pairs = list(
        zip(*(read_sentences(InputFile(path)) for path in (split(name, "test"), tagged)), strict=True)
    )
    tally = EntityTally()
    for gold, found in pairs:
        tally.add(gold, found.entities)
    parts = [f"F1 {tally.f1:.2f}", f"precision {tally.precision:.2f}", f"recall {tally.recall:.2f}"]
    for kind, test in (("discontinuous", is_discontinuous), ("nested", is_nested)):
        hits = [e in found.entities for gold, found in pairs for e in gold.entities if test(e, gold)]
        if hits:
            parts.append(f"{kind} recall {100 * sum(hits) / len(hits):.1f} of {len(hits)}")
    return ", ".join(parts)


def main():
    options = parser(__doc__)
    options.add_argument("name", choices=LANGUAGE)
    arguments, extra = options.parse_known_args()
    name = arguments.name
    model = arguments.work / "".join([name, *extra]).replace("/", "-")
    command = ["train", "ner", split(name, "train"), "--dev", split(name, "dev"), "--lang", LANGUAGE[name]]
    minutes = make(model, *command, *extra)
    print(f"{name}: {report(model, name)}; trained in {minutes:.1f} CPU minutes")


if __name__ == "__main__":
    main()
