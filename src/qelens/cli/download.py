"""`qelens download`: fetch the encoder and the second reader ahead of their first use."""

import os
from pathlib import Path
from typing import Annotated

from qelens.cli.console import note, show, showing_progress
from qelens.cli.parameters import Option


def download(
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="DIR", help="Write them here, to copy to a machine with no network."
        ),
    ] = None,
    original: Annotated[
        Path | None,
        Option(
            "--from",
            metavar="DIR",
            help="Convert this copy of sentence-transformers/LaBSE; download nothing.",
        ),
    ] = None,
    original_reader: Annotated[
        Path | None,
        Option("--reader-from", metavar="DIR", help="Convert this copy of the second reader's own files."),
    ] = None,
) -> None:
    """Fetch and convert the encoder and the second reader now (2.5 GB to download, 750 MB converted)."""
    from qelens.models import reader
    from qelens.models.encoder import Encoder
    from qelens.models.encoder_store import install_encoder
    from qelens.models.reader_store import install_reader

    has_reader = original_reader or not original
    with showing_progress() as progress:
        directory = install_encoder(output, original, progress)
        # A folder that was there already may be damaged.
        Encoder(directory)
        if has_reader:
            inside = directory / reader.KIND if output or os.environ.get("QELENS_ENCODER") else None
            reader.Reader(install_reader(inside, original_reader, progress))
    show(str(directory))
    ready = "The encoder and the second reader are ready."
    if not has_reader:
        ready = "The encoder is ready. To convert the second reader too, give --reader-from."
    note(f"{ready}{' To use this copy, set QELENS_ENCODER to its folder.' if output else ''}")
