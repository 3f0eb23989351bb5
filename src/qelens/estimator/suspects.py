"""The words that the models trust least. They are shown only to explain a low score."""

from collections.abc import Iterator, Sequence

from qelens.estimator.meaning import Meaning, is_settled, marked_words, of_words, quoted
from qelens.estimator.passages import Passage, log_odds, quality_of
from qelens.estimator.word_runs import whole_words, words_in
from qelens.records import Finding, Span

# Marks say little once they are everywhere, so they stop at this share of a translation.
_MOST_MARKED = 0.15
_MOST_WORDS = 5
# In log-odds: the least that is evidence against a word, and how far it may be behind the likeliest.
_LEAST_ODDS, _NEARLY_AS_LIKELY = -3.0, 1.5
# Beside sentences that have an alarm, the others have suspects only if they are poorer than this.
_POOR = 0.8


def suspects(meaning: Meaning, findings: Sequence[Finding]) -> Iterator[Finding]:
    """The likeliest errors among the words that `findings` have not spoken for."""
    own = [f for f in findings if f.detector == "estimator"]
    alarmed = marked_words([f for f in own if f.is_alarm])
    passages = [passage for passage in meaning.passages if not _is_explained(passage, *alarmed)]
    if not passages or (len(passages) < len(meaning.passages) and quality_of(passages) >= _POOR):
        return
    text = meaning.links.translation.analysis.text
    marked = [f.translation for f in own if f.translation]
    taken = [*marked, *marked_words([f for f in findings if is_settled(f)])[1]]
    ranked = sorted((word for passage in passages for word in _words(passage, taken)), key=lambda w: -w[0])
    room = _MOST_MARKED * len(text) - sum(len(span.text) for span in marked)
    chosen: list[Span] = []
    for odds, word in ranked[:_MOST_WORDS]:
        is_likely = odds >= max(_LEAST_ODDS, ranked[0][0] - _NEARLY_AS_LIKELY)
        if is_likely and (len(word.text) < room or not (chosen or marked)):
            # A space may join it to its neighbour.
            room -= len(word.text) + (text[word.end : word.end + 1] == " ")
            chosen.append(word)
    for span in _joined(text, chosen):
        message = f"{quoted(span)} may be mistranslated."
        yield Finding(kind="mistranslated", severity="info", translation=span, message=message)


def _is_explained(passage: Passage, in_source: list[Span | None], in_translation: list[Span | None]) -> bool:
    links = passage.links
    return bool(words_in(links.source, in_source) or words_in(links.translation, in_translation))


def _words(passage: Passage, taken: list[Span | None]) -> Iterator[tuple[float, Span]]:
    """Content words, each with the log-odds that it is wrong."""
    links, output, opinion = passage
    if output:
        odds = log_odds(of_words(links, (output.wrong + output.edited) / 2)[1])
        if opinion:
            odds = opinion.mixed(odds, (opinion.translation.edited + opinion.translation.serious) / 2)
        settled = words_in(links.translation, taken)
        for word in whole_words(links.translation):
            if settled.isdisjoint(word):
                yield float(odds[word].max()), links.translation.analysis.span(word.start, word.stop)


def _joined(text: str, words: list[Span]) -> list[Span]:
    """Neighbours become one mark."""
    spans: list[Span] = []
    for word in sorted(words, key=lambda word: word.start):
        if spans and text[spans[-1].end : word.start] in ("", " ", "-"):
            spans[-1] = Span.of(text, spans[-1].start, word.end)
        else:
            spans.append(word)
    return spans
