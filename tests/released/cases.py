"""What is done with each file that 0.1.0 stored, and what is noted of the outcome.

Each case runs in a copy of `stored/`. `record.py` runs them with 0.1.0, and the tests with today's code.
The texts are plain, and the terms that raise alarms were given by a person, so that better rules, word
keys or vetting change nothing here.
"""

import json
from pathlib import Path

import numpy as np

TERM_KINDS = ("aligned", "misaligned", "forbidden")


def rows(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def succeed(qelens, command):
    run = qelens(*command.split())
    assert run.returncode == 0, run.stderr


def score(qelens, arguments):
    succeed(qelens, f"score {arguments} -o out.jsonl")
    return rows("out.jsonl")


def alarms(estimate):
    found = [(finding["kind"], finding["severity"]) for finding in estimate["findings"]]
    return sorted(f"{severity} {kind}" for kind, severity in found if severity not in ("none", "info"))


def graph(qelens):
    succeed(qelens, "graph export terms.db -o terms.jsonl")
    estimates = score(qelens, "terms-job.tsv --graph terms.db --fast")
    return {
        "terms": sorted(f"{row['source']} = {row['target']}: {row['status']}" for row in rows("terms.jsonl")),
        "findings": [
            [f"{f['kind']} {f['source']['text']}" for f in estimate["findings"] if f["kind"] in TERM_KINDS]
            for estimate in estimates
        ],
    }


def baseline(qelens):
    options = "--glossary glossary.csv --fast --baseline baseline.jsonl"
    gates = [qelens(*f"score {job} {options} --fail-on minor".split()) for job in ("old.tsv", "new.tsv")]
    return {
        "statuses": [gate.returncode for gate in gates],
        "alarms": [alarms(estimate) for estimate in score(qelens, f"new.tsv {options}")],
    }


def settings(qelens):
    estimates = score(qelens, "new.tsv --glossary glossary.csv --fast --config settings/qelens.toml")
    return [[alarms(estimate), estimate["term_score"], estimate["verdict"]] for estimate in estimates]


def calibrated_threshold(qelens):
    estimates = score(qelens, "animals.tsv --model features --fast --config calibrated/qelens.toml")
    return [estimate["verdict"] for estimate in estimates]


def features_model(qelens):
    return [estimate["effort"] for estimate in score(qelens, "animals.tsv --model features --fast")]


def estimator_model(qelens):
    return [estimate["effort"] for estimate in score(qelens, "animals.tsv --model estimator")]


def recogniser(qelens):
    succeed(qelens, "tag sentences.txt --ner ner -o out.jsonl")
    return [row["ner"] for row in rows("out.jsonl")]


def aligner(qelens):
    succeed(qelens, "graph build network.tsv --ner ner --aligner aligner --fast -o network.db")
    succeed(qelens, "graph export network.db -o terms.jsonl")
    return sorted(f"{row['source']} = {row['target']}" for row in rows("terms.jsonl"))


def domain_encoder(qelens):
    """A recogniser takes over its encoder's word embeddings."""
    succeed(qelens, "train ner tags.conll --lang zh --encoder domain-encoder --epochs 1 -o new-ner")
    return [round(value, 4) for value in np.load("new-ner/embeddings.npy").sum(0, float).tolist()]


CASES = [
    *(graph, baseline, settings, calibrated_threshold),
    *(features_model, estimator_model, recogniser, aligner, domain_encoder),
]


def commands(app):
    """Each command with its options."""

    def walk(name, command):
        names = (name for option in command.params for name in [*option.opts, *option.secondary_opts])
        yield name, sorted(name for name in names if name.startswith("-"))
        for word, inner in getattr(command, "commands", {}).items():
            yield from walk(f"{name} {word}", inner)

    return dict(walk("qelens", app))
