"""`qelens train encoder`: adapt an encoder to a domain's text."""

from pathlib import Path
from typing import Annotated

from qelens.cli import neural_options as shared
from qelens.cli.console import note, showing_progress
from qelens.cli.options import Encoding, TargetLang
from qelens.cli.parameters import Argument, Option
from qelens.errors import needs_extra


def train_encoder(
    files: Annotated[list[Path], Argument(help="Text, one sentence a line; or memories.")],
    lang: Annotated[str, Option(metavar="TAG", help="The text's language, or a memory's side.")],
    output: shared.Output,
    encoder: shared.Encoder = None,
    layers: shared.Layers = 12,
    epochs: shared.Epochs = 1,
    seed: shared.Seed = 1,
    device: shared.Device = "cpu",
    target_lang: TargetLang = None,
    encoding: Encoding = None,
) -> None:
    """Go on with an encoder's masked-language training on your text. Give the result as --encoder."""
    from qelens.text.languages import normalise_tag
    from qelens.training.term_models.options import Training, default_encoder

    language = normalise_tag(lang)
    texts = list(shared.read_texts(files, language, shared.options_for(language, target_lang, encoding)))
    with needs_extra("train"):
        from qelens.training.term_models import pretraining

    training = Training(
        encoder=encoder or default_encoder(language),
        layers=layers,
        # The recogniser and the aligner read the lower layers, so those must learn too.
        trained_layers=layers,
        epochs=epochs,
        seed=seed,
        device=device,
    )
    with showing_progress() as progress:
        before, *after = pretraining.train_encoder(texts, output, training, progress)
    note(f"Masked-word loss on held-out text: {before:.2f} before, {min(after):.2f} after. Wrote {output}.")
