"""simplemma's dictionaries as tries. Making one takes seconds; opening it again takes microseconds."""

from functools import cache, partial
from importlib.metadata import version

from marisa_trie import BytesTrie

from qelens.cache import kept

VERSION = f"simplemma-{version('simplemma')}"
_NAMES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}
_EMPTY: bytes = BytesTrie([]).tobytes()


class Dictionary:
    """Word form to lemma."""

    def __init__(self, content: memoryview) -> None:
        # The trie reads it in place.
        self._content = content
        self._trie = BytesTrie()
        self._trie.map(content)

    def __bool__(self) -> bool:
        return len(self._trie) > 0

    def __contains__(self, form: str) -> bool:
        return form in self._trie

    def get(self, form: str) -> str | None:
        found: list[bytes] = self._trie.get_value(form)
        return found[0].decode() if found else None


NO_DICTIONARY = Dictionary(memoryview(_EMPTY))


@cache
def lemmas(language: str) -> Dictionary:
    """It is empty for a language that simplemma lacks."""
    name = _NAMES.get(language, language)
    return kept(f"{VERSION}/{name}/{name}.dic", partial(_made, name), Dictionary)


def _made(name: str) -> bytes:
    # Imported here, since it compiles rules for a dozen languages as it loads.
    from simplemma.strategies.dictionaries import dictionary_factory

    if name not in dictionary_factory.SUPPORTED_LANGUAGES:
        return _EMPTY
    by_form = dictionary_factory.DefaultDictionaryFactory().get_dictionary(name)
    trie = BytesTrie(((form, by_form[form].encode()) for form in by_form), num_tries=1)
    return bytes(trie.tobytes())
