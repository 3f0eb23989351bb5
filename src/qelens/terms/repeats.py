"""A term that the source repeats more often than the translation does: a pronoun, an ellipsis or an error.

Nothing links the two texts' other words, so a word counts as the term's substitute only where the translation
has a noun to spare, and it stands about where the term does.
"""

from collections.abc import Sequence

from qelens.checks.pair import Pair
from qelens.graph.matcher import Match
from qelens.graph.renderings import Place
from qelens.text.languages import base_language
from qelens.text.words import Analysis, Word

_ARTICLES = {
    language: frozenset(words.split())
    for language, words in {
        "de": "der die das den dem des ein eine einen einem einer eines am im vom zum zur beim",
        "en": "the a an",
        "es": "el la los las un una unos unas al del",
        "fr": "le la les l un une des du au aux",
        "it": "il lo la i gli le l un uno una del dello della dei degli delle dell al alla nel nella",
        "nl": "de het een",
        "pt": "o a os as um uma do da dos das no na nos nas ao",
    }.items()
}
# Beside more content words than this, one word more or less says nothing. Articles make the count surer.
_MOST_OTHER_WORDS = 3
_MOST_OTHER_WORDS_WITH_ARTICLES = 14
# How far a substitute may stand from the term, as a share of the text.
_FURTHEST = 0.3


def substitutes(
    pair: Pair, occurrences: Sequence[Match], places: Sequence[Place], taken: set[int]
) -> dict[int, Place]:
    """For the occurrences that another word translates, by their number: that word's place.

    `places` are the term's renderings, in order. `taken` are the words that render any of the pair's terms.
    """
    source, translation = pair.source, pair.translation
    spans = [(match.first, match.stop) for match in occurrences]
    others = _count_content(source, spans)
    if others > _MOST_OTHER_WORDS_WITH_ARTICLES:
        return {}
    spare = _count_content(translation, places) - others
    nouns = [place for place in _nouns(translation) if taken.isdisjoint(range(*place))]
    left_over = dict(enumerate(spans))
    for place in places:
        del left_over[min(left_over, key=lambda number: _distance(pair, spans[number], place))]
    found: dict[int, Place] = {}
    for number, span in left_over.items():
        near = [place for place in nouns if _distance(pair, span, place) <= _FURTHEST]
        if _follows_article(source, span) and any(_follows_article(translation, place) for place in places):
            near = [place for place in near if _follows_article(translation, place)]
            is_sure = _count_articles(translation, places) - _count_articles(source, spans) > len(found)
        else:
            is_sure = others <= _MOST_OTHER_WORDS
        if near and is_sure and spare > len(found):
            found[number] = min(near, key=lambda place: _distance(pair, span, place))
            nouns.remove(found[number])
    return found


def _is_content(word: Word) -> bool:
    # Pronouns and particles that no list of function words has are short.
    return word.role == "content" and (len(word.text) > 3 or not (word.text.islower() and not word.glued))


def _count_content(text: Analysis, spans: Sequence[Place]) -> int:
    """Outside `spans`."""
    inside = sum(_is_content(word) for first, stop in spans for word in text.words[first:stop])
    return sum(map(_is_content, text.words)) - inside


def _count_articles(text: Analysis, spans: Sequence[Place]) -> int:
    """Of the words outside `spans`."""
    firsts = {first for first, _ in spans}
    return sum(
        _follows_article(text, (index, index + 1))
        for index, word in enumerate(text.words)
        if word.role == "content" and index not in firsts
    )


def _follows_article(text: Analysis, place: Place) -> bool:
    before = [word.folded for word in text.words[max(place[0] - 2, 0) : place[0]] if word.folded != "'"]
    return bool(before) and before[-1] in _ARTICLES.get(base_language(text.language), ())


def _nouns(text: Analysis) -> list[Place]:
    """Whole words, so a compound is one. A lone character may be the stem of a Japanese verb."""
    starts = [index for index, word in enumerate(text.words) if not word.glued]
    wholes = zip(starts, [*starts[1:], len(text.words)], strict=True)
    is_german = base_language(text.language) == "de"
    return [
        (first, stop)
        for first, stop in wholes
        if _is_content(last := text.words[stop - 1])
        and text.ends[stop - 1] - text.starts[first] > 1
        and (text.words[first].text[0].isupper() if is_german else last.nominal)
    ]


def _distance(pair: Pair, span: Place, place: Place) -> float:
    return abs(sum(span) / len(pair.source.words) - sum(place) / len(pair.translation.words)) / 2
