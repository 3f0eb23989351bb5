"""Fixed samples of the sets that verdicts are judged on. Each has a part to tune on and a part to report."""

import json
import random

from benchmarks.common import data_path, read_rows
from benchmarks.rules import DEMETR_LANGUAGES, read_memory
from qelens.records import digest

PARTS = ("tune", "report")
FLIPS = ("negation", "antonym", "ne_replaced")


def part_of(key):
    return PARTS[int(digest(str(key)), 16) % 2]


def sample(rows, most):
    return random.Random(0).sample(rows, len(rows))[:most]


def in_pair(rows, pair):
    source_lang, target_lang = pair.split("-")
    return [{**row, "source_lang": source_lang, "target_lang": target_lang} for row in rows]


def demetr(part):
    """Each sound translation once, and its flipped copies."""
    rows = {}
    for row in read_rows("contrast/demetr"):
        if part_of((row["language"], row["item"])) == part and row["change"] in FLIPS:
            for group, text in (("sound", row["good"]), (row["change"], row["bad"])):
                pair = f"{DEMETR_LANGUAGES[row['language']]}-en"
                own = {"source": row["source"], "translation": text, "group": group}
                rows[row["source"], text] = in_pair([own], pair)[0]
    return list(rows.values())


def daily():
    with data_path("../cases/daily.jsonl").open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def software(part, language):
    rows = [{"source": s.source, "translation": s.translation} for s in read_memory(language)[::20]]
    return in_pair(sample([row for row in rows if part_of(row["source"]) == part], 1000), f"en-{language}")


def hallucinations(part):
    rows = read_rows("quality/hallucinations.de-en")
    return in_pair([row for row in rows if part_of(row["source"]) == part], "de-en")


def esa(part):
    """Each row has its `group`, and the number of the part's rows that it stands for as its `weight`."""
    groups = {"flawless": [], "bad": [], "between": []}
    for pair in ("en-cs", "en-hi", "en-ja", "en-zh"):
        for row in in_pair(read_rows(f"quality/esa24/{pair}"), pair):
            spans = [(error["severity"], error["span"]) for error in row["errors"] if error["span"]]
            is_bad = row["esa"] <= 70 and any(error["severity"] == "major" for error in row["errors"])
            group = "bad" if is_bad else "flawless" if row["esa"] >= 90 and not row["errors"] else "between"
            if part_of(row["doc"]) == part:
                groups[group].append({**row, "group": group, "spans": spans})
    most = {"flawless": 500, "bad": 500, "between": 150}
    return [
        {**row, "weight": max(1, len(rows) / most[group])}
        for group, rows in groups.items()
        for row in sample(rows, most[group])
    ]


def news(part):
    """WMT21 MQM. A row with a major error is bad."""
    rows = []
    for pair in ("zh-en", "en-de"):
        of_part = [row for row in read_rows(f"quality/mqm/news2021.{pair}") if part_of(row["doc"]) == part]
        for row in in_pair(sample(of_part, 400), pair):
            errors = [error for error in row["errors"] if error["severity"] != "neutral"]
            spans = [
                (e["severity"], (e["start"], e["end"])) for e in errors if e.get("side") == "translation"
            ]
            is_bad = any(error["severity"] == "major" for error in errors)
            group = "bad" if is_bad else "between" if errors else "flawless"
            rows.append({**row, "group": group, "spans": spans, "weight": 1})
    return rows
