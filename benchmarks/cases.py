"""Run a file of cases: inputs for --fast, each with the findings that it must have."""

import json
import sys
from pathlib import Path

from qelens import Scorer, Term


def faults(case):
    glossary = [Term(**row) for row in case["glossary"]]
    scorer = Scorer(case["source_lang"], case["target_lang"], glossary=glossary, fast=True)
    findings = scorer.score(case["source"], case["translation"]).findings
    found = [finding for finding in findings if finding.is_alarm or finding.kind == "aligned"]
    for wanted in case["findings"]:
        if not any(_is(finding, wanted) for finding in found):
            yield f"lacks {wanted}"
    for finding in found:
        if not any((wanted["kind"] == "aligned") != finding.is_alarm for wanted in case["findings"]):
            yield f"has {finding}"


def _is(finding, wanted):
    spans = {"source": finding.source, "translation": finding.translation}
    return finding.kind == wanted["kind"] and all(
        span and span.text == wanted[side] for side, span in spans.items() if side in wanted
    )


def read_cases(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


if __name__ == "__main__":
    cases = read_cases(sys.argv[1])
    wrong = {case["name"]: found for case in cases if (found := list(faults(case)))}
    for name, found in wrong.items():
        print(name, *found, sep="\n  ")
    print(f"{len(cases) - len(wrong)} of {len(cases)} cases are right")
