"""Dividing closed compounds, such as Aufgabenprotokoll, into words that the dictionary knows."""

from functools import cache, partial

from qelens.text.function_words import function_words
from qelens.text.morphology import Morphology, plain, shared_length

# Each part's length, and the word to look it up as.
Parts = tuple[tuple[int, str], ...]

# What each language may put between two parts.
_LINKS = {
    "de": ("s", "es", "n", "en"),
    "nl": ("s", "en", "e"),
    "lb": ("s", "en"),
    **dict.fromkeys(("da", "nb", "nn", "no", "sv", "is"), ("s", "e")),
    **dict.fromkeys(("et", "fi", "hu"), ()),
}
COMPOUNDING_LANGUAGES = frozenset(_LINKS)

# Endings that happen to be words too.
_SUFFIXES = frozenset(
    {"bar", "haft", "heit", "isch", "keit", "lich", "los", "ion", "schaft", "chen", "ismus"}
)
_PREFIXES = ("ver", "ent", "zer", "ont", "hinter", "unter", "über", "trans", "inter", "para", "kon", "pro")
_SHORT_PREFIXES = ("be", "er", "ge")
# Dictionaries list so many obscure words of three letters that only common ones may end a compound.
_SHORT_TAILS = frozenset(
    "akt amt art bau bit bus bil box dag fil gas hub log ort rad rat set tag tid tor typ tür uhr weg".split()
)
_LONGEST_COMPOUND = 64


class CompoundSplitter:
    def __init__(self, morphology: Morphology) -> None:
        self._links = _LINKS[morphology.language]
        self._function_words = function_words(morphology.language)
        self._capital_nouns = morphology.language == "de"
        self.lemma = cache(morphology.lemma_of_plain)
        self._known_starts = morphology.known_starts
        self.parts = cache(self._parts)
        self._divide_listed = cache(partial(self._divide, is_listed=True))

    def forget(self) -> None:
        self.lemma.cache_clear()
        self.parts.cache_clear()
        self._divide_listed.cache_clear()

    def _parts(self, word: str) -> Parts:
        """A simple word is its own only part."""
        whole = ((len(word), word),)
        if not 7 <= len(word) <= _LONGEST_COMPOUND or not word.isalpha():
            return whole
        lemma = self.lemma(word)
        if not lemma or lemma.lower() == word.lower() or len(lemma) > len(word) + 2:
            return self._divide_listed(word) if lemma else self._divide(word, is_listed=False)
        # Cut where the lemma is cut, so that every inflection of a word has the same parts.
        heads = self._divide_listed(lemma)[:-1]
        cut = sum(length for length, _ in heads)
        if not heads or cut > min(shared_length(word.lower(), lemma.lower()), len(word) - 3):
            return whole
        tail = self._tail(word, cut)
        return (*heads, (len(word) - cut, tail if self.lemma(tail) else self._tail(lemma, cut)))

    def _divide(self, word: str, *, is_listed: bool) -> Parts:
        whole = ((len(word), word),)
        if is_listed and self._is_derived(word):
            return whole
        heads_and_tails = []
        heads = self._heads(word)
        # A listed word needs a longer head: not Dia-gramm.
        for cut in filter(heads.__contains__, _cuts(len(word), 4 if is_listed else 3)):
            tail = self._tail(word, cut)
            if self._can_end(tail):
                return self._joined(cut, heads[cut], tail)
            heads_and_tails.append((cut, heads[cut], tail))
        for cut, head, tail in [] if is_listed else heads_and_tails:
            if len(self.parts(tail)) > 1:
                return self._joined(cut, head, tail)
        return whole

    def _joined(self, cut: int, head: str, tail: str) -> Parts:
        heads = self.parts(head)
        if cut > len(head):
            heads = (*heads[:-1], (heads[-1][0] + cut - len(head), heads[-1][1]))
        return heads + self.parts(tail)

    def may_start(self, text: str) -> bool:
        """Whether `text` could be the first part of a compound, and is no mere prefix."""
        text = plain(text)
        return len(text) >= 3 and text.lower() not in _PREFIXES and len(text) in self._heads(text)

    def _is_derived(self, word: str) -> bool:
        """A prefix and a word, as in Ver-brauch, which is no Verb-rauch."""
        lower = word.lower()
        # Er-stellen is no Erst-ellen, though Be-nutzername is a compound as Nutzername is.
        if lower.startswith(_SHORT_PREFIXES) and self.lemma(rest := lower[2:]):
            return len(self._divide_listed(rest)) == 1
        return lower.startswith(_PREFIXES) and any(
            self.lemma(lower[len(prefix) :]) for prefix in _PREFIXES if lower.startswith(prefix)
        )

    def _heads(self, word: str) -> dict[int, str]:
        """For each start of `word` that can be a first part, by its length: the word that it is."""
        heads, linked = {}, []
        for length in self._known_starts(word):
            if length >= 3 and (form := word[:length]).casefold() not in self._function_words:
                heads[length] = form
                if word.startswith(self._links, length):
                    linked.append(form)
        for link in self._links if linked else ():
            for form in linked:
                if word.startswith(link, len(form)):
                    heads.setdefault(len(form) + len(link), form)
        return heads

    def _tail(self, word: str, cut: int) -> str:
        return word[cut:].capitalize() if word[0].isupper() else word[cut:]

    def _can_end(self, tail: str) -> bool:
        lemma = self.lemma(tail)
        if not lemma or lemma.lower() in _SUFFIXES or tail.casefold() in self._function_words:
            return False
        if self._capital_nouns and tail[0].isupper() and not lemma[0].isupper():
            return False
        return len(lemma) >= 4 or lemma.lower() in _SHORT_TAILS


@cache
def _cuts(length: int, shortest_head: int) -> list[int]:
    """The most even cut is the likeliest."""
    return sorted(range(shortest_head, length - 2), key=lambda cut: abs(2 * cut - length))
