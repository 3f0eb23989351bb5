"""Real PO entries and ICU messages with their placeholders damaged at random, beside `msgfmt -c` and ICU.

python -m benchmarks.damaged_placeholders --catalogues FOLDER --messages FOLDER [--seed N] [--show]

`--catalogues` holds PO files at any depth. `--messages` holds a folder for each project, with `en.json` and
one flat JSON file for each other language. msgfmt must be on the PATH.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from copy import deepcopy
from datetime import datetime
from pathlib import Path

import polib
from icu4py.messageformat import MessageFormat

from qelens import Scorer
from qelens.files.jobs import ReadOptions, open_job
from qelens.records import Segment

LANGUAGES = "ar cs de es fa fi fr he hu it ja ko nl pl pt_BR ru sl tr uk zh_CN".split()
ICU_LANGUAGES = [language if language != "fa" else "lt" for language in LANGUAGES]
EACH_LANGUAGE = 250
PLACEHOLDER = re.compile(r"%(?:\(\w+\)|\d\$)?[-#0'I.*\d]*(?:<\w+>|[hlzjt]*[A-Za-z%])|\{[\w.:!]*\}")
C_DIRECTIVE = re.compile(r"%[-#0.*\d]*(?:<PRI|[hlzjt]*[sdiuxfc])")
ICU_PIECE = re.compile(r"\{\s*\w+\s*\}|\{\s*\w+\s*,\s*\w+\s*,?|=?\w+\s*\{|[#}]")
ICU_ARGUMENT = re.compile(r"\{\s*(\w+)\s*(?:,\s*(\w+)|\})")
WIDE = str.maketrans("%(){},#", "％（）｛｝，＃")


def damaged(text, pattern, rng):
    """One of twelve slips, at one placeholder."""
    found = list(pattern.finditer(text))
    if not found:
        return text
    match, other = rng.choice(found), rng.choice(found)
    piece = match[0]
    at = rng.randrange(len(piece))
    slips = [
        "",
        f"{piece} {piece}",
        other[0],
        piece[:at] + piece[at + 1 :],
        piece[: at + 1] + " " + piece[at + 1 :],
        piece[:at] + rng.choice("sdfuxlc$%{}()1'") + piece[at + 1 :],
        piece[:at] + piece[at:].swapcase(),
        piece[:at] + piece[at:].translate(WIDE),
        piece.replace("%", f"%{rng.randint(1, 3)}$", 1),
        piece + rng.choice(["%", " %", "{", "}"]),
        rng.choice(["'", "l'"]) + piece + rng.choice(["", "'"]),
    ]
    if other.start() > match.end() and rng.random() < 0.2:
        return (
            text[: match.start()] + other[0] + text[match.end() : other.start()] + piece + text[other.end() :]
        )
    return text[: match.start()] + rng.choice(slips) + text[match.end() :]


def until_changed(text, pattern, rng):
    return next((new for _ in range(20) if (new := damaged(text, pattern, rng)) != text), None)


def has_alarm(estimate):
    return any(alarm.kind in ("placeholder", "plural") for alarm in estimate.alarms)


def real_entries(folder):
    """By language, each with its file's Plural-Forms. Catalogues made from MO files have lost their flags."""
    entries = defaultdict(list)
    for path in sorted(folder.rglob("*.po")):
        language = next((part for part in (path.stem, *path.parts) if part in LANGUAGES), None)
        catalogue = polib.pofile(str(path)) if language else None
        if not catalogue:
            continue
        has_lost_flags = not any(
            entry.occurrences or entry.comment or set(entry.flags) - {"c-format"} for entry in catalogue
        )
        rule = catalogue.metadata.get("Plural-Forms", "")
        for entry in catalogue.translated_entries():
            if has_lost_flags and "%(" not in entry.msgid and C_DIRECTIVE.search(entry.msgid):
                entry.flags = ["c-format"]
            # msgfmt names only one of the entries that have too many forms, so none of them can be judged.
            if entry.msgstr_plural and f"nplurals={len(entry.msgstr_plural)};" not in rule:
                continue
            if any(flag.endswith("-format") and not flag.startswith("no-") for flag in entry.flags):
                entries[language].append((rule, entry))
    return entries


def judge_entries(scorer, language, rule, entries, path):
    """For each entry: whether msgfmt refuses it, and whether qelens raises an alarm."""
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Language": language,
        "Plural-Forms": rule,
    }
    for number, entry in enumerate(entries):
        entry.msgctxt = str(number)
        catalogue.append(entry)
    catalogue.save(str(path))
    lines = path.read_text(encoding="utf-8").split("\n")
    starts = [number for number, line in enumerate(lines, 1) if line.startswith("msgctxt ")]
    said = subprocess.run(["msgfmt", "-c", "-o", path.with_suffix(".mo"), path], capture_output=True).stderr
    places = re.findall(rb"(?m)^\S+\.po:(\d+): (?!warning|nplurals|\.\.\.)", said)
    refused = {sum(start <= int(line) for start in starts) - 1 for line in places}
    estimates = scorer.score_all(open_job(path, ReadOptions()))
    alarmed = {sum(start <= each.line for start in starts) - 1 for each in estimates if has_alarm(each)}
    return [(number in refused, number in alarmed) for number in range(len(entries))]


def po_results(scorer, folder, rng):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "entries.po")
        for language, entries in sorted(real_entries(folder).items()):
            rng.shuffle(entries)
            by_rule, taken = defaultdict(list), 0
            for rule, entry in entries:
                broken = deepcopy(entry)
                form = rng.choice(list(entry.msgstr_plural) or [None])
                text = until_changed(entry.msgstr_plural.get(form, entry.msgstr), PLACEHOLDER, rng)
                if not text or not text.strip():
                    continue
                if form is None:
                    broken.msgstr = text
                else:
                    broken.msgstr_plural[form] = text
                by_rule[rule] += entry, broken
                if (taken := taken + 1) == EACH_LANGUAGE:
                    break
            for rule, some in by_rule.items():
                for number, result in enumerate(judge_entries(scorer, language, rule, some, path)):
                    yield number % 2, *result, f"{language} {some[number]}"


def icu_refuses(source, translation, language):
    """ICU cannot parse it or fill it in, shows an argument's name, or never shows one of the values."""
    kinds = dict(sorted(ICU_ARGUMENT.findall(source)))

    def outputs(text, locale):
        message = MessageFormat(text, locale)
        for number in 0, 1, 2, 5, 21, 737:
            for key in {"other", *re.findall(r"(\w+)\s*\{", source)}:
                fill = {"": None, "select": key, "date": datetime(2001, 2, 3), "time": datetime(2001, 2, 3)}
                values = {name: fill.get(kind, number) for name, kind in kinds.items()}
                yield message.format(
                    {name: f"⟦{name}⟧" if value is None else value for name, value in values.items()}
                )

    try:
        shown = " ".join(outputs(translation, language))
    except (ValueError, RuntimeError):
        return True
    expected = " ".join(outputs(source, "en"))
    is_unfilled = re.search(r"\{\w+\}", shown) and not re.search(r"\{\w+\}", expected)
    return bool(is_unfilled or set(re.findall("⟦\\w+⟧", expected)) - set(re.findall("⟦\\w+⟧", shown)))


def icu_results(scorer, folder, rng):
    for language in ICU_LANGUAGES:
        tag, pairs = language.replace("_", "-"), []
        for project in sorted(folder.iterdir()):
            names = (project / f"{name}.json" for name in (tag, tag[:2], f"{tag[:2]}-Hans"))
            if path := next(filter(Path.exists, names), None):
                sources, texts = (json.loads(file.read_bytes()) for file in (project / "en.json", path))
                pairs += [(sources[key], text) for key, text in texts.items() if key in sources]
        pairs = sorted({pair for pair in pairs if re.search(r", *(plural|select\w*) *,", pair[0])})
        pairs = [pair for pair in pairs if not icu_refuses(pair[0], pair[0], "en")]
        # A language may have fewer messages than are wanted, so one can be damaged in several ways.
        chosen = [(0, *pair) for pair in rng.sample(pairs, min(len(pairs), EACH_LANGUAGE))]
        for source, text in rng.choices([pair for pair in pairs if "{" in pair[1]], k=EACH_LANGUAGE):
            chosen.append((1, source, until_changed(text, ICU_PIECE, rng) or text))
        segments = (Segment(*pair, source_lang="en", target_lang=tag) for _, *pair in chosen)
        for (is_damaged, *pair), estimate in zip(chosen, scorer.score_all(segments), strict=True):
            yield is_damaged, icu_refuses(*pair, tag), has_alarm(estimate), f"{tag} {pair}"


def report(name, results, *, show):
    counts = Counter()
    for is_damaged, is_refused, is_alarmed, text in results:
        counts[is_damaged, is_refused] += 1
        counts[is_damaged, is_refused, "alarm"] += is_alarmed
        if show and is_refused != is_alarmed and (is_refused or not is_damaged):
            print("MISSED" if is_refused else "ALARM", text)
    for is_damaged, label in (1, "damaged"), (0, "as they were"):
        cells = (
            f"{counts[is_damaged, refused, 'alarm']:,} of {counts[is_damaged, refused]:,}"
            for refused in (True, False)
        )
        print(f"| {name}, {label} | {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--catalogues", type=Path)
    parser.add_argument("--messages", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="list the misses, and alarms on undamaged texts")
    arguments = parser.parse_args()
    scorer = Scorer(fast=True)
    print("| Texts | Alarms where the oracle refuses | Alarms where it does not |")
    if arguments.catalogues:
        report(
            "PO", po_results(scorer, arguments.catalogues, random.Random(arguments.seed)), show=arguments.show
        )
    if arguments.messages:
        report(
            "ICU", icu_results(scorer, arguments.messages, random.Random(arguments.seed)), show=arguments.show
        )


if __name__ == "__main__":
    main()
