"""simplemma's dictionaries as tries. Making one takes seconds; opening it again takes a millisecond."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
from simplemma.strategies.dictionaries.trie_dictionary_factory import TrieDictionaryFactory

from qelens.cache import cache_folder

VERSION = f"simplemma-{simplemma.__version__}"
_NAMES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}


@cache
def lemmas(language: str) -> Mapping[str, str]:
    """Word form to lemma; empty for a language with no dictionary."""
    name = _NAMES.get(language, language)
    if name not in SUPPORTED_LANGUAGES:
        return {}
    # With no home that can be written, as in some containers, each run makes its own.
    with suppress(OSError, RuntimeError):
        folder = cache_folder() / VERSION / name
        if not folder.is_dir():
            _store(name, folder)
        return TrieDictionaryFactory(disk_cache_dir=str(folder)).get_dictionary(name)
    return TrieDictionaryFactory(use_disk_cache=False).get_dictionary(name)


def _store(name: str, folder: Path) -> None:
    """The factory writes in place, where another process could read half a file."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        made = Path(scratch, name)
        TrieDictionaryFactory(disk_cache_dir=str(made)).get_dictionary(name)
        # If another process got there first, its copy is the same.
        with suppress(OSError):
            made.rename(folder)
