"""What the three trainers let a user choose."""

import random
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from qelens.errors import InputError
from qelens.text.languages import base_language

Item = TypeVar("Item")

MULTILINGUAL_ENCODER = "FacebookAI/xlm-roberta-base"
_ENCODERS = {"zh": "google-bert/bert-base-chinese", "en": "FacebookAI/roberta-base"}


def default_encoder(language: str) -> str:
    return _ENCODERS.get(base_language(language), MULTILINGUAL_ENCODER)


class Training(Struct, frozen=True, kw_only=True):
    """How much of which encoder is used, and how it is trained."""

    # A Hugging Face name or a folder.
    encoder: str
    # The encoder is cut after this many layers, if it has more.
    layers: int
    # The top layers that learn. If that is all of them, the word embeddings learn too.
    trained_layers: int
    epochs: int
    fgm: bool = False
    seed: int = 1
    device: str = "cpu"


def hold_out(items: Sequence[Item], seed: int, most: int) -> tuple[list[Item], list[Item]]:
    """Items to train on, and a tenth of them, up to `most`, to choose the best epoch by."""
    if len(items) < 2:
        raise InputError(f"There is too little to train on: {len(items)} distinct examples. Give more data.")
    shuffled = random.Random(seed).sample(items, len(items))
    count = min(max(len(items) // 10, 1), most)
    return shuffled[count:], shuffled[:count]
