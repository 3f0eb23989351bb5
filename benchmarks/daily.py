"""Run a file of pairs, of which each `sound` one must pass with no alarm and any other must raise one.

python -m benchmarks.daily FILE [--fast]
"""

import argparse
from collections import Counter

from benchmarks.cases import read_cases
from qelens import Scorer, Term


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="JSON Lines: kind, the languages, source, translation, sound, glossary")
    parser.add_argument("--fast", action="store_true")
    arguments = parser.parse_args()
    right, total = Counter(), Counter()
    for case in read_cases(arguments.file):
        glossary = [Term(**row) for row in case.get("glossary", ())] or None
        scorer = Scorer(case["source_lang"], case["target_lang"], glossary=glossary, fast=arguments.fast)
        estimate = scorer.score(case["source"], case["translation"])
        total[case["sound"]] += 1
        if case["sound"] != bool(estimate.alarms):
            right[case["sound"]] += 1
            continue
        fault = "; ".join(alarm.message for alarm in estimate.alarms) or "missed"
        print(f"{case['kind']}: {case['source']!r} as {case['translation']!r}: {fault}")
    print(
        f"{right[True]} of {total[True]} sound rows pass, and {right[False]} of {total[False]} others alarm"
    )


if __name__ == "__main__":
    main()
