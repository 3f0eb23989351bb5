"""Finding an unknown term's translation by elimination: the words that the rest of the source leaves over."""

import re
from collections.abc import Callable, Collection, Iterator

from qelens.graph.rows import LexiconWord
from qelens.graph.terminology import Side
from qelens.records import Span
from qelens.text.analysis import Analysis

Lexicon = Callable[[Side, str], LexiconWord | None]

_WEAKEST_LINK = 0.05
_MOST_EXTRA_WORDS = 2
# What a candidate gains for each word that is tied to the term, as new as the term, or neither; for each word
# that it is longer than the term; and for lying a whole sentence from where it should.
_TIED, _NEW, _FAMILIAR, _SURPLUS, _DISTANCE = 2.0, 1.0, -0.2, -0.5, -2.0
_UNSEEN = LexiconWord(0, 1.0)
_MOST_USES_OF_NEW_WORD = 5


def leftover_translation(
    source: Analysis, translation: Analysis, term: Span, lexicon: Lexicon
) -> Span | None:
    inside = source.words_in(term)
    if not inside:
        return None
    if copy := re.search(rf"(?<![A-Za-z0-9]){re.escape(term.text)}(?![A-Za-z0-9])", translation.text):
        return Span(*copy.span(), term.text)
    gains, anchor = _weigh_words(source, translation, inside, lexicon)
    diagonal = (inside[0] + inside[-1]) / 2 * len(translation.words) / len(source.words)
    expected = diagonal if anchor is None else (diagonal + anchor) / 2

    def merit(run: range) -> float:
        distance = abs((run[0] + run[-1]) / 2 - expected) / len(translation.words)
        surplus = max(len(run) - len(inside), 0)
        return sum(gains[place] for place in run) + _SURPLUS * surplus + _DISTANCE * distance

    best = max(_runs(gains, len(inside) + _MOST_EXTRA_WORDS), key=merit, default=None)
    return _whole_words(translation, best) if best else None


def _weigh_words(
    source: Analysis, translation: Analysis, inside: range, lexicon: Lexicon
) -> tuple[dict[int, float], int | None]:
    """The gain of each word that is left over, and where the term's nearest linked neighbour went."""
    partners = {
        index: (lexicon("source", word.key) or _UNSEEN).partners | {word.key: 1.0}
        for index, word in enumerate(source.words)
        if word.role == "content"
    }
    gains = {}
    anchors = []
    for place, word in enumerate(translation.words):
        if word.role != "content":
            continue
        links = ((known.get(word.key, 0), index) for index, known in partners.items())
        strength, owner = max(links, default=(0, 0))
        if strength < _WEAKEST_LINK:
            is_new = (lexicon("target", word.key) or _UNSEEN).count <= _MOST_USES_OF_NEW_WORD
            gains[place] = _NEW if is_new else _FAMILIAR
        elif owner in inside:
            gains[place] = _TIED
        else:
            anchors.append((min(abs(owner - inside[0]), abs(owner - inside[-1])), place))
    return gains, min(anchors)[1] if anchors else None


def _runs(free: Collection[int], longest: int) -> Iterator[range]:
    for first in free:
        for stop in range(first + 1, first + longest + 1):
            if stop - 1 not in free:
                break
            yield range(first, stop)


def _whole_words(text: Analysis, run: range) -> Span:
    first, stop = run.start, run.stop
    while text.words[first].glued:
        first -= 1
    while stop < len(text.words) and text.words[stop].glued:
        stop += 1
    return text.span(first, stop)
