"""`qelens train ner`: train a term recogniser on labels, on a glossary, or on both."""

from pathlib import Path
from typing import Annotated

from qelens.cli import neural_options as shared
from qelens.cli.console import note, showing_progress
from qelens.cli.options import Encoding, TargetLang
from qelens.cli.parameters import Argument, Option
from qelens.errors import UsageError, needs_extra

_DEV_SENTENCES = 300


def train_ner(
    lang: Annotated[str, Option(metavar="TAG", help="The sentences' language, such as zh or en.")],
    output: shared.Output,
    file: Annotated[Path | None, Argument(help="Labelled sentences: JSON Lines or CoNLL BIO.")] = None,
    dev: Annotated[
        Path | None, Option(help="Labelled sentences that choose the epoch.", show_default="a tenth")
    ] = None,
    text: Annotated[
        list[Path] | None, Option(help="Raw text or a memory, to label from --glossary or --graph.")
    ] = None,
    glossary: shared.Glossary = None,
    graph: shared.Graph = None,
    per_term: shared.PerTerm = 5,
    encoder: shared.Encoder = None,
    layers: shared.Layers = 6,
    trained_layers: shared.TrainedLayers = 0,
    paper_sizes: Annotated[
        bool, Option("--paper-sizes", help="W2NER at its published size.", panel="Training")
    ] = False,
    epochs: shared.Epochs = 10,
    fgm: shared.Fgm = False,
    seed: shared.Seed = 1,
    device: shared.Device = "cpu",
    target_lang: TargetLang = None,
    encoding: Encoding = None,
) -> None:
    """Train a W2NER recogniser for flat, nested and discontinuous terms. Run it again to resume."""
    from qelens.files.entities import read_labelled
    from qelens.files.reading import InputFile
    from qelens.text.languages import normalise_tag
    from qelens.training.term_models.distant import label_texts
    from qelens.training.term_models.options import Training, default_encoder, hold_out

    if bool(text) != bool(glossary or graph) or not (file or text):
        raise UsageError("Give labelled sentences as FILE, or --text with --glossary or --graph, or both.")
    language = normalise_tag(lang)
    options = shared.options_for(language, target_lang, encoding)
    train = read_labelled(InputFile(file, options)) if file else []
    held_out = read_labelled(InputFile(dev, options)) if dev else []
    if train and not held_out:
        train, held_out = hold_out(train, seed, _DEV_SENTENCES)
    if text:
        terms = shared.read_terms(glossary, graph, language, options)
        texts = shared.read_texts(text, language, options)
        distant = label_texts(texts, terms, language, [*train, *held_out], per_term, seed)
        note(f"Labelled {len(distant):,} sentences from the known terms.")
        if not held_out:
            distant, held_out = hold_out(distant, seed, _DEV_SENTENCES)
        train += distant
    with needs_extra("train"):
        from qelens.training.term_models.ner import train_recogniser
        from qelens.training.term_models.w2ner import LEAN, PAPER

    training = Training(
        encoder=encoder or default_encoder(language),
        layers=layers,
        trained_layers=trained_layers,
        epochs=epochs,
        fgm=fgm,
        seed=seed,
        device=device,
    )
    sizes = PAPER if paper_sizes else LEAN
    with showing_progress() as progress:
        scores = train_recogniser(train, held_out, language, output, training, sizes, progress)
    shared.report_scores("Dev F1", scores, output)
