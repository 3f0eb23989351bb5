"""simplemma's dictionaries as tries. Making one takes seconds; opening it again takes microseconds."""

import struct
from array import array
from collections.abc import Callable, Mapping
from functools import cache, partial

from marisa_trie import Trie

from qelens.cache import kept, version_of

VERSION = f"simplemma-{version_of('simplemma')}"
_NAMES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}
# A file has this header, two places of lemmas for each form, the lemmas (each after its size) and the trie.
# The header says where the last two start.
_HEADER = struct.Struct("II")


class Dictionary:
    """Word form, in lower case, to lemma."""

    def __init__(self, content: memoryview) -> None:
        lemmas_at, trie_at = content[: _HEADER.size].cast("I")
        # Both are read in place.
        self._content = content
        self._places = content[_HEADER.size : lemmas_at].cast("I")
        self._trie = Trie()
        self._trie.map(content[trie_at:])
        # The forms that a text starts with.
        self.prefixes: Callable[[str], list[str]] = self._trie.prefixes

    def __bool__(self) -> bool:
        return len(self._trie) > 0

    def __contains__(self, form: str) -> bool:
        return form in self._trie

    def get(self, form: str, capital: bool = False) -> str | None:
        """Where the form is listed both with a capital and without, `capital` chooses."""
        if (number := self._trie.get(form)) is None:
            return None
        start = self._places[2 * number + capital] + 1
        return str(self._content[start : start + self._content[start - 1]], "utf-8")


def _packed(by_form: Mapping[str, str]) -> bytes:
    forms = {form.lower() for form in by_form if form in (form.lower(), form.lower().capitalize())}
    trie = Trie(forms, num_tries=1)
    places = array("I", [0]) * 2 * len(trie)
    lemmas_at = _HEADER.size + len(places) * places.itemsize
    text = bytearray()
    written: dict[str, int] = {}
    for form, number in trie.iteritems():
        small, capital = by_form.get(form, ""), by_form.get(form.capitalize(), "")
        for at, lemma in enumerate((small or capital, capital or small), 2 * number):
            if lemma not in written:
                written[lemma] = lemmas_at + len(text)
                text += bytes([len(encoded := lemma.encode())]) + encoded
            places[at] = written[lemma]
    # The trie must start at a multiple of eight.
    text += bytes(-(lemmas_at + len(text)) % 8)
    return b"".join([_HEADER.pack(lemmas_at, lemmas_at + len(text)), places, text, trie.tobytes()])


NO_DICTIONARY = Dictionary(memoryview(_packed({})))


@cache
def lemmas(language: str) -> Dictionary:
    """It is empty for a language that simplemma lacks."""
    name = _NAMES.get(language, language)
    return kept(f"{VERSION}/{name}.forms", partial(_made, name), Dictionary)


def _made(name: str) -> bytes:
    # Imported here, since it compiles rules for a dozen languages as it loads.
    from simplemma.strategies.dictionaries import dictionary_factory

    if name not in dictionary_factory.SUPPORTED_LANGUAGES:
        return _packed({})
    return _packed(dictionary_factory.DefaultDictionaryFactory().get_dictionary(name))
