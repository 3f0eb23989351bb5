"""Rule alarms on human translations, and changed numbers caught in DEMETR.

python -m benchmarks.rules [--alarms FILE]
"""

import argparse
from collections import Counter

from benchmarks.common import data_path, read_rows, write_rows
from qelens import Scorer
from qelens.files.jobs import ReadOptions, open_job
from qelens.records import Segment

DEMETR_LANGUAGES = {
    "chinese_simple": "zh", "czech": "cs", "french": "fr", "german": "de", "hindi": "hi",
    "italian": "it", "japanese": "ja", "polish": "pl", "russian": "ru", "spanish": "es",
}  # fmt: skip
WEIGHTS = ("serious", "minor", "cosmetic")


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
        yield f"software en-{language}, held-out half", read_memory(language)[1::2]
    for language in ("de", "fr", "ru"):
        yield (
            f"SAP en-{language}",
            from_rows(read_rows(f"terms/sap.en-{language}"), "source", "postedit", "en", language),
        )
    yield "finance zh-en", from_rows(read_rows("terms/finance.zh-en"), "zh", "en", "zh-Hant", "en")
    yield "WMT19 zh-en", from_rows(read_rows("systems/wmt19.zh-en"), "source", "reference", "zh", "en")
    for language in ("cs", "hi", "ja", "zh"):
        rows = read_rows(f"quality/esa24/en-{language}")
        sound = [row for row in rows if not row["errors"] and row["esa"] >= 90]
        yield f"WMT24 en-{language}, rated sound", from_rows(sound, "source", "translation", "en", language)


def weight_of(alarm):
    return "cosmetic" if alarm.is_cosmetic else "minor" if alarm.severity == "minor" else "serious"


def as_row(name, estimate, alarms):
    texts = {"language": estimate.target_lang, "source": estimate.source, "translation": estimate.translation}
    return {
        "set": name,
        **texts,
        "alarms": [[weight_of(each), each.detector, each.message] for each in alarms],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--alarms", help="a JSON Lines file for the alarms, to read them")
    arguments = parser.parse_args()
    scorer = Scorer(fast=True)
    alarms = []
    print("| Set | Segments | Major or critical | Minor | Cosmetic | `review` |")
    for name, segments in data_sets():
        counts = Counter()
        for estimate in scorer.score_all(segments):
            counts.update({estimate.verdict, *map(weight_of, estimate.alarms)})
            if estimate.alarms:
                alarms.append(as_row(name, estimate, estimate.alarms))
        shares = " | ".join(f"{counts[each] / len(segments):.2%}" for each in (*WEIGHTS, "review"))
        print(f"| {name} | {len(segments):,} | {shares} |", flush=True)
    if arguments.alarms:
        write_rows(arguments.alarms, alarms)


if __name__ == "__main__":
    main()
