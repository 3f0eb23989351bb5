"""Which runs of words could be a term, with no labelled data to go by."""

from collections.abc import Container

from qelens.text.analysis import Analysis, Word

LONGEST_CANDIDATE = 6
# In words and parts of compounds. Names and titles run longer than other terms.
LONGEST_PHRASE = 10

# Function words that may stand inside a term, as in `point of sale`.
_CONNECTORS = frozenset(
    """of to in on for and de d du des à en et di del della da do dos das van für und и 及 与 和
    การ ความ ការ ການ ' s /""".split()
)
# Those that form words with what follows or precedes them: 不透明度, 运行时.
_PREFIXES = frozenset("non 非 不 无 未 可 只 自 中".split())
_SUFFIXES = frozenset("时 对 等".split())
# Those that only a term's translation may start or end with: `log in`, `not found`.
_PARTICLES = _PREFIXES | _SUFFIXES | frozenset("not no only all in out up down on off nicht не".split())


def may_start_term(word: Word) -> bool:
    return word.role == "content" or word.folded in _PREFIXES


def may_end_term(word: Word) -> bool:
    return word.role == "content" or word.folded in _SUFFIXES


def may_bound_translation(word: Word) -> bool:
    return word.role == "content" or word.folded in _PARTICLES


def may_join_term(word: Word) -> bool:
    return may_bound_translation(word) or word.folded in _CONNECTORS


def may_join_translation(word: Word) -> bool:
    """Languages differ in how much grammar they put inside a term."""
    return word.role == "function" or may_join_term(word)


def noun_runs(text: Analysis, skip: Container[int] = ()) -> list[range]:
    """The longest candidates that can be nouns and leave out the positions in `skip`."""
    runs = []
    first = 0
    for index, word in enumerate([*text.words, None]):
        if word and word.role == "content" and word.nominal and index not in skip:
            continue
        fits = 0 < index - first <= LONGEST_CANDIDATE and text.ends[index - 1] - text.starts[first] > 1
        if fits and not text.is_inside_word(first, index):
            runs.append(range(first, index))
        first = index + 1
    return runs
