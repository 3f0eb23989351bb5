"""`qelens download`: fetch the encoder ahead of its first use."""

from pathlib import Path
from typing import Annotated

import typer

from qelens.cli.console import note, show, showing_progress


def download(
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="DIR", help="Write it here, to copy to a machine with no network."
        ),
    ] = None,
    original: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="DIR",
            help="Convert this copy of sentence-transformers/LaBSE; download nothing.",
        ),
    ] = None,
) -> None:
    """Fetch and convert the encoder now (1.9 GB to download, 430 MB once converted)."""
    from qelens.models.encoder import Encoder
    from qelens.models.encoder_store import install_encoder

    with showing_progress() as progress:
        directory = install_encoder(output, original, progress)
        # A folder that was there already may be damaged.
        Encoder(directory)
    show(str(directory))
    note(f"The encoder is ready.{' To use this copy, set QELENS_ENCODER to its folder.' if output else ''}")
