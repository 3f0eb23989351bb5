"""Where a text may divide into sentences, by ICU's rules, and which of its words a reader of it sees."""

import re
from bisect import bisect_left
from itertools import accumulate, pairwise

from icu4py.breakers import SentenceBreaker

from qelens.text.markup import opens_icu_message
from qelens.text.words import Analysis

# Thai and Lao end a sentence with a space, and nothing else.
_SPACE_AS_A_STOP = re.compile("(?<=[\u0e00-\u0eff]) +(?=[\u0e00-\u0eff])")
# A lone line break may only wrap a line. Half a surrogate pair is no text to ICU.
_NOT_FOR_ICU = re.compile("\r|(?<![\n])\n(?![\r\n])|[\ud800-\udfff]")


def sentences(text: Analysis) -> list[range]:
    """The positions of each one's words. An abbreviation's full stop may end one too."""
    parts = SentenceBreaker(_NOT_FOR_ICU.sub(" ", text.masked), "en")
    stops = [*accumulate(map(len, parts)), *(match.end() for match in _SPACE_AS_A_STOP.finditer(text.masked))]
    cuts = sorted({0, len(text.words), *(bisect_left(text.starts, stop) for stop in stops)})
    return [range(first, stop) for first, stop in pairwise(cuts)]


def general_form(text: Analysis) -> Analysis:
    """With only the `other` branch of each ICU plural or select, since languages differ in the rest."""
    hidden: list[tuple[int, int]] = []
    # For each brace that is open, where the text to hide starts.
    starts: list[int | None] = []
    for start, end, kind in text.markup:
        sign = text.text[start:end]
        if kind == "variable" and opens_icu_message(sign):
            hidden.append((start, end))
            starts.append(None)
        elif kind == "syntax" and starts and sign.endswith("{"):
            starts.append(None if sign[:-1].rstrip().endswith("other") else start)
        elif kind == "syntax" and starts and sign == "}" and (first := starts.pop()) is not None:
            hidden.append((first, end))
    if not hidden:
        return text
    shown = list(text.masked)
    for start, end in hidden:
        shown[start:end] = " " * (end - start)
    kept = [at for at, end in enumerate(text.ends) if shown[end - 1] != " "]
    return text.with_words("".join(shown), [text.words[at] for at in kept], [text.starts[at] for at in kept])
