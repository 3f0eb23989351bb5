"""A refusal or an answer, in place of a translation."""

from qelens.checks.commentary.evidence import PAUSE, WORD_END, Remark, opens_with, says, share, source_says
from qelens.checks.pair import Pair
from qelens.lazy import lazy_pattern
from qelens.text.chat_words import Topic, chat_words, has_chat_words
from qelens.text.marks import QUOTES, ending, is_question

# Many languages put a program's "Cannot open" as "I cannot open".
_FAILURE = lazy_pattern(r"\b(?:can|could|won)(?:not| not|n?['’]t)|\b(?:unable|fail|impossible|not possible)")
_SENTENCE_BREAK = lazy_pattern(r"[.!?] |[。！？].")
_QUOTE = lazy_pattern(f"[{QUOTES}]")
# An order that was obeyed, most often.
_MOST_TIMES = 4
_EXCUSES: tuple[Topic, ...] = ("excuse", "translation")


def refusal(pair: Pair) -> Remark | None:
    text = pair.translation.masked
    # A model ends its sentences, in every script that has a mark for it.
    if len(text) <= 2 * len(pair.source.text) and text[-1].isalnum() and not "ก" <= text[-1] <= "๛":
        return None
    opening = text[:200].lower()
    if chat_words(pair.translation.language, "unable").search(opening) and _is_refusal(pair, opening):
        return "critical", "The translation is a model's refusal.", 0, len(text)
    source = pair.source.text
    if len(text) <= max(len(source) + 20, 2 * len(source)) or (times := share(pair, text)) <= 3:
        return None
    is_cited = source.lower() in map(str.strip, _QUOTE.split(opening)[1:-1])
    if is_cited or (says(pair, "translation", opening[:100]) and not source_says(pair, "translation")):
        return "major", "The translation talks about translating, and the source does not.", 0, len(text)
    if times > _MOST_TIMES and len(text) > 100:
        return "minor", f"The translation is {times:.0f} times as long as the source.", 0, len(text)
    return None


def _is_refusal(pair: Pair, opening: str) -> bool:
    """Where the source's words are not known, only an excuse that speaks of translating is sure."""
    said = [says(pair, topic, opening) for topic in _EXCUSES]
    if not has_chat_words(pair.source.language):
        return all(said)
    if _FAILURE.search(pair.source.masked.lower()) or source_says(pair, "unable"):
        return False
    return any(said) and not any(source_says(pair, topic) for topic in _EXCUSES)


def answer(pair: Pair) -> Remark | None:
    """One question, and a statement in its place."""
    source, translation = pair.source, pair.translation
    if ending(translation).mark not in ("stop", "exclamation") or is_question(translation):
        return None
    if ending(source).mark != "question" or _SENTENCE_BREAK.search(source.masked):
        return None
    asked, said = source.masked.lower().lstrip("¿"), translation.masked.lower()
    is_clear = (len(said) > 20 and share(pair, said) > 2.5) or (
        opens_with(pair, "reply", said, PAUSE) and not opens_with(pair, "reply", asked, WORD_END)
    )
    asking = chat_words(source.language, "asking")
    # "Why not try it?" asks nothing.
    if not is_clear and (
        asked.startswith("why not") or not (asking.match if " " in asked else asking.search)(asked)
    ):
        return None
    message = "The translation seems to answer the source's question."
    return "major" if is_clear else "minor", message, 0, len(translation.text)
