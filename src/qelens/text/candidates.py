"""Which runs of words could be a term, with no labelled data to go by."""

from collections.abc import Container

from qelens.text.words import Analysis, Word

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
    runs: list[range] = []
    for index, word in enumerate(text.words):
        if word.role == "content" and index not in skip and word.nominal:
            first = runs.pop().start if runs and runs[-1].stop == index else index
            runs.append(range(first, index + 1))
    return runs and [run for run in runs if _is_candidate(text, run)]


def _is_candidate(text: Analysis, run: range) -> bool:
    fits = len(run) <= LONGEST_CANDIDATE and (len(run) > 1 or len(text.words[run.start].text) > 1)
    return fits and not text.is_inside_word(run.start, run.stop)
