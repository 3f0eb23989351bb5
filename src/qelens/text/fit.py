"""Whether many texts together are plainly not in the language that they were taken to be in."""

from collections import Counter
from collections.abc import Iterable

import regex

from qelens.text.function_words import COMMON_LANGUAGES, function_words
from qelens.text.languages import base_language, script_class, scripts_of

# Names and code have few of these, in any language.
_PLAIN_WORD = regex.compile(r"(?<!\S)\p{Ll}+(?=[\s\p{P}]|$)|\p{Lo}+")
_FEWEST_LETTERS = 8


def is_other_language(texts: Iterable[str], language: str) -> bool:
    words = Counter(word for text in texts for word in _PLAIN_WORD.findall(text))
    letters = "".join(words.elements())
    own_script = script_class(scripts_of(language))
    if own_script and len(regex.findall(f"[{own_script}]", letters)) < len(letters) / 20:
        return len(letters) >= _FEWEST_LETTERS
    if base_language(language) not in COMMON_LANGUAGES:
        return False
    own = function_words(base_language(language))
    return any(
        len(words.keys() & rival - own) >= 2
        and sum(words[word] for word in rival - own) > 5 * sum(words[word] for word in own - rival)
        for rival in map(function_words, COMMON_LANGUAGES)
    )
