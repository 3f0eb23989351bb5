"""A text as a list of words, each with its forms and its place in the original."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import Literal, final

from msgspec import Struct

from qelens.records import Span
from qelens.text.markup import Markup

Role = Literal["content", "function", "number", "punctuation", "markup"]
# In letters. A longer word may be a loop.
LONG_WORD = 24


@final
class Word(Struct, frozen=True, gc=False, eq=False):
    """A word as it is written, shared by every text that has it."""

    text: str
    folded: str
    # Equal for all inflections of one word: what terms are looked up by.
    key: str
    role: Role
    # None where no dictionary knows the word.
    lemma: str | None = None
    # This is a later part of a compound.
    glued: bool = False
    # False where the word is known not to be a noun.
    nominal: bool = True
    # The whole compound that this is a part of has a meaning of its own, as those in a dictionary do.
    in_listed_compound: bool = False
    # Equal for close derivations too, and for some unrelated words. None where the key says it all.
    stem: str | None = None
    # The keys of other words that this may be a form of.
    other_keys: tuple[str, ...] = ()
    # True at least if it is long, has other keys, names a quantity, or is content with no lemma.
    is_unusual: bool = False


class Analysis(Struct, gc=False):
    text: str
    language: str
    masked: str
    markup: list[Markup]
    words: list[Word]
    keys: list[str]
    starts: list[int]
    # The few words that are unusual, which spares several checks a pass over all of them.
    unusual: list[Word]
    # The text without its ASCII letters and spaces: so short that a quick test for a sign looks here.
    signs: str
    # False if `masked` is known to have no digit, which spares it most of the rules on numbers.
    has_digit: bool = True
    _ends: list[int] | None = None
    _folded: list[str] | None = None
    _repeats: int | None = None
    _repeats_two: bool | None = None

    @property
    def ends(self) -> list[int]:
        if self._ends is None:
            self._ends = [start + len(word.text) for start, word in zip(self.starts, self.words, strict=True)]
        return self._ends

    @property
    def folded(self) -> list[str]:
        if self._folded is None:
            self._folded = [word.folded for word in self.words]
        return self._folded

    @property
    def repeats(self) -> int:
        """How many of the words have the key of an earlier one."""
        if self._repeats is None:
            self._repeats = len(self.words) - len(set(self.keys))
        return self._repeats

    @property
    def repeats_two(self) -> bool:
        """Whether two keys in a row come again."""
        if self._repeats_two is None:
            self._repeats_two = self.repeats > 1 and len(set(pairwise(self.keys))) < len(self.words) - 1
        return self._repeats_two

    def span(self, first: int, stop: int) -> Span:
        """The text of `words[first:stop]`."""
        start, last = self.starts[first], self.words[stop - 1]
        if stop - first == 1 and last.role != "markup":
            return Span(start, start + len(last.text), last.text)
        end = self.starts[stop - 1] + len(last.text)
        return Span(start, end, self.text[start:end])

    def words_in(self, span: Span) -> range:
        """The positions of the words that `span` touches."""
        return range(bisect_right(self.ends, span.start), bisect_left(self.starts, span.end))

    def part(self, first: int, stop: int) -> "Analysis":
        """The same text with only `words[first:stop]`."""
        return self.with_words(self.masked, self.words[first:stop], self.starts[first:stop])

    def with_words(self, masked: str, words: list[Word], starts: list[int]) -> "Analysis":
        keys, unusual = [word.key for word in words], [word for word in words if word.is_unusual]
        return Analysis(
            self.text, self.language, masked, self.markup, words, keys, starts, unusual, self.signs
        )

    def gap_before(self, index: int) -> str:
        """What stands between a word and the one before it. Nothing at either end of the text."""
        return self.text[self.ends[index - 1] : self.starts[index]] if 0 < index < len(self.words) else ""

    def is_inside_word(self, first: int, stop: int) -> bool:
        return self.words[first].glued or (stop < len(self.words) and self.words[stop].glued)
