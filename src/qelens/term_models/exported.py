"""Running a network that `qelens train` exported, without torch."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from qelens.errors import ModelError
from qelens.models.encoder import open_session

NETWORK, EMBEDDINGS, TOKENIZER = "network.onnx", "embeddings.npy", "tokenizer.json"


def plain_tokenizer(description: str) -> Tokenizer:
    """A tokeniser that never pads or cuts, and reads `<s>` in a user's text as text."""
    tokenizer = Tokenizer.from_str(description)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return tokenizer


class ExportedNetwork:
    """One sentence a call, so that no result depends on its neighbours."""

    def __init__(self, directory: Path, threads: int = 0) -> None:
        try:
            self.tokenizer = plain_tokenizer((directory / TOKENIZER).read_text(encoding="utf-8"))
            # The table is most of a multilingual model, and a job touches little of it.
            self._embeddings = np.load(directory / EMBEDDINGS, mmap_mode="r")
            self._session = open_session(directory / NETWORK, threads)
        except Exception as error:  # Both libraries raise subclasses of nothing narrower.
            raise ModelError(f"{directory}: is damaged: {error}. Train or copy the model again.") from error

    def run(self, ids: list[int], layout: NDArray[np.int64]) -> NDArray[Any]:
        inputs = {"embedded": self._embeddings[ids].astype(np.float32)[None], "layout": layout[None]}
        output: NDArray[Any] = self._session.run(None, inputs)[0][0]
        return output
