"""Content that one side has and the other lacks, and words that the estimator doubts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from qelens.alignment.encoder_links import EncodedText, EncoderLinks
from qelens.alignment.piece_matches import Floats
from qelens.estimator.network import EstimatorOutput, default_estimator
from qelens.estimator.pieces import estimator_input
from qelens.models.encoder import Encoder
from qelens.records import Finding, Severity, Span

# The estimator's probabilities at which a word is mentioned, and at which it is an alarm.
_MENTION = 0.7
_OMISSION_ALARM = 0.985
_ADDITION_ALARM = 0.98
_DOUBT = 0.28
# Sound translations seldom have this many suspect words in a row, so less certainty is needed.
_MAJOR_WORDS = 3
_MAJOR_ALARM = 0.9
# A translation is about something else when this share of the content is unmatched on both sides.
_UNRELATED_SHARE = 0.75
_UNRELATED_WORDS = 4


class _Run(NamedTuple):
    """Suspect content words, with nothing but grammar and punctuation between them."""

    span: Span
    words: int
    is_part_of_word: bool
    probability: float


class Meaning:
    """What the encoder and the estimator make of one pair."""

    def __init__(self, links: EncoderLinks, output: EstimatorOutput) -> None:
        self.links, self.output = links, output
        cut = len(links.source.encoding.ids)
        # For each word, the probability that the other side has nothing for it.
        self.omitted = links.source.word_means(output.unmatched[:cut])
        self.added = links.translation.word_means(output.unmatched[cut:])


def understand(encoder: Encoder, links: EncoderLinks) -> Meaning | None:
    """Of a pair that no rule has checked. None if a side has nothing to read."""
    seen = estimator_input(links, ())
    return seen and Meaning(links, default_estimator(encoder).run(seen))


def check_meaning(meaning: Meaning, findings: Sequence[Finding]) -> list[Finding]:
    """The other checks' `findings`, and new ones for the words that those have not spoken for."""
    source, translation = meaning.links.source, meaning.links.translation
    output, omitted, added = meaning.output, meaning.omitted, meaning.added
    cut = len(source.encoding.ids)
    counts, shares = zip(_unmatched_share(source, omitted), _unmatched_share(translation, added), strict=True)
    if min(shares) >= _UNRELATED_SHARE and min(counts) >= _UNRELATED_WORDS:
        return [*findings, _unrelated(source.analysis.text, translation.analysis.text)]
    # When no word of a short text is matched, a rare term or an idiom is as likely as an error.
    is_sure = max(shares) < 1 or max(counts) >= _UNRELATED_WORDS
    settled = [f for f in findings if f.is_alarm or f.kind in ("aligned", "misaligned")]
    in_source = [f.source for f in settled]
    in_translation = [f.translation for f in settled if f.is_alarm or f.kind == "aligned"]
    omissions = [_omission(run, is_sure) for run in _runs(source, omitted, _MENTION, in_source)]
    additions = [_addition(run, is_sure) for run in _runs(translation, added, _MENTION, in_translation)]
    in_translation += [finding.translation for finding in additions]
    wrong = translation.word_means((output.wrong[cut:] + output.edited[cut:]) / 2)
    doubts = map(_doubt, _runs(translation, wrong, _DOUBT, in_translation))
    return [*findings, *omissions, *additions, *doubts]


def _runs(
    text: EncodedText, probabilities: Floats, least: float, settled: list[Span | None]
) -> Iterator[_Run]:
    if probabilities.max(initial=0) < least:
        return
    analysis = text.analysis
    taken = {word for span in filter(None, settled) for word in analysis.words_in(span)}
    runs: list[list[int]] = [[]]
    for place, word in enumerate(analysis.words):
        if word.role == "content" and probabilities[place] >= least and place not in taken:
            runs[-1].append(place)
        elif runs[-1] and (word.role in ("content", "markup") or place in taken):
            runs.append([])
    for run in filter(None, runs):
        words = _word_count(text, run)
        is_part = words == 1 and analysis.is_inside_word(run[0], run[-1] + 1)
        yield _Run(analysis.span(run[0], run[-1] + 1), words, is_part, float(probabilities[run].max()))


def _word_count(text: EncodedText, places: list[int]) -> int:
    """A compound is one word, and so is a piece that spans several, as in scripts with no spaces."""
    analysis = text.analysis
    starts = [
        analysis.starts[place] for place in places if place == places[0] or not analysis.words[place].glued
    ]
    return len(set(np.searchsorted(text.encoding.offsets[:, 1], starts, "right")))


def _unmatched_share(text: EncodedText, probabilities: Floats) -> tuple[int, float]:
    """How many content words a text has, and the share of them that is unmatched."""
    content = [place for place, word in enumerate(text.analysis.words) if word.role == "content"]
    return _word_count(text, content), float(np.mean(probabilities[content] >= _MENTION)) if content else 0.0


def _severity(run: _Run, alarm: float, is_sure: bool) -> Severity:
    # Languages differ in how much of a compound they spell out.
    if run.is_part_of_word or not is_sure:
        return "info"
    if run.words >= _MAJOR_WORDS and run.probability >= _MAJOR_ALARM:
        return "major"
    return "minor" if run.probability >= alarm else "info"


def _omission(run: _Run, is_sure: bool) -> Finding:
    severity = _severity(run, _OMISSION_ALARM, is_sure)
    verb = "may be" if severity == "info" else "is"
    message = f"The meaning of {_quoted(run.span)} {verb} missing from the translation."
    return Finding(kind="omitted", severity=severity, source=run.span, message=message)


def _addition(run: _Run, is_sure: bool) -> Finding:
    severity = _severity(run, _ADDITION_ALARM, is_sure)
    verb = "seems to stand" if severity == "info" else "stands"
    message = f"{_quoted(run.span)} {verb} for nothing in the source."
    return Finding(kind="added", severity=severity, translation=run.span, message=message)


def _doubt(run: _Run) -> Finding:
    message = f"{_quoted(run.span)} may be mistranslated."
    return Finding(kind="added", severity="info", translation=run.span, message=message)


def _unrelated(source: str, translation: str) -> Finding:
    return Finding(
        kind="added",
        severity="critical",
        source=Span.of(source, 0, len(source)),
        translation=Span.of(translation, 0, len(translation)),
        message="The translation is about something else. It may belong to another segment.",
    )


def _quoted(span: Span) -> str:
    return f"“{span.text}”" if len(span.text) <= 60 else f"“{span.text[:40]}…{span.text[-15:]}”"
