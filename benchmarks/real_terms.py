"""The term errors that four real MT systems made, against a graph from earlier years of the same report.

A listed term is checked if the memory has it in three segments or more, with a listed translation in 80% of
them, and the human translation has one too. It is an error where a system has none. The longest term counts,
case and plurals are ignored, and each term weighs the same. A hash of each term puts it in the half that
was read while tuning or in the half that is only reported.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from functools import cache
from itertools import chain
from math import sqrt
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from zlib import crc32

from benchmarks.common import QELENS, read_rows, write_rows
from benchmarks.neural_common import make
from qelens import Scorer, Span

SYSTEMS = ("CommandA_MT", "Erlendur", "MeGuMa", "organizers_MADLAD")
LANGUAGES = "--source-lang", "zh-Hant", "--target-lang", "en"
HAN_RUN = re.compile(r"[\u4e00-\u9fff]{2,}")


class Case(NamedTuple):
    term: Span
    source: str
    translation: str
    is_error: bool
    system: str


@cache
def words(text):
    """Lower case and singular, between spaces, so that `in` finds whole words."""
    singular = (re.sub(r"(?<=..)(ies|y|es|e|s)$", "", word) for word in re.findall(r"\w+", text.lower()))
    return f" {' '.join(singular)} "


def has_any(text, translations):
    return any(words(translation) in words(text) for translation in translations)


def settled_terms(memory):
    settled = {}
    for term in read_rows("terms/finance.terms-2022"):
        uses = [has_any(row["en"], term["en"]) for row in memory if term["zh"] in row["zh"]]
        if len(uses) >= 3 and mean(uses) >= 0.8:
            settled[term["zh"]] = term["en"]
    return settled


def cases_of(rows, terms):
    longest = re.compile("|".join(map(re.escape, sorted(terms, key=len, reverse=True))))
    for row in rows:
        for match in longest.finditer(row["zh"]):
            if has_any(row["en"], terms[match[0]]):
                for system in SYSTEMS:
                    output = row["systems"][f"{system}.noterm"]
                    is_error = not has_any(output, terms[match[0]])
                    yield Case(Span(*match.span(), match[0]), row["zh"], output, is_error, system)


def is_tuning(term):
    return crc32(term.encode()) % 2 == 0


def dice_rule(memory, least_reliability):
    """The strongest simple rule known: each run of characters has its best phrase by Dice, and no vetting."""

    def runs(units, longest):
        for size in range(longest, 0, -1):
            yield from ((first, units[first : first + size]) for first in range(len(units) - size + 1))

    def terms_in(text):
        return [(first, run) for first, run in runs(text, 12) if HAN_RUN.fullmatch(run)]

    phrases = [{run for _, run in runs(tuple(words(row["en"]).split()), 5)} for row in memory]
    phrase_counts = Counter(phrase for found in phrases for phrase in found)
    phrases = [[phrase for phrase in found if phrase_counts[phrase] > 2] for found in phrases]
    rows_of = defaultdict(set)
    for number, row in enumerate(memory):
        for _, term in terms_in(row["zh"]):
            rows_of[term].add(number)

    @cache
    def translation_of(rows):
        size = len(rows)
        together = Counter(chain.from_iterable(phrases[number] for number in rows))
        best = max(together, key=lambda run: (together[run] / (size + phrase_counts[run]), -len(run), run))
        share = together[best] / size
        # The lower end of Wilson's interval, one standard error wide.
        bound = (share + 0.5 / size - sqrt(share * (1 - share) / size + 0.25 / size**2)) / (1 + 1 / size)
        return f" {' '.join(best)} " if bound >= least_reliability else None

    def missing(source, translation):
        """The longest terms that do not overlap."""
        taken = set()
        for first, term in terms_in(source):
            place = range(first, first + len(term))
            if len(rows_of[term]) >= 3 and taken.isdisjoint(place):
                wanted = translation_of(frozenset(rows_of[term]))
                taken.update(place if wanted else ())
                if wanted and wanted not in words(translation):
                    yield Span(place.start, place.stop, term)

    return lambda pairs: (list(missing(*pair)) for pair in pairs)


def qelens_rule(graph, fast):
    """Every alarm about a term counts against it. Only those that mark the source can catch an error."""
    scorer = Scorer(graph=graph, fast=fast)

    def alarms(pairs):
        for estimate in scorer.score_all(pairs):
            yield [alarm.source for alarm in estimate.alarms if is_term_alarm(alarm)]

    return alarms


def is_term_alarm(alarm):
    return alarm.detector == "terms"


def alarmed_share(cases, spans):
    """The mean over terms of the share of their cases that an alarm overlaps."""
    by_term = defaultdict(list)
    for case in cases:
        marked = spans[case.source, case.translation]
        by_term[case.term.text].append(any(span and span.overlaps(case.term) for span in marked))
    return mean(map(mean, by_term.values()))


def report(name, alarms, rows, terms):
    cases = list(cases_of(rows, terms))
    human = [(row["zh"], row["en"]) for row in rows]
    pairs = list(dict.fromkeys([*human, *((case.source, case.translation) for case in cases)]))
    spans = dict(zip(pairs, alarms(pairs), strict=True))
    errors = [case for case in cases if case.is_error]
    by_system = " / ".join(
        f"{alarmed_share([c for c in errors if c.system == s], spans):.0%}" for s in SYSTEMS
    )
    tuning, reported = (
        alarmed_share([case for case in errors if is_tuning(case.term.text) == half], spans)
        for half in (True, False)
    )
    human_alarmed = mean(bool(spans[pair]) for pair in human)
    correct_alarmed = alarmed_share([case for case in cases if not case.is_error], spans)
    print(
        f"{name}: caught {alarmed_share(errors, spans):.1%} (tuning half {tuning:.1%}, other half "
        f"{reported:.1%}; by system {by_system}); human paragraphs alarmed {human_alarmed:.1%}; "
        f"correct terms alarmed {correct_alarmed:.1%}"
    )


def write_memory(folder, memory):
    return write_rows(Path(folder, "memory.jsonl"), ({"zh": row["zh"], "en": row["en"]} for row in memory))


def build(folder, name, memory, *options):
    graph = Path(folder, f"{name}.db")
    command = ["graph", "build", write_memory(folder, memory), "-o", graph, *LANGUAGES, *options]
    subprocess.run([*QELENS, *command], check=True)
    return graph


def neural_graphs(work, memory):
    """The two models learn from the statistical graph alone, so they see nothing of the term list."""
    work.mkdir(parents=True, exist_ok=True)
    rows, ner, aligner = write_memory(work, memory), work / "ner", work / "aligner"
    command = "graph", "build", rows, *LANGUAGES, "--fast"
    examples = "--graph", work / "counted.db", "--per-term", 1
    steps = {
        work / "counted.db": command,
        ner: ("train", "ner", "--text", rows, *examples, "--lang", "zh-Hant"),
        aligner: ("train", "aligner", rows, *examples, *LANGUAGES),
        work / "ner.db": (*command, "--ner", ner),
        work / "ner-aligner.db": (*command, "--ner", ner, "--aligner", aligner),
    }
    for output, step in steps.items():
        print(f"{output.name}: {make(output, *step):.1f} CPU minutes", flush=True)
        if output.suffix == ".db":
            yield output


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--year",
        type=int,
        choices=(2022, 2024),
        default=2022,
        help="of the MT output; the terms are always 2022's",
    )
    parser.add_argument("--encoder", action="store_true", help="also build and score without --fast")
    parser.add_argument(
        "--neural",
        type=Path,
        metavar="FOLDER",
        help="judge --ner and --aligner instead; finished steps are kept there",
    )
    arguments = parser.parse_args()
    rows = read_rows("terms/finance.zh-en")
    memory = [row for row in rows if row["year"] < arguments.year]
    job, terms = [row for row in rows if row["year"] == arguments.year], settled_terms(memory)
    errors = [case for case in cases_of(job, terms) if case.is_error]
    print(f"{len(errors):,} errors in {len({case.term.text for case in errors})} of {len(terms)} terms")
    if arguments.neural:
        for graph in neural_graphs(arguments.neural, memory):
            report(graph.name, qelens_rule(graph, fast=True), job, terms)
        return
    with tempfile.TemporaryDirectory() as folder:
        paper = build(folder, "paper", memory, "--fast", "--false-alarm-rate", "1")
        rules = {
            "qelens --fast": qelens_rule(build(folder, "fast", memory, "--fast"), fast=True),
            "the rule of KG-IQES": qelens_rule(paper, fast=True),
            "Dice at 0.90": dice_rule(memory, 0.90),
            "Dice at 0.85": dice_rule(memory, 0.85),
        }
        if arguments.encoder:
            rules["qelens"] = qelens_rule(build(folder, "default", memory), fast=False)
        for name, alarms in rules.items():
            report(name, alarms, job, terms)


if __name__ == "__main__":
    main()
