"""The public human judgements that the shipped estimator is trained on, all on one scale.

Only training splits under CC0 or Apache-2.0 are named here. The sample sizes suit two cores.
"""

import gzip
import json
import math
import random
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from qelens.evaluation.word_labels import locate_tokens
from qelens.records import Languages
from qelens.training.estimator.rows import Offsets, Row

# For each set, how many rows the estimator learns from, and how many the second reader's head draws on.
_SIZES = {
    "mlqe-pe/en-zh.train": (7000, 7000),
    "mlqe-pe/et-en.train": (7000, 2500),
    "mlqe-pe/ro-en.train": (7000, 2500),
    "mlqe-pe/ru-en.train": (4000, 2500),
    "mlqe-pe/en-de.train": (3500, 3000),
    "mlqe-pe/ne-en.train": (1500, 400),
    "mlqe-pe/si-en.train": (1500, 400),
    "critical/en-de.train": (7000, 4500),
    "critical/en-zh.train": (5000, 3000),
    "critical/en-cs.train": (2000, 3300),
    "critical/en-ja.train": (1500, 2100),
    "mqm/news2020.zh-en": (7000, 4500),
    "mqm/news2020.en-de": (7000, 5000),
    "mqm/ted.zh-en": (2500, 2000),
    "mqm/ted.en-de": (2500, 3000),
    "bio-mqm/zh-en.dev": (1200, 600),
    "bio-mqm/en-zh.dev": (1000, 1000),
    "bio-mqm/en-de.dev": (800, 400),
    "bio-mqm/de-en.dev": (1000, 500),
}
ESTIMATOR_SIZES, HEAD_SIZES = ({name: sizes[at] for name, sizes in _SIZES.items()} for at in (0, 1))
_Record = dict[str, Any]


def public_rows(folder: Path, sizes: Mapping[str, int]) -> Iterator[Row]:
    """A sample of each named set. `folder` is the benchmark data that docs/benchmarks.md describes."""
    for name, count in sizes.items():
        records, languages = _read(folder, name), _languages(name)
        if name.startswith("mlqe-pe"):
            yield from _mlqe_rows(records[:count], languages)
        elif name.startswith("critical"):
            # Critical errors are rare, so the sample favours them.
            critical = [record for record in records if record["critical"]][: count // 3]
            others = [record for record in records if not record["critical"]][: count - len(critical)]
            yield from (_critical_row(record, languages) for record in critical + others)
        else:
            distinct = {(record["source"], record["translation"]): record for record in records}
            yield from (_mqm_row(record, languages) for record in list(distinct.values())[:count])


def _mlqe_rows(records: list[_Record], languages: Languages) -> Iterator[Row]:
    # Standardised scores even out the raters; the fitted line takes them back to the raw scale.
    line = np.polyfit([record["da_z"] for record in records], [record["da"] / 100 for record in records], 1)
    for record in records:
        tokens = locate_tokens(record["translation"], record["translation_tokens"].split())
        complete = record["da"] >= 80 and record["hter"] <= 0.25
        yield Row(
            source=record["source"],
            translation=record["translation"],
            languages=languages,
            quality=float(np.clip(np.polyval(line, record["da_z"]), 0, 1)),
            effort=min(record["hter"], 1.0),
            edited=[tokens[index] for index in record["bad_tokens"] if index < len(tokens)],
            omitted=[] if complete else None,
            added=[] if complete else None,
        )


def _critical_row(record: _Record, languages: Languages) -> Row:
    translation = record["translation"]
    if languages[1] in ("ja", "zh"):
        translation = re.sub(r"(?<=[^ -~]) | (?=[^ -~])", "", translation)
    return Row(
        source=record["source"], translation=translation, languages=languages, critical=record["critical"]
    )


def _mqm_row(record: _Record, languages: Languages) -> Row:
    errors = [error for error in record["errors"] if error["severity"] != "neutral"]
    # A span that cannot be placed would teach that its words are right.
    placed = all("start" in error or "Omission" in error["category"] for error in errors)
    categories = " ".join(error["category"] for error in errors)
    complete = record["mqm"] >= -1.5 and not re.search("Omission|Addition", categories)
    flawless = record["mqm"] > -0.2
    majors = [error for error in errors if error["severity"] in ("major", "critical")]
    return Row(
        source=record["source"],
        translation=record["translation"],
        languages=languages,
        # One minor error gives 0.90, one major 0.61 and one critical 0.37.
        quality=math.exp(record["mqm"] / 10),
        effort=0.0 if flawless else None,
        edited=[] if flawless else None,
        wrong=_spans(errors, "translation") if placed else None,
        major=len({error["rater"] for error in majors}) / record["raters"],
        serious=_spans(majors, "translation") if placed else None,
        raters=record["raters"],
        omitted=_spans(errors, "source", "Omission") or ([] if complete else None),
        added=_spans(errors, "translation", "Addition") or ([] if complete else None),
    )


def _spans(errors: list[_Record], side: str, category: str = "") -> list[Offsets]:
    return [(e["start"], e["end"]) for e in errors if e.get("side") == side and category in e["category"]]


def _read(folder: Path, name: str) -> list[_Record]:
    with gzip.open(folder / "quality" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        records = [json.loads(line) for line in file]
    random.Random(0).shuffle(records)
    return records


def _languages(name: str) -> Languages:
    return re.findall(r"\b([a-z]{2})-([a-z]{2})\b", name)[0]  # type: ignore[no-any-return]
