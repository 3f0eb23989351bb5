"""Real translations given as a neighbouring language's, and as their own.

python -m benchmarks.neighbours FOLDER ...
"""

import sys
from collections import defaultdict

from benchmarks.project_alarms import catalogues, in_half
from qelens.checks.language import check
from qelens.checks.pair import Pair
from qelens.text.analysis import analyser_for
from qelens.text.languages import base_language
from qelens.text.neighbours import NEIGHBOURS


def alarms(pairs, language):
    analysers = analyser_for("en"), analyser_for(language)
    return sum(
        bool(check(Pair(*(a.analyse(text) for a, text in zip(analysers, pair, strict=True)))))
        for pair in pairs
    )


def main():
    pairs = defaultdict(set)
    for folder in sys.argv[1:]:
        for segment in in_half(catalogues(folder), 1):
            if "Latn" not in segment.target_lang:
                pairs[base_language(segment.target_lang)].add((segment.source, segment.translation))
    sentences = {
        language: sorted(pair for pair in some if len(pair[0].split()) >= 5 and pair[0].endswith("."))
        for language, some in pairs.items()
    }
    for language, others in NEIGHBOURS.items():
        caught = (
            f"{other} {alarms(sentences[other], language) / len(sentences[other]):.0%}"
            for other in others
            if sentences.get(other)
        )
        own = pairs.get(language, ())
        print(f"| {language} | {', '.join(caught)} | {alarms(own, language)} of {len(own):,} |", flush=True)


if __name__ == "__main__":
    main()
