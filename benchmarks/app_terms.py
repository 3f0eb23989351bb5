"""Term alarms on the strings that a later release of an application added, against a graph of an earlier one.

The translations are people's, so an alarm is worth acting on where they departed from their own terms. This
prints a sample to judge. Give pairs of wheels: pip download --no-deps Django==2.2, and so on.
"""

import argparse
import random
import tempfile
import zipfile
from pathlib import Path

import polib

from benchmarks.real_terms import is_term_alarm
from qelens import Scorer, Segment
from qelens.mining.build import build_graph

LANGUAGES = (
    "ar",
    "de",
    "es",
    "fr",
    "it",
    "ja",
    "nl",
    "pl",
    "pt_BR",
    "ru",
    "sv",
    "tr",
    "uk",
    "zh_CN",
    "zh_Hans",
)
SAMPLE = 100


def strings(wheel, locale):
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if name.endswith(".po") and f"/locale/{locale}/" in name]
        catalogues = [polib.pofile(archive.read(name).decode()) for name in names]
    entries = (entry for catalogue in catalogues for entry in catalogue.translated_entries())
    return {entry.msgid: entry.msgstr or entry.msgstr_plural[0] for entry in entries}


def alarms_of(old, new, locale, fast):
    memory, language = strings(old, locale), locale.replace("_", "-")
    if not memory:
        return 0, []
    job = [pair for pair in strings(new, locale).items() if pair[0] not in memory]
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder, "terms.db")
        build_graph([Segment(*pair) for pair in memory.items()], graph, ("en", language), fast=fast)
        estimates = list(Scorer(graph=graph, fast=fast).score_all(job))
    return len(job), [(locale, e, alarm) for e in estimates for alarm in e.alarms if is_term_alarm(alarm)]


def around(text, span):
    start = max(span.start - 40, 0) if span else 0
    return " ".join(text[start : start + 110].split())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheels", nargs="+", type=Path, metavar="OLD NEW")
    parser.add_argument("--languages", nargs="+", default=LANGUAGES)
    parser.add_argument("--encoder", action="store_true", help="build and score without --fast")
    arguments = parser.parse_args()
    results = [
        alarms_of(old, new, locale, not arguments.encoder)
        for old, new in zip(arguments.wheels[::2], arguments.wheels[1::2], strict=True)
        for locale in arguments.languages
    ]
    alarms = [alarm for _, found in results for alarm in found]
    for number, (locale, estimate, alarm) in enumerate(
        random.Random(0).sample(alarms, min(SAMPLE, len(alarms))), 1
    ):
        texts = around(estimate.source, alarm.source), around(estimate.translation, alarm.translation)
        print(number, locale, alarm.message, *texts, sep=" | ")
    print(f"{len(alarms)} term alarms on {sum(size for size, _ in results):,} new strings")


if __name__ == "__main__":
    main()
