"""Labels to learn from: HTER from post-edits, and the split into training and development rows."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qelens.errors import InputError, UsageError, needs_extra, place
from qelens.evaluation.labels import LabelKind, Labels, column_named, read_cells, read_labels
from qelens.files.columns import find_column
from qelens.progress import Progress, no_progress
from qelens.records import MAX_SEGMENT_LENGTH, Segment
from qelens.stats.agreement import Numbers
from qelens.stats.bootstrap import Rows, number_groups
from qelens.text.analysis import analyser_for

_POSTEDIT_NAMES = ("postedit", "post edit", "postedits", "post edited", "postedited", "pe")
MIN_ROWS = 100
# The search for shifts takes minutes on anything longer.
_MAX_LENGTH_FOR_HTER = 5000
_DEV_SHARE = 0.1
_MIN_DEV_ROWS = 25
_MAX_DEV_ROWS = 1000


class Split(NamedTuple):
    train: Labels
    dev: Labels


def training_split(
    segments: Sequence[Segment],
    column: str,
    kind: LabelKind | None,
    target_lang: str,
    dev_segments: Sequence[Segment] = (),
    progress: Progress = no_progress,
) -> Split:
    """Read and vet the labels. With no `dev_segments`, a tenth of the rows (1,000 at most) is held out."""
    if len(segments) < MIN_ROWS:
        where = f"{segments[0].file}: has" if segments else "There are"
        raise InputError(f"{where} {len(segments)} rows, and training needs {MIN_ROWS} or more. Add rows.")
    rows = [*segments, *dev_segments]
    _refuse_long_segments(rows)
    labels = read_labels_or_postedits(rows, column, kind, target_lang, progress)
    in_dev = np.arange(len(rows)) >= len(segments) if dev_segments else _held_out(labels)
    split = Split(labels.take(np.flatnonzero(~in_dev)), labels.take(np.flatnonzero(in_dev)))
    for name, part in zip(("training", "development"), split, strict=True):
        if len(set(part.values)) < 2 or part.groups.max() == 0:
            raise InputError(
                f"{segments[0].file}: the {len(part)} {name} rows do not differ in source or '{column}'. "
                "Give more sources, with both good and bad translations."
            )
    return split


def read_labels_or_postedits(
    segments: Sequence[Segment],
    column: str,
    kind: LabelKind | None,
    target_lang: str | None,
    progress: Progress = no_progress,
) -> Labels:
    """A column named `postedit` holds text, from which HTER is computed."""
    if not find_column([column], *_POSTEDIT_NAMES):
        return read_labels(segments, column, kind)
    if kind not in (None, "hter"):
        raise UsageError(f"Post-edits give HTER, not {kind}. Leave out --label-kind.")
    if target_lang is None:
        raise UsageError("Give --target-lang: HTER counts words, and the language says where they end.")
    postedits = read_cells(segments, column_named(segments, column, *_POSTEDIT_NAMES) or column)
    for segment, postedit in zip(segments, postedits, strict=True):
        where = place(segment.file, segment.line)
        if postedit is None or not str(postedit).strip():
            raise InputError(
                f"{where}: '{column}' is missing. Remove the row, or copy the translation there if it "
                "needed no edit."
            )
        if max(len(segment.translation), len(str(postedit))) > _MAX_LENGTH_FOR_HTER:
            raise InputError(
                f"{where}: HTER is computed on up to {_MAX_LENGTH_FOR_HTER:,} characters. Split the row."
            )
    translations = [segment.translation for segment in segments]
    rates = hter(translations, list(map(str, postedits)), target_lang, progress)
    return Labels.of(segments, rates, "hter", "hter")


def known_postedits(segments: Sequence[Segment]) -> list[str | None]:
    """Each row's post-edit, where it has one."""
    column = column_named(segments, *_POSTEDIT_NAMES)
    if column is None:
        return [None] * len(segments)
    return [str(cell) if cell else None for cell in read_cells(segments, column)]


def hter(
    translations: Sequence[str], postedits: Sequence[str], language: str, progress: Progress = no_progress
) -> Numbers:
    """TER of each translation against its post-edit: on tokens, ignoring case, with shifts, capped at 1."""
    with needs_extra("train"):
        from sacrebleu.metrics.ter import TER

    metric = TER()
    rates = np.zeros(len(translations))
    for row, (translation, postedit) in enumerate(zip(translations, postedits, strict=True)):
        if translation != postedit:
            score = metric.sentence_score(_spaced(translation, language), [_spaced(postedit, language)])
            rates[row] = min(score.score / 100, 1)
        progress("Computing HTER", row + 1, len(rates))
    return rates


def assign_folds(segments: Sequence[Segment], count: int) -> Rows:
    """A fold from 0 to `count` - 1 for each row, the same for all translations of one source."""
    groups = number_groups(segment.source for segment in segments)
    shuffled: Rows = np.random.default_rng(0).permutation(int(groups.max()) + 1)
    return shuffled[groups] % count


def _held_out(labels: Labels) -> NDArray[np.bool_]:
    """Whole documents where the rows name enough of them, else whole sources."""
    groups = labels.groups
    if column_named(labels.segments, "doc"):
        documents = number_groups(map(str, read_cells(labels.segments, "doc")))
        if np.bincount(documents).max() <= _DEV_SHARE * len(labels):
            groups = documents
    wanted = np.clip(_DEV_SHARE * len(labels), _MIN_DEV_ROWS, _MAX_DEV_ROWS)
    shuffled = np.random.default_rng(0).permutation(groups.max() + 1)
    enough = np.searchsorted(np.cumsum(np.bincount(groups)[shuffled]), wanted) + 1
    return np.isin(groups, shuffled[:enough])


def _spaced(text: str, language: str) -> str:
    """`text` with a space wherever two words touch, as in Chinese or before a comma."""
    analysis = analyser_for(language).analyse(text)
    neighbours = zip(analysis.ends, analysis.starts[1:], analysis.words[1:], strict=False)
    cuts = [start for end, start, word in neighbours if end == start and not word.glued]
    return " ".join(text[start:end] for start, end in pairwise([0, *cuts, len(text)]))


def _refuse_long_segments(segments: Sequence[Segment]) -> None:
    for segment in segments:
        if max(len(segment.source), len(segment.translation)) > MAX_SEGMENT_LENGTH:
            raise InputError(
                f"{place(segment.file, segment.line)}: is longer than {MAX_SEGMENT_LENGTH:,} characters. "
                "Split or remove the row."
            )
