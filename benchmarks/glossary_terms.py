"""Glossary alarms on SAP's post-edits and on the MT that they correct, beside simple tests.

The glossary gives each corrected term its commonest correction. Only the segments where a post-editor made
that correction are counted. Half of the source terms, by a checksum, are for tuning.
"""

import argparse
from collections import Counter, defaultdict
from typing import NamedTuple
from zlib import crc32

import regex
import Stemmer

from benchmarks.common import read_rows
from qelens import Scorer, Term
from qelens.text.analysis import analyser_for

FIELDS = ("postedit", "translation")


class Case(NamedTuple):
    row: dict
    term: Term

    @property
    def parts(self):
        """Corrections were matched fuzzily, so some sources lack the term: `Party` for `part`."""
        half = "held out" if crc32(self.term.source.lower().encode()) % 2 else "tuning"
        has_term = regex.search(rf"(?i)\b{regex.escape(self.term.source)}(?:e?s)?\b", self.row["source"])
        return (half, "all", *(["term in the source"] if has_term else []))


def read_cases(language):
    corrections = [
        (row, Term(correction["source"], correction["postedit"]))
        for row in read_rows(f"terms/sap.en-{language}")
        for correction in row["corrections"]
    ]
    counts = defaultdict(Counter)
    for _, term in corrections:
        counts[term.source][term.target] += 1
    return [
        Case(row, term)
        for row, term in corrections
        if counts[term.source].most_common(1)[0][0] == term.target
    ]


def is_alarmed(estimate, term):
    """An alarm about a term marks this one: a word that has its letters, or another form of it."""
    key = analyser_for("en").key
    marked = [alarm.source.text for alarm in estimate.alarms if alarm.kind == "misaligned"]
    return any(term.lower() in text.lower() or f" {key(term)} " in f" {key(text)} " for text in marked)


def by_qelens(language, cases, field):
    scorer = Scorer("en", language, glossary=list(dict.fromkeys(case.term for case in cases)), fast=True)
    estimates = scorer.score_all((case.row["source"], case.row[field]) for case in cases)
    return [is_alarmed(estimate, case.term.source) for estimate, case in zip(estimates, cases, strict=True)]


def by_qelens_alone(language, cases, field):
    """As the simple tests are: given only the case's term, and asked only about terms."""
    scorers = {term: Scorer("en", language, glossary=[term], fast=True) for term in {c.term for c in cases}}
    estimates = (scorers[case.term].score(case.row["source"], case.row[field]) for case in cases)
    return [any(alarm.kind == "misaligned" for alarm in estimate.alarms) for estimate in estimates]


def stems(language, text):
    return " ".join(Stemmer.Stemmer(language).stemWords(regex.findall(r"\w+", text.lower())))


def by_each_stem(language, cases, field):
    """Each of the term's stems is somewhere in the text or in its stems."""
    texts = (f"{case.row[field].lower()} {stems(language, case.row[field])}" for case in cases)
    return [
        any(stem not in text for stem in stems(language, case.term.target).split())
        for case, text in zip(cases, texts, strict=True)
    ]


def by_stems_in_a_row(language, cases, field):
    """The term's stems are the text's, word for word; or the term is a substring."""
    return [
        lacks and f" {stems(language, case.term.target)} " not in f" {stems(language, case.row[field])} "
        for case, lacks in zip(cases, by_substring(language, cases, field), strict=True)
    ]


def by_substring(language, cases, field):
    return [case.term.target.lower() not in case.row[field].lower() for case in cases]


METHODS = {
    "qelens, whole glossary": by_qelens,
    "qelens, the term alone": by_qelens_alone,
    "each Snowball stem as a substring": by_each_stem,
    "Snowball stems in a row, or a substring": by_stems_in_a_row,
    "lower-case substring": by_substring,
}


def measure(language, *, show_faults):
    cases = read_cases(language)
    for name, method in METHODS.items():
        outcomes = list(zip(cases, *(method(language, cases, field) for field in FIELDS), strict=True))
        figures = []
        for part in ("tuning", "held out", "all", "term in the source"):
            _, false, caught = zip(*(row for row in outcomes if part in row[0].parts), strict=True)
            figures.append(
                f"{part} ({len(false)}) {sum(false) / len(false):.1%} / {sum(caught) / len(caught):.1%}"
            )
        print(f"en-{language}, {name}; false alarms / caught:", "; ".join(figures))
        for case, false, caught in outcomes if show_faults and method is by_qelens else ():
            if "tuning" in case.parts and (false or not caught):
                label, field = ("false alarm", "postedit") if false else ("missed", "translation")
                print(
                    f"  {label}: {case.term.source} = {case.term.target}",
                    case.row["source"],
                    case.row[field],
                    sep=" | ",
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", action="store_true", help="list qelens's faults in the tuning half")
    arguments = parser.parse_args()
    for code in ("de", "fr", "ru"):
        measure(code, show_faults=arguments.faults)
