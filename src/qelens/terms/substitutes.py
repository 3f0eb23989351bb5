"""What a translation says for some words of the source, found with no model.

It is the run of words that are linked to those, or to nothing, near where their neighbours went.
"""

from collections.abc import Sequence
from itertools import chain
from math import sqrt

from qelens.terms.leftovers import LinkedWords
from qelens.text.candidates import may_join_translation
from qelens.text.nouns import is_capitalised, is_name_at
from qelens.text.words import Word

_WEAKEST_LINK = 0.04
_NEIGHBOURS = 4
_MOST_UNLINKED_WORDS = 3
_REACH = 60
_MOST_EXTRA_TOKENS = 3
_LONGEST_WORD = 40
_MOST_USES_OF_NEW_WORD = 3
# What a run gains for a word that is the term's, could be the term's, or is another word's. A word that is
# left over gains as far as the memory seldom leaves it so. A name gains more where one is expected.
_OWN, _POSSIBLE, _TAKEN, _LEFT_OVER, _NAME = 1.5, 0.5, -2.0, 1.0, 0.8
# And for each word more than the term should take, each function word, an end that is no noun where one is
# expected, and the root of its distance.
_SURPLUS, _FUNCTION_WORD, _NO_NOUN, _DISTANCE = -0.7, -0.7, -0.6, -0.3


def substitute_for(source: LinkedWords, term: range, expected: Sequence[Word] = ()) -> range | None:
    """Positions in the translation. `expected` are the words that it should have had, if any are known."""
    target = source.other
    words, language = target.text.words, target.text.language
    content = [word for word in expected if word.role == "content"]
    wanted = {word.key for word in content}
    is_name = bool(content) and all(is_capitalised(word, language) for word in content)
    anchors = _anchors(source, term)
    near = (range(max(round(at) - _REACH, 0), min(round(at) + _REACH, len(words))) for at in anchors)
    gains = {
        place: _gain(source, term, wanted, place) + _NAME * (is_name and is_name_at(target.text, place))
        for place in dict.fromkeys(chain(*near))
        if words[place].role == "content" and len(words[place].text) <= _LONGEST_WORD
    }
    size = max(len(content), sum(not source.text.words[index].glued for index in term))
    if not source.partners:
        # Only the number of words says which are the term's, and among many it says nothing.
        others = _other_words(source, term)
        size = 0 if others > _MOST_UNLINKED_WORDS else min(size, len(target.left_over) - others)
        if size <= 0:
            return None
    best, best_merit = None, 0.0
    before, after = anchors
    for first in [place for place, gain in gains.items() if gain > 0]:
        merit, count = 0.0, 0
        for last in range(first, min(first + size + _MOST_EXTRA_TOKENS, len(words))):
            if last not in gains:
                if not may_join_translation(words[last]):
                    break
                merit += _FUNCTION_WORD
                continue
            count += not words[last].glued
            merit += gains[last] + _SURPLUS * (count > size) * (1 if source.partners else 2)
            if gains[last] <= 0 or merit <= best_merit:
                continue
            distance = min(max(first - before, before - last, 0), max(first - after, after - last, 0))
            is_no_noun = not words[last].nominal and (not content or content[-1].nominal)
            total = merit + _DISTANCE * sqrt(distance) + _NO_NOUN * is_no_noun
            if total > best_merit:
                best, best_merit = range(first, last + 1), total
    return best and _widened(target, best)


def evident_substitute(source: LinkedWords, term: range, expected: Sequence[Word]) -> range | None:
    """For want of word links: the term's own words copied, or what is left in a very short segment."""
    copies = sorted(source.partners[index] for index in term if index in source.partners)
    if len(copies) == len(term) == copies[-1] - copies[0] + 1:
        return _widened(source.other, range(copies[0], copies[-1] + 1))
    return substitute_for(source, term, expected) if _other_words(source, term) <= 1 else None


def _other_words(source: LinkedWords, term: range) -> int:
    return len(source.left_over) - len(source.unaligned(term))


def _gain(source: LinkedWords, term: range, wanted: set[str], place: int) -> float:
    target = source.other
    key = target.text.words[place].key
    owner = source.owners.get(place, -1)
    if owner in term:
        return _OWN
    links = target.links(key)
    is_tied = key in wanted
    for index in term if links else ():
        is_tied |= links.get(source.text.words[index].key, 0) >= _WEAKEST_LINK
    if owner >= 0 and source.links(source.text.words[owner].key).get(key, 1) >= _WEAKEST_LINK:
        return _POSSIBLE if is_tied else _TAKEN
    if is_tied:
        return _POSSIBLE
    if place not in target.left_over_places:
        return _TAKEN / 2
    record = target.record(key)
    return _LEFT_OVER * (0.9 if record.count <= _MOST_USES_OF_NEW_WORD else 1 - 1.5 * record.unlinked)


def _anchors(source: LinkedWords, term: range) -> list[float]:
    """Where the term should be: by the nearest linked word on each side or, lacking one, by the diagonal."""
    height, width = len(source.text.words), len(source.other.text.words)
    diagonal = (term.start + term.stop) / 2 * width / height - 0.5
    return [
        next(
            (source.partners[index] - side.step for index in side[:_NEIGHBOURS] if index in source.partners),
            diagonal,
        )
        for side in (range(term.start - 1, -1, -1), range(term.stop, height))
    ]


def _widened(target: LinkedWords, run: range) -> range:
    """To whole words, and to the rest of a name as far as no aligned term has it."""
    text, words = target.text, target.text.words

    def goes_on(last: int, step: int) -> bool:
        place = last + step
        if not 0 <= place < len(words):
            return False
        later = max(place, last)
        is_hyphenated = text.gap_before(later) == "-"
        is_in_name = is_name_at(text, last) and is_name_at(text, place) and place not in target.aligned
        return words[later].glued or is_hyphenated or is_in_name

    first, last = run[0], run[-1]
    while first > run[0] - _NEIGHBOURS and goes_on(first, -1):
        first -= 1
    while last < run[-1] + _NEIGHBOURS and goes_on(last, 1):
        last += 1
    return range(first, last + 1)
