"""Which runs of words could be a term, with no labelled data to go by."""

from collections.abc import Container

from qelens.text.analysis import Analysis, Word

LONGEST_CANDIDATE = 6

# Function words that may stand inside a term, as in `point of sale`.
_CONNECTORS = frozenset("of to in on de d du des à en di del della da do dos das van für".split()) | {"'"}
# Function words that a term's translation may start or end with: `log in`, `non-blocking`.
_PARTICLES = frozenset("non not no only in out up down on off nicht не 非 不 无 未 可 只".split())


def may_bound_translation(word: Word) -> bool:
    return word.role == "content" or word.folded in _PARTICLES


def may_bound_term(word: Word) -> bool:
    """A term starts and ends with such a word."""
    return word.role == "content"


def may_join_term(word: Word) -> bool:
    return may_bound_translation(word) or word.folded in _CONNECTORS


def noun_runs(text: Analysis, skip: Container[int] = ()) -> list[range]:
    """The longest candidates that can be nouns and leave out the positions in `skip`."""
    runs = []
    first = 0
    for index, word in enumerate([*text.words, None]):
        if word and may_bound_term(word) and word.nominal and index not in skip:
            continue
        fits = 0 < index - first <= LONGEST_CANDIDATE and text.ends[index - 1] - text.starts[first] > 1
        if fits and not text.is_inside_word(first, index):
            runs.append(range(first, index))
        first = index + 1
    return runs
