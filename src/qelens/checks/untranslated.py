"""Source prose that stands unchanged in the translation. Names, code, quotations and kept terms may."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

import regex

from qelens.checks.pair import Pair
from qelens.records import Finding, Severity, Span
from qelens.text.analysis import analyser_for
from qelens.text.function_words import function_words
from qelens.text.languages import base_language, script_class, script_of, scripts_of
from qelens.text.markup import MASK
from qelens.text.words import Analysis

_QUOTED = re.compile(
    r"""["“„«»‘‚「『《(（\[【][^"“”„«»「」『』《》()（）\[\]【】]{0,300}["”“»«’‘」』》)）\]】]|(?<!\w)'[^']{1,300}'(?!\w)"""
)
_CHUNK = regex.compile(r"[^\s\u3000-\u9fff\uff00-\uffef]+")
_PLAIN_WORD = re.compile(r"[(¿¡]?([^\W\d_]+(?:[-'’][^\W\d_]+)*)[.,:;!?…)]*")
# Adding hyphens is how German takes over a term.
_SPELLING = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LETTERS = re.compile(r"[^\W\d_]+")
# Chinese and Japanese share words and names, but no sentences.
_HAN_SENTENCE = regex.compile("[\u4e00-\u9fff]{5}[。！？]")
_SHORTEST_PASSAGE = 5
_LONGEST_LABEL = 40


def check(pair: Pair) -> list[Finding]:
    source, translation = pair.source, pair.translation
    if not (foreign := _foreign(source.language, translation.language)):
        return []
    foreign_script, grammar = foreign
    if _is_copy(source, translation):
        return _copy(pair, foreign_script)
    if foreign_script:
        return list(_leftovers(pair, foreign_script)) if foreign_script.search(translation.masked) else []
    if len(translation.words) < _SHORTEST_PASSAGE:
        return []
    if len(_keys(grammar, translation.language).intersection(translation.keys)) < 2:
        return []
    return list(_passages(pair, grammar))


def _is_copy(source: Analysis, translation: Analysis) -> bool:
    """The same letters, whatever became of spaces, case and punctuation."""
    # Most pairs differ at once.
    old, new = source.masked[:1], translation.masked[:1]
    if old.isalpha() and new.isalpha() and old.casefold()[0] != new.casefold()[0]:
        return False
    old, new = source.masked.lower(), translation.masked.lower()
    position = other_position = 0
    while (first := _SPELLING.search(old, position)) and (second := _SPELLING.search(new, other_position)):
        if first[0] != second[0]:
            return False
        position, other_position = first.end(), second.end()
    return position > 0 and not first and not _SPELLING.search(new, other_position)


def _copy(pair: Pair, foreign_script: regex.Pattern[str] | None) -> list[Finding]:
    source, translation = pair.source, pair.translation
    prose = _without(source.masked, pair.kept)
    severity: Severity | None
    if foreign_script:
        severity = "critical" if sum(map(len, foreign_script.findall(prose))) > 1 else None
    elif _HAN_SENTENCE.search(prose):
        severity = "critical"
    else:
        severity = _severity_of_copy(prose, source.language, translation.language)
    if severity is None:
        return []
    doubt = " It may be a name or a loan word." if severity == "info" else ""
    return [
        Finding(
            kind="untranslated",
            severity=severity,
            source=Span.of(source.text, 0, len(source.text)),
            translation=Span.of(translation.text, 0, len(translation.text)),
            message=f"The translation is a copy of the source.{doubt}",
        )
    ]


def _severity_of_copy(prose: str, source_lang: str, target_lang: str) -> Severity | None:
    chunks = [chunk for chunk in _CHUNK.findall(prose) if _LETTERS.search(chunk) or "=" in chunk]
    words = [match[1] for chunk in chunks if (match := _PLAIN_WORD.fullmatch(chunk))]
    ordinary = [word for word in words if _is_ordinary(word, source_lang, target_lang)]
    if not ordinary or len(words) <= 2 * (len(chunks) - len(words)):
        return None
    grammar = _foreign_grammar(source_lang, target_lang)
    lower_case = {word for word in ordinary if word.islower()}
    is_sentence = len(words) > 1 and words[0][0].isupper() and prose.rstrip().endswith((".", "!", "?"))
    if is_sentence and lower_case:
        return "critical"
    # Names are mostly in capitals, but for their small words: "Bank of America".
    content = [word for word in words[1:] if word.lower() not in grammar]
    if sum(map(str.islower, content)) * 2 <= len(content):
        return "info"
    if len(words) > 2 and not grammar.isdisjoint(map(str.lower, words)):
        return "critical"
    # A few words in lower case may be a command: "docker compose build".
    is_phrase = len(words) > 3 or words[0].istitle()
    return "minor" if lower_case and is_phrase else "info"


@lru_cache(maxsize=50_000)
def _is_ordinary(word: str, source_lang: str, target_lang: str) -> bool:
    """A dictionary word of the source language, as far as can be told, that the target language lacks."""
    if len(word) < 2 or not word[1:].islower():
        return False
    source, target = analyser_for(source_lang).morphology, analyser_for(target_lang).morphology
    if word.lower() in _foreign_grammar(source_lang, target_lang):
        return True
    if source.dictionary and not source.lemma(word):
        return False
    return not (script_of(source_lang) == script_of(target_lang) and target.lemma(word))


def _leftovers(pair: Pair, foreign_script: regex.Pattern[str]) -> Iterator[Finding]:
    """Words in the source's own script, unless they are cited in quotes or brackets."""
    source = _without(pair.source.masked, pair.kept)
    for match in foreign_script.finditer(unquoted(pair.translation.masked)):
        is_symbol = len(match[0]) == 1 and not "\u4e00" <= match[0] <= "\u9fff"
        if not is_symbol and (start := source.find(match[0])) >= 0:
            yield _part(pair, start, start + len(match[0]), *match.span())


def _passages(pair: Pair, grammar: frozenset[str]) -> Iterator[Finding]:
    """Runs of source words with the source's grammar in them, which no name or term has much of."""
    olds = list(_CHUNK.finditer(unquoted(_without(pair.source.masked, pair.kept))))
    news = list(_CHUNK.finditer(unquoted(pair.translation.masked)))
    old_words, new_words = [match[0] for match in olds], [match[0] for match in news]
    size = _SHORTEST_PASSAGE
    places = {tuple(old_words[index : index + size]): index for index in range(len(olds) - size, -1, -1)}
    first = 0
    while first <= len(news) - size:
        place = places.get(tuple(new_words[first : first + size]))
        if place is None:
            first += 1
            continue
        length = size
        while first + length < len(news) and old_words[place + length : place + length + 1] == [
            new_words[first + length]
        ]:
            length += 1
        if _reads_as_prose(new_words[first : first + length], grammar):
            old_end, new_end = olds[place + length - 1].end(), news[first + length - 1].end()
            yield _part(pair, olds[place].start(), old_end, news[first].start(), new_end)
        first += length


def _reads_as_prose(chunks: list[str], grammar: frozenset[str]) -> bool:
    words = [match[1] for chunk in chunks if (match := _PLAIN_WORD.fullmatch(chunk))]
    content = [word for word in words if word not in grammar]
    return (
        len(words) >= max(_SHORTEST_PASSAGE, 0.8 * len(chunks))
        and len(grammar.intersection(words)) >= 2
        and sum(map(str.islower, content)) > len(content) / 2
    )


def _part(pair: Pair, source_start: int, source_end: int, start: int, end: int) -> Finding:
    # "Interner Fehler: ..." shows that someone chose to keep a message for those who will search for it.
    label = pair.translation.text.removesuffix(pair.source.text)
    is_kept = label.endswith(": ") and len(label) <= _LONGEST_LABEL and label != pair.translation.text
    return Finding(
        kind="untranslated",
        severity="minor" if is_kept else "major",
        source=Span.of(pair.source.text, source_start, source_end),
        translation=Span.of(pair.translation.text, start, end),
        message="This part of the source is left as it was.",
    )


def _without(text: str, spans: Iterable[Span]) -> str:
    characters = list(text)
    for span in spans:
        characters[span.start : span.end] = MASK * (span.end - span.start)
    return "".join(characters)


def unquoted(text: str) -> str:
    return _QUOTED.sub(lambda match: MASK * len(match[0]), text)


@cache
def _foreign(source_lang: str, target_lang: str) -> tuple[regex.Pattern[str] | None, frozenset[str]] | None:
    """The script and the grammar that only the source has. None for two varieties of one language."""
    if base_language(source_lang) == base_language(target_lang):
        return None
    return _foreign_script(source_lang, target_lang), _foreign_grammar(source_lang, target_lang)


@cache
def _foreign_grammar(source_lang: str, target_lang: str) -> frozenset[str]:
    own, target = (function_words(base_language(tag)) for tag in (source_lang, target_lang))
    return frozenset(own) - frozenset(target)


@cache
def _keys(words: frozenset[str], language: str) -> frozenset[str]:
    return frozenset(analyser_for(language).analyse(" ".join(words)).keys)


def _foreign_script(source_lang: str, target_lang: str) -> regex.Pattern[str] | None:
    """Matches a run in a script that only the source uses. Latin letters turn up in every language."""
    letters = script_class(set(scripts_of(source_lang)) - {*scripts_of(target_lang), "Latn"})
    return regex.compile(rf"[{letters}](?:[\p{{M}}ー]|[ ,，、]?[{letters}])*") if letters else None
