"""Rule alarms on human translations, and changed numbers caught in DEMETR.

python -m benchmarks.rules [--alarms FILE]
"""

import argparse
from collections import Counter

from benchmarks.common import data_path, read_rows, write_rows
from qelens import Scorer
from qelens.checks.rules import RULES
from qelens.files.jobs import ReadOptions, open_job
from qelens.records import Segment

DEMETR_LANGUAGES = {
    "chinese_simple": "zh", "czech": "cs", "french": "fr", "german": "de", "hindi": "hi",
    "italian": "it", "japanese": "ja", "polish": "pl", "russian": "ru", "spanish": "es",
}  # fmt: skip


def read_memory(language):
    options = ReadOptions(source_lang="en", target_lang=language)
    return list(open_job(data_path(f"memory/software.en-{language}.tsv.gz"), options))


def from_rows(rows, source, translation, source_lang, target_lang):
    return [
        Segment(row[source], row[translation], source_lang=source_lang, target_lang=target_lang)
        for row in rows
    ]


def demetr(rows, column):
    pairs = sorted({(row["source"], row[column], DEMETR_LANGUAGES[row["language"]]) for row in rows})
    return [Segment(source, text, source_lang=language, target_lang="en") for source, text, language in pairs]


def data_sets():
    rows = read_rows("contrast/demetr")
    yield "DEMETR, sound", demetr(rows, "good")
    for change in ("numbers_replaced", "repeat2", "repeat4"):
        yield f"DEMETR, {change}", demetr([row for row in rows if row["change"] == change], "bad")
    for language in ("de", "zh"):
        memory = read_memory(language)
        yield f"software en-{language}, development half", memory[::2]
        yield f"software en-{language}, held-out half", memory[1::2]
    for language in ("de", "fr", "ru"):
        yield (
            f"SAP en-{language}",
            from_rows(read_rows(f"terms/sap.en-{language}"), "source", "postedit", "en", language),
        )
    yield "finance zh-en", from_rows(read_rows("terms/finance.zh-en"), "zh", "en", "zh-Hant", "en")
    yield "WMT19 zh-en", from_rows(read_rows("systems/wmt19.zh-en"), "source", "reference", "zh", "en")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--alarms", help="a JSON Lines file for the alarms, to read them")
    arguments = parser.parse_args()
    scorer = Scorer(fast=True)
    alarms = []
    print(f"| Set | Segments | Any | {' | '.join(RULES)} |")
    for name, segments in data_sets():
        counts = Counter()
        for estimate in scorer.score_all(segments):
            if found := estimate.alarms:
                counts.update({"any", *(alarm.detector for alarm in found)})
                texts = {"source": estimate.source, "translation": estimate.translation}
                alarms.append({"set": name, **texts, "messages": [alarm.message for alarm in found]})
        shares = " | ".join(f"{counts[kind] / len(segments):.2%}" for kind in ("any", *RULES))
        print(f"| {name} | {len(segments):,} | {shares} |", flush=True)
    if arguments.alarms:
        write_rows(arguments.alarms, alarms)


if __name__ == "__main__":
    main()
