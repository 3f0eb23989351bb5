"""What the benchmarks of the recogniser and the aligner share."""

import argparse
import csv
import gzip
import json
import os
import random
import subprocess
from pathlib import Path

from benchmarks.common import QELENS, data_path, write_rows
from qelens.records import Term

LANGUAGES = ["--source-lang", "zh", "--target-lang", "en"]


def parser(description):
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument(
        "--work", type=Path, required=True, help="a folder for the models; finished steps in it are reused"
    )
    return arguments


def make(output, *command):
    """Run a qelens command that writes `output`, unless it has run already. Returns its CPU minutes."""
    record = output.with_name(f"{output.name}.cost.json")
    command = [str(part) for part in (*command, "-o", output)]
    if not (output.exists() and record.exists() and json.loads(record.read_bytes())["command"] == command):
        before = os.times()
        subprocess.run([*QELENS, *command], check=True)
        after = os.times()
        seconds = after.children_user + after.children_system - before.children_user - before.children_system
        record.write_text(json.dumps({"command": command, "seconds": seconds}), encoding="utf-8")
    return json.loads(record.read_bytes())["seconds"] / 60


def memory_pairs():
    """The software memory as distinct (Chinese, English) pairs."""
    with gzip.open(memory_file(), "rt", encoding="utf-8", newline="\n") as file:
        rows = [line.rstrip("\n").split("\t") for line in file][1:]
    return list(dict.fromkeys((chinese, english) for _, english, chinese in rows))


def gold_terms():
    """The gold terms as (taught, withheld): two thirds and one third, with no translation in common."""
    with data_path("terms/software.zh-en.gold.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    random.Random(1).shuffle(rows)
    taught, withheld = (
        [Term(row["zh"], target) for row in part for target in row["en"].split("|")]
        for part in (rows[len(rows) // 3 :], rows[: len(rows) // 3])
    )
    targets = {term.target.casefold() for term in withheld}
    shared = {term.source for term in taught if term.target.casefold() in targets}
    return [term for term in taught if term.source not in shared], withheld


def write_glossary(work, terms):
    return write_rows(work / "taught.jsonl", [{"zh": term.source, "en": term.target} for term in terms])


def memory_file():
    return data_path("memory/software.en-zh.tsv.gz")
