"""Findings about meaning: what the translation changes, lacks or adds."""

from collections.abc import Iterator, Sequence

import numpy as np

from qelens.alignment.encoder_links import EncodedText, EncoderLinks
from qelens.alignment.piece_matches import Floats
from qelens.estimator.network import EstimatorOutput
from qelens.estimator.passages import LIKELY_UNMATCHED, Opinion, Passage, log_odds, probability
from qelens.estimator.word_runs import content_words, likeliest_words, runs_of, word_count, words_in
from qelens.records import Finding, Severity, Span

# The probability from which a word counts as unmatched.
_UNMATCHED = 0.7
# The probabilities at which it is mentioned, and at which it is an alarm. Sound text often adds one.
_OMISSION, _ADDITION = (0.7, 0.985), (0.8, 0.98)
# Sound translations seldom have this many suspect words in a row, so less certainty is needed.
_MAJOR_WORDS = 3
_MAJOR_ALARM = 0.9
# The log-odds at which the second reader is sure that a passage lacks or adds something.
_SURELY_UNMATCHED = 2.0
# A translation is about something else when this share of the content is unmatched on both sides.
_UNRELATED_SHARE = 0.75
_UNRELATED_WORDS = 4
# How far short of its alarm a changed meaning is still mentioned, in log-odds.
_FLIP_MENTION = -2.5


class Meaning:
    """What the models make of one pair, as a whole and passage by passage."""

    def __init__(self, links: EncoderLinks, output: EstimatorOutput, passages: Sequence[Passage]) -> None:
        self.links, self.output, self.passages = links, output, passages
        # For each word, the probability that the other side has nothing for it.
        self.omitted, self.added = of_words(links, output.unmatched)


def check_meaning(meaning: Meaning, findings: Sequence[Finding]) -> list[Finding]:
    """Findings for the words that the other checks' `findings` have not spoken for."""
    settled = list(filter(is_settled, findings))
    return [finding for passage in meaning.passages for finding in _alarms_or_doubts(passage, settled)]


def is_settled(finding: Finding) -> bool:
    return (finding.is_alarm and not finding.is_cosmetic) or finding.kind in ("aligned", "misaligned")


def _alarms_or_doubts(passage: Passage, settled: list[Finding]) -> list[Finding]:
    """Doubts would only crowd a sentence that has a major alarm."""
    found = _check(passage, settled)
    return [f for f in found if f.is_alarm] if any(f.severity == "major" for f in found) else found


def _check(passage: Passage, settled: list[Finding]) -> list[Finding]:
    links, output, opinion = passage
    source, translation = links.source, links.translation
    in_source, in_translation = marked_words(settled)
    if output is None:
        return [
            *map(_omission, _alone(source, in_source)),
            *map(_addition, _alone(translation, in_translation)),
        ]
    omitted, added = of_words(links, output.unmatched)
    if opinion:
        omitted = probability(opinion.mixed(log_odds(omitted), opinion.source.unmatched))
        added = probability(opinion.mixed(log_odds(added), opinion.translation.unmatched))
    counts, shares = zip(_unmatched_share(source, omitted), _unmatched_share(translation, added), strict=True)
    if min(shares) >= _UNRELATED_SHARE and min(counts) >= _UNRELATED_WORDS:
        return [_unrelated(links)]
    # When no word of a short text is matched, a rare term or an idiom is as likely as an error.
    is_sure = max(shares) < 1 or max(counts) >= _UNRELATED_WORDS
    lacking, extra = (opinion.scores.lacking, opinion.scores.extra) if opinion else (0, 0)
    found = [
        *map(_omission, _unmatched(source, omitted, in_source, _OMISSION, is_sure, lacking)),
        *map(_addition, _unmatched(translation, added, in_translation, _ADDITION, is_sure, extra)),
    ]
    # A lost or invented clause changes the meaning too, and is the plainer thing to say.
    flip = opinion and _flip(links, opinion, [*settled, *(f for f in found if f.severity == "major")])
    if not flip or (not flip.is_alarm and any(_share_words(f, flip) for f in found)):
        return found
    return [flip, *(f for f in found if f.severity == "major" or not _share_words(f, flip))]


def of_words(links: EncoderLinks, of_pieces: Floats) -> tuple[Floats, Floats]:
    cut = len(links.source.encoding.ids)
    return links.source.word_means(of_pieces[:cut]), links.translation.word_means(of_pieces[cut:])


def marked_words(settled: list[Finding]) -> tuple[list[Span | None], list[Span | None]]:
    return [f.source for f in settled], [f.translation for f in settled if f.is_alarm or f.kind == "aligned"]


def _unmatched_share(text: EncodedText, probabilities: Floats) -> tuple[int, float]:
    """How many content words a text has, and the share of them that is unmatched."""
    content = content_words(text)
    return word_count(text, content), float(np.mean(probabilities[content] >= _UNMATCHED)) if content else 0.0


def _alone(text: EncodedText, settled: list[Span | None]) -> Iterator[tuple[Span, Severity]]:
    """Sentences that the other side has nothing for, unless another check has marked most of their words."""
    content = content_words(text)
    if 2 * len(words_in(text, settled).intersection(content)) < len(content):
        yield _whole(text), "major"


def _whole(text: EncodedText) -> Span:
    return text.analysis.span(0, len(text.analysis.words))


def _unmatched(
    text: EncodedText,
    unmatched: Floats,
    settled: list[Span | None],
    limits: tuple[float, float],
    is_sure: bool,
    much: float,
) -> Iterator[tuple[Span, Severity]]:
    """`much` is the second reader's log-odds that more than a word is unmatched."""
    mention, alarm = limits
    is_much = much >= LIKELY_UNMATCHED
    least = min(_UNMATCHED, 0.6 * unmatched[content_words(text)].max(initial=0.3)) if is_much else _UNMATCHED
    runs = list(runs_of(text, unmatched, least, settled))
    longest = max(runs, key=lambda run: run.words * run.probability, default=None)
    for run in runs:
        # Languages differ in how much of a compound they spell out.
        if run.is_part_of_word or not is_sure:
            yield run.span, "info"
        elif run.words >= _MAJOR_WORDS and run.probability >= _MAJOR_ALARM:
            yield run.span, "major"
        elif is_much and run is longest:
            yield run.span, "major" if run.words > 1 and much >= _SURELY_UNMATCHED else "minor"
        elif run.probability >= mention:
            yield run.span, "minor" if run.probability >= alarm else "info"


def _flip(links: EncoderLinks, opinion: Opinion, settled: list[Finding]) -> Finding | None:
    if opinion.flip < _FLIP_MENTION:
        return None
    source, translation = likeliest_words(
        (links.source, opinion.source.flipped), (links.translation, opinion.translation.flipped)
    )
    if not (span := translation or source):
        return None
    message = f"The meaning {'changes' if opinion.flip >= 0 else 'may change'} at {quoted(span)}"
    message += f", where the source has {quoted(source)}." if source and translation else "."
    severity: Severity = "major" if opinion.flip >= 0 else "info"
    flip = Finding(
        kind="mistranslated", severity=severity, source=source, translation=translation, message=message
    )
    # A known term may look like another word, but a negation beside it is still a change.
    if any(_share_words(f, flip) if f.is_alarm else _covers(f, flip) for f in settled):
        return None
    return flip


def _share_words(first: Finding, second: Finding) -> bool:
    sides = (first.source, second.source), (first.translation, second.translation)
    return any(one and other and one.overlaps(other) for one, other in sides)


def _covers(outer: Finding, inner: Finding) -> bool:
    sides = (outer.source, inner.source), (outer.translation, inner.translation)
    return all(
        not part or (whole and whole.start <= part.start and part.end <= whole.end) for whole, part in sides
    )


def _omission(found: tuple[Span, Severity]) -> Finding:
    span, severity = found
    verb = "may be" if severity == "info" else "is"
    message = f"The meaning of {quoted(span)} {verb} missing from the translation."
    return Finding(kind="omitted", severity=severity, source=span, message=message)


def _addition(found: tuple[Span, Severity]) -> Finding:
    span, severity = found
    verb = "seems to stand" if severity == "info" else "stands"
    message = f"{quoted(span)} {verb} for nothing in the source."
    return Finding(kind="added", severity=severity, translation=span, message=message)


def _unrelated(links: EncoderLinks) -> Finding:
    return Finding(
        kind="added",
        severity="critical",
        source=_whole(links.source),
        translation=_whole(links.translation),
        message="The translation is about something else. It may belong to another segment.",
    )


def quoted(span: Span) -> str:
    return f"“{span.text}”" if len(span.text) <= 60 else f"“{span.text[:40]}…{span.text[-15:]}”"
