"""Questions that the parts of this rule ask of a pair. A model may speak in either of its languages."""

import re

from qelens.checks.pair import Pair
from qelens.lazy import lazy_pattern
from qelens.records import Severity
from qelens.text.chat_words import Topic, chat_words, has_chat_words
from qelens.text.languages import size

# A severity, a message, and where it is in the translation.
Remark = tuple[Severity, str, int, int]

WORD_END = lazy_pattern(r"\b|[^\x00-\u04ff]")
PAUSE = lazy_pattern(r" ?[,.!，、。！،]")
# The least share of the source's size that a whole translation has.
WHOLE = 0.55


def share(pair: Pair, part: str) -> float:
    """The size of a part of the translation, as a share of the source's."""
    return size(part, pair.translation.language) / size(pair.source.text, pair.source.language)


def says(pair: Pair, topic: Topic, words: str) -> bool:
    return any(chat_words(tag, topic).search(words) for tag in pair.languages)


def opens_with(pair: Pair, topic: Topic, words: str, then: re.Pattern[str]) -> bool:
    heads = (chat_words(tag, topic).match(words) for tag in pair.languages)
    return any(head and then.match(words, head.end()) for head in heads)


def source_says(pair: Pair, topic: Topic) -> bool:
    """It may, if its language's words are not known."""
    return not has_chat_words(pair.source.language) or says(pair, topic, pair.source.text.lower())
