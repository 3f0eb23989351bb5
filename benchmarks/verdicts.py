"""Errors that the default verdict stops, and sound translations that it stops too.

python -m benchmarks.verdicts [--part tune] [SECTION...]

Each baseline is cut where it stops as many sound rows as qelens does. Greedy is BERTScore's F on the encoder.
"""

import argparse
from collections import Counter
from functools import cache

import numpy as np

from benchmarks import verdict_sets as sets
from benchmarks.quality import score
from qelens.models.reader_store import load_reader
from qelens.parallel import chunked
from qelens.records import SEVERITIES
from qelens.stats.agreement import auc

DAILY_KINDS = ("negation", "antonym", "name", "dropped clause", "refusal")
MOST_MARKED = 0.15


@cache
def scored(rows_of, *arguments):
    return score(rows_of(*arguments))


def where(run, test):
    return np.array([bool(test(row)) for row in run.rows])


def alarmed(run, least="minor", kind=None):
    severities = SEVERITIES[SEVERITIES.index(least) :]
    return np.array(
        [any(f.severity in severities and kind in (None, f.kind) for f in e.findings) for e in run.estimates]
    )


def reviewed(run):
    return np.array([estimate.verdict == "review" for estimate in run.estimates])


def table(title, stopped, sound, groups, baselines):
    """Higher is better in each of the `baselines`."""
    methods = {"qelens": stopped}
    for name, values in baselines.items():
        methods[name] = values < np.quantile(values[sound], stopped[sound].mean())
    print(title)
    for group, inside in {"sound": sound, **groups}.items():
        shares = "  ".join(f"{name} {found[inside].mean():.1%}" for name, found in methods.items())
        print(f"  {group} ({inside.sum()}): {shares}", flush=True)


def simple(run):
    return {name: run.scores[name] for name in ("greedy", "length")}


def demetr(part):
    run = scored(sets.demetr, part)
    groups = {name: where(run, lambda row, name=name: row["group"] == name) for name in sets.FLIPS}
    sound = where(run, lambda row: row["group"] == "sound")
    pairs = chunked(((row["source"], row["translation"]) for row in run.rows), 200)
    logits = np.array([reading.logits for chunk in pairs for reading in load_reader().read(chunk)])
    baselines = {"greedy": run.scores["greedy"], "untrained": np.logaddexp(*logits.T[:2]) - logits[:, 2]}
    table("DEMETR, a major or critical alarm", alarmed(run, "major"), sound, groups, baselines)


def daily(_):
    """Too few to split, so they are no test."""
    run = scored(sets.daily)
    groups = {
        kind: where(run, lambda row, kind=kind: row["kind"] == kind and not row["sound"])
        for kind in DAILY_KINDS
    }
    groups["all five"] = np.any(list(groups.values()), 0)
    table("Everyday cases, an alarm", alarmed(run), where(run, lambda row: row["sound"]), groups, simple(run))


def software(part):
    for language in ("de", "zh"):
        run = scored(sets.software, part, language)
        print(
            f"Human en-{language} strings ({len(run.rows)}): a major mistranslated alarm "
            f"{alarmed(run, 'major', 'mistranslated').mean():.1%}, any major alarm "
            f"{alarmed(run, 'major').mean():.1%}, review {reviewed(run).mean():.1%}"
        )


def hallucinations(part):
    run = scored(sets.hallucinations, part)
    faults = ("made-up", "partly-made-up", "omission", "repetition")
    groups = {fault: where(run, lambda row, fault=fault: fault in row["faults"]) for fault in faults}
    sound = where(run, lambda row: not row["faults"])
    table("Hallucinations, an alarm", alarmed(run), sound, groups, simple(run))
    table("Hallucinations, a major alarm", alarmed(run, "major"), sound, groups, simple(run))


def esa(part):
    run = scored(sets.esa, part)
    flawless, bad = (where(run, lambda row, name=name: row["group"] == name) for name in ("flawless", "bad"))
    groups = {"flawless over 300 characters": flawless & where(run, lambda row: len(row["source"]) > 300)}
    table("WMT24, review", reviewed(run), flawless, groups | {"bad": bad}, simple(run))
    either = flawless | bad
    print("  AUC:", *(f"{name} {auc(v[either], flawless[either]):.3f}" for name, v in run.scores.items()))
    weights, quality = np.array([row["weight"] for row in run.rows]), run.scores["qelens"]
    bands = {
        f"quality {a}-{b}": (a <= quality) & (quality < b)
        for a, b in ((85, 101), (70, 85), (50, 70), (0, 50))
    }
    for name, inside in {
        "all": quality >= 0,
        "pass": ~reviewed(run),
        "review": reviewed(run),
        **bands,
    }.items():
        shares = [np.average(group[inside], weights=weights[inside]) for group in (bad, flawless)]
        whole = weights[inside].sum() / weights.sum()
        print(f"  {name}: {whole:.0%} of all rows, {shares[0]:.1%} bad, {shares[1]:.0%} flawless")


def touches(span, row, severities):
    return any(s in severities and span.start < end and start < span.end for s, (start, end) in row["spans"])


def pointing(row, spans, chance):
    """Whether a major error is marked, and would be by chance; the characters marked, and all of them."""
    marked = {at for span in spans for at in range(span.start, span.end)}
    hits = (any(touches(span, row, ["major"]) for span in s) for s in (spans, by_chance(row, spans, chance)))
    return *hits, len(marked), max(len(row["translation"]), 1)


def by_chance(row, spans, chance):
    """The same marks, each at a random place."""
    for span in spans:
        start = chance.integers(len(row["translation"]) - len(span.text) + 1)
        yield type(span).of(row["translation"], start, start + len(span.text))


def marks(part):
    chance = np.random.default_rng(0)
    for name, run in (("WMT24", scored(sets.esa, part)), ("WMT21 news", scored(sets.news, part))):
        found, raised, right = [], Counter(), Counter()
        for row, estimate in zip(run.rows, run.estimates, strict=True):
            spans = [alarm.translation for alarm in estimate.alarms if alarm.translation]
            if row["group"] == "bad":
                found.append(pointing(row, spans, chance))
            for finding in estimate.findings:
                if finding.detector in ("estimator", "suspects") and finding.translation:
                    raised[finding.severity] += row["weight"]
                    right[finding.severity, "words"] += row["weight"] * touches(
                        finding.translation, row, SEVERITIES
                    )
                    right[finding.severity, "row"] += row["weight"] * (row["group"] != "flawless")
        ours, random, marked, lengths = np.array(found).T
        sparing = ours * (marked <= MOST_MARKED * lengths)
        print(
            f"{name}: a major error is marked in {ours.mean():.1%} of {len(found)} bad rows; by chance "
            f"{random.mean():.1%}. Marks cover {marked.sum() / lengths.sum():.1%} of their text. Counting "
            f"only rows that are {MOST_MARKED:.0%} marked at most: {sparing.mean():.1%}"
        )
        for severity, count in raised.items():
            on_words, in_row = (right[severity, level] / count for level in ("words", "row"))
            print(
                f"  {severity} ({count:.0f}): {on_words:.0%} on a rater's error, {in_row:.0%} in a flawed row"
            )
    run = scored(sets.news, part)
    flawless, bad = (where(run, lambda row, name=name: row["group"] == name) for name in ("flawless", "bad"))
    table("WMT21 news, review", reviewed(run), flawless, {"bad": bad}, simple(run))


if __name__ == "__main__":
    sections = {each.__name__: each for each in (demetr, daily, software, hallucinations, esa, marks)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", default=list(sections))
    parser.add_argument("--part", choices=sets.PARTS, default="report")
    arguments = parser.parse_args()
    for section in arguments.sections:
        sections[section](arguments.part)
