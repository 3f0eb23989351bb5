"""Where the words' own keys are not the only way to read a text."""

from collections.abc import Callable, Iterator
from functools import partial

from qelens.text import unspaced
from qelens.text.languages import base_language
from qelens.text.words import Analysis

# Keys to look terms up by, and which words a run of them is; None for a run that does not count.
Reading = tuple[list[str], Callable[[int, int], tuple[int, int] | None]]

_WORDS_AROUND = 5
# Fewer letters than this stand inside other words by chance.
_FEWEST_LETTERS = 4


def other_readings(text: Analysis) -> list[Reading]:
    readings = [_letter_by_letter(text)] if base_language(text.language) in unspaced.LANGUAGES else []
    for word in text.unusual:
        if word.other_keys:
            return [*readings, *_with_other_keys(text)]
    return readings


def _with_other_keys(text: Analysis) -> Iterator[Reading]:
    for at, word in enumerate(text.words):
        for other in word.other_keys:
            start = max(at - _WORDS_AROUND, 0)
            keys = text.keys[start : at + _WORDS_AROUND + 1]
            keys[at - start] = other
            yield keys, partial(_around, at, start)


def _around(at: int, start: int, first: int, stop: int) -> tuple[int, int] | None:
    return (start + first, start + stop) if start + first <= at < start + stop else None


def _letter_by_letter(text: Analysis) -> Reading:
    """A loanword that the dictionary lacks is cut at random, so one end of it may fall inside a word."""
    letters: list[str] = []
    owners: list[int] = []
    for at, word in enumerate(text.words):
        letters += word.key.split(" ")
        owners += [at] * (len(letters) - len(owners))
    owners.append(-1)

    def place(first: int, stop: int) -> tuple[int, int] | None:
        ends_inside = (owners[first - 1] == owners[first]) + (owners[stop - 1] == owners[stop])
        counts = ends_inside == 1 and stop - first >= _FEWEST_LETTERS
        return (owners[first], owners[stop - 1] + 1) if counts else None

    return letters, place
