"""Glossary alarms on SAP's post-edits and on the MT that they correct.

The glossary gives each corrected term its commonest correction. Only the segments where a post-editor made
that correction are counted.
"""

from collections import Counter, defaultdict

import regex

from benchmarks.common import read_rows
from qelens import Scorer, Term
from qelens.text.analysis import analyser_for


def commonest_corrections(rows):
    corrections = defaultdict(Counter)
    for row in rows:
        for correction in row["corrections"]:
            corrections[correction["source"]][correction["postedit"]] += 1
    return {source: counts.most_common(1)[0][0] for source, counts in corrections.items()}


def is_alarmed(estimate, source):
    key = analyser_for("en").key
    return any(
        alarm.source and f" {key(source)} " in f" {key(alarm.source.text)} " for alarm in estimate.alarms
    )


def lacks_whole_word(text, term):
    return not regex.search(rf"(?i)\b{regex.escape(term)}\b", text)


def measure(language):
    rows = read_rows(f"terms/sap.en-{language}")
    glossary = commonest_corrections(rows)
    scorer = Scorer("en", language, glossary=[Term(*pair) for pair in glossary.items()], fast=True)
    cases = [
        (row, correction["source"])
        for row in rows
        for correction in row["corrections"]
        if glossary[correction["source"]] == correction["postedit"]
    ]
    for field in ("postedit", "translation"):
        estimates = list(scorer.score_all((row["source"], row[field]) for row, _ in cases))
        alarmed = sum(
            is_alarmed(estimate, term) for estimate, (_, term) in zip(estimates, cases, strict=True)
        )
        plain = sum(lacks_whole_word(row[field], glossary[term]) for row, term in cases)
        added = sum(any(alarm.kind == "added" for alarm in estimate.alarms) for estimate in estimates)
        print(
            f"en-{language} {field}: {alarmed / len(cases):.1%} of {len(cases)} terms alarmed "
            f"(whole-word matching: {plain / len(cases):.1%}); `added` on {added / len(cases):.1%}"
        )


if __name__ == "__main__":
    for code in ("de", "fr", "ru"):
        measure(code)
