"""`qelens train features`: sentence embeddings, cross-entropies and baseline features under an SVR."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from qelens.cli import label_options as labelled
from qelens.cli.console import note, showing_progress
from qelens.cli.options import Reading, report_reading
from qelens.cli.parameters import Option
from qelens.errors import UsageError, needs_extra

if TYPE_CHECKING:
    from qelens.feature_model.feature_set import Group

CorpusFiles = Annotated[
    list[Path] | None,
    Option("--corpus", metavar="MEMORY", help="More text for the language resources. Repeatable."),
]
CorpusPairs = Annotated[int, Option(min=1, help="A larger corpus is sampled down to this many pairs.")]
Groups = Annotated[
    str | None,
    Option(
        "--features",
        metavar="GROUP,...",
        help="Any of embeddings, entropies, baseline, ratios, edits.",
        show_default="all",
    ),
]
Size = Annotated[
    int | None, Option(min=1, max=4096, help="Of that side's word vectors.", show_default="64 to 256")
]
Paper = Annotated[
    bool,
    Option("--paper", help="The settings of Chen et al., which suit a corpus of millions of pairs."),
]
Fast = Annotated[bool, Option("--fast", help="Compare with fast mode, not the shipped model: no download.")]


def train_features(
    files: labelled.LabelledFiles,
    *,
    label: labelled.LabelOption,
    output: labelled.ModelOutput,
    label_kind: labelled.LabelKindOption = None,
    dev: labelled.DevOption = None,
    corpus: CorpusFiles = None,
    corpus_pairs: CorpusPairs = 200_000,
    features: Groups = None,
    source_size: Size = None,
    target_size: Size = None,
    paper: Paper = False,
    fast: Fast = False,
    reading: Reading,
) -> None:
    """Train a quality model that needs no encoder, from post-edits or scores."""
    from qelens.files.jobs import ReadOptions, open_job
    from qelens.models.directory import check_destination
    from qelens.training.feature_model.svr import MAX_ROWS

    with needs_extra("train"):
        from qelens.training.feature_model import fit as training

    check_destination(output)
    chosen: dict[str, Any] = {
        "groups": _groups(features),
        "source_size": source_size,
        "target_size": target_size,
    }
    recipe = training.PAPER_RECIPE if paper else training.DEFAULT_RECIPE
    recipe = recipe._replace(**{name: value for name, value in chosen.items() if value})
    options = reading.options()
    with showing_progress() as progress:
        split, languages = labelled.read_split(files, dev, label, label_kind, options, progress)
        pairs: training.Corpus = ()
        if corpus:
            memory = open_job(
                corpus, ReadOptions(source_lang=languages[0], target_lang=languages[1], skip_fuzzy=True)
            )
            rows = [*split.train.segments, *split.dev.segments]
            pairs = training.sample_corpus(memory, rows, languages, corpus_pairs, progress)
            report_reading(memory)
        note(f"{len(split.train):,} training rows, {len(split.dev):,} held out, {len(pairs):,} corpus pairs.")
        if len(split.train) > MAX_ROWS:
            note(f"The language resources read every row, and the regression a sample of {MAX_ROWS:,}.")
        outcome = training.train_features(
            split, languages, output, pairs, recipe, fast=fast, progress=progress
        )
    labelled.print_outcome(outcome, output)


def _groups(listed: str | None) -> "list[Group]":
    from qelens.feature_model.feature_set import GROUPS

    names = (listed or "").lower().replace(",", " ").split()
    for name in names:
        if name not in GROUPS:
            raise UsageError(f"--features: {name!r} is not a group. Choose from: {', '.join(GROUPS)}.")
    return [group for group in GROUPS if group in names]
