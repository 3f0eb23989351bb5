"""Finding the encoder on this machine, and fetching and converting it on first use."""

import os
import shutil
from functools import cache
from pathlib import Path

from qelens.cache import cache_folder
from qelens.errors import ModelError
from qelens.models import encoder
from qelens.models.directory import MANIFEST, read_config, writing_model
from qelens.models.encoder import Encoder, EncoderConfig
from qelens.models.encoder_check import check_files
from qelens.models.originals import Original, checkpoint, download, preparing, write_embeddings
from qelens.progress import Progress, no_progress

ORIGINAL = Original(
    title="encoder",
    repository="sentence-transformers/LaBSE",
    revision="836121a0533e5664b21c7aacc5d22951f2b8b25b",
    files=("config.json", "vocab.txt", "model.safetensors"),
    size="1.9 GB",
    way_round="--fast, which needs no encoder",
)
LAYERS = 5

# As its model card lists them, with the other codes that Norwegian, Tagalog and Kurdish go by.
_LANGUAGES = (
    "af am ar as az be bg bn bo bs ca ceb co cs cy da de el en eo es et eu fa fi fil fr fy ga gd gl gu ha "
    "haw he hi hmn hr ht hu hy id ig is it ja jv ka kk km kmr kn ko ku ky la lb lo lt lv mg mi mk ml mn "
    "mr ms mt my nb ne nl nn no ny or pa pl pt ro ru rw si sk sl sm sn so sq sr st su sv sw ta te tg th "
    "tk tl tr tt ug uk ur uz vi wo xh yi yo zh zu"
)


def load_encoder(progress: Progress = no_progress) -> Encoder:
    """The encoder, fetched if need be. Each process opens it once."""
    return _open(install_encoder(progress=progress))


def install_encoder(
    directory: Path | None = None, original: Path | None = None, progress: Progress = no_progress
) -> Path:
    """Make sure that `directory` holds the converted encoder. `original` has LaBSE's own files."""
    if directory is None and (chosen := os.environ.get("QELENS_ENCODER")):
        if not (Path(chosen) / MANIFEST).is_file():
            raise ModelError(
                f"QELENS_ENCODER names {chosen}, which holds no encoder. "
                f"Make one with: qelens download -o {chosen}"
            )
        return Path(chosen)
    directory = directory or cache_folder() / _name(LAYERS)
    if (directory / MANIFEST).is_file():
        read_config(directory, encoder.KIND, EncoderConfig)
        return directory
    with preparing(directory, ORIGINAL, progress) as is_needed:
        if is_needed:
            convert(original or download(ORIGINAL, progress), directory, LAYERS, progress)
    return directory


def convert(original: Path, directory: Path, layers: int, progress: Progress = no_progress) -> None:
    """Write the embeddings and the first layers of a BERT checkpoint in 8 bits."""
    from qelens.models.encoder_graph import build_graph

    with (
        checkpoint(ORIGINAL, original) as (weights, shape),
        writing_model(directory, encoder.KIND, EncoderConfig(_name(layers), layers, _LANGUAGES)) as folder,
    ):
        graph = build_graph(weights.get_tensor, layers, shape["num_attention_heads"], shape["layer_norm_eps"])
        (folder / encoder.GRAPH_FILE).write_bytes(graph.SerializeToString())
        shutil.copyfile(original / "vocab.txt", folder / encoder.VOCABULARY_FILE)
        write_embeddings(weights.get_slice("embeddings.word_embeddings.weight"), folder, ORIGINAL, progress)
        check_files(folder, _name(layers))


def _name(layers: int) -> str:
    return f"labse-{ORIGINAL.revision[:7]}-{layers}"


_open = cache(Encoder)
