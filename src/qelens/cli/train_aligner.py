"""`qelens train aligner`: train a model that finds a term's translation in a sentence."""

from pathlib import Path
from typing import Annotated

from qelens.cli import neural_options as shared
from qelens.cli.console import note, showing_progress
from qelens.cli.options import (
    Reading,
    report_reading,
)
from qelens.cli.parameters import Argument
from qelens.errors import needs_extra


def train_aligner(
    files: Annotated[
        list[Path], Argument(help="Memories, with --glossary or --graph; or rows with a labelled term.")
    ],
    *,
    output: shared.Output,
    glossary: shared.Glossary = None,
    graph: shared.Graph = None,
    per_term: shared.PerTerm = 5,
    encoder: shared.Encoder = None,
    layers: shared.Layers = 6,
    trained_layers: shared.TrainedLayers = 1,
    epochs: shared.Epochs = 3,
    fgm: shared.Fgm = False,
    seed: shared.Seed = 1,
    device: shared.Device = "cpu",
    reading: Reading,
) -> None:
    """Train a model to mark a term's translation in a sentence, or none. Run it again to resume."""
    from qelens.files.aligned_terms import aligned_term
    from qelens.files.jobs import ReadOptions, open_job
    from qelens.models.encoder_store import ORIGINAL
    from qelens.scoring.languages import one_pair
    from qelens.training.term_models.aligner_examples import locate_terms, split_by_term, with_negatives
    from qelens.training.term_models.options import Training

    options = reading.options()
    job = open_job(files, options)
    segments = list(job)
    report_reading(job)
    source, target = one_pair(segments)
    if glossary or graph:
        options = ReadOptions(source_lang=source, target_lang=target, encoding=reading.encoding)
        terms = shared.read_terms(glossary, graph, source, options)
        pairs = ((segment.source, segment.translation) for segment in segments)
        examples = locate_terms(pairs, terms, (source, target), per_term, seed)
    else:
        examples = [aligned_term(segment) for segment in segments]
    train, dev = (with_negatives(part, seed) for part in split_by_term(examples, seed))
    note(f"Training on {len(train):,} examples; {len(dev):,} of other terms choose the epoch.")
    with needs_extra("train"):
        from qelens.training.term_models import aligner

    training = Training(
        encoder=encoder or ORIGINAL.repository,
        layers=layers,
        trained_layers=trained_layers,
        epochs=epochs,
        fgm=fgm,
        seed=seed,
        device=device,
    )
    with showing_progress() as progress:
        scores = aligner.train_aligner(train, dev, (source, target), output, training, progress)
    shared.report_scores("Exact answers (%)", scores, output)
