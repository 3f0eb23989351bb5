"""Going on with an encoder's masked-language training, on text of the user's domain."""

from collections.abc import Sequence
from pathlib import Path

import torch
from msgspec import Struct
from torch import Tensor, nn
from torch.nn import functional

from qelens.errors import InputError, ModelError
from qelens.models.directory import check_destination, writing_model
from qelens.progress import Progress, no_progress
from qelens.term_models.windows import WINDOW_PIECES, overlapping, special_pieces
from qelens.training.term_models.backbone import Backbone
from qelens.training.term_models.checkpoint import workspace
from qelens.training.term_models.export import write_card
from qelens.training.term_models.inputs import Encoded, Inputs
from qelens.training.term_models.loop import BATCH_SIZE, batches, fit
from qelens.training.term_models.options import Training, hold_out

KIND = "pretrained encoder"
# BERT's recipe: of the chosen pieces, 80% are masked, 10% are replaced at random and 10% are left.
_CHOSEN, _MASKED, _REPLACED = 0.15, 0.8, 0.1
_DEV_TEXTS = 100


class EncoderConfig(Struct, frozen=True):
    base: str


def train_encoder(
    texts: Sequence[str], destination: Path, training: Training, progress: Progress = no_progress
) -> list[float]:
    """Write a Hugging Face folder, and return the held-out loss at the start and after each epoch."""
    check_destination(destination)
    torch.manual_seed(training.seed)
    train, dev = hold_out(list(dict.fromkeys(filter(str.strip, texts))), training.seed, _DEV_TEXTS)
    task = _MaskedLanguage(train, dev, Backbone(training, masked_lm=True))
    with workspace(destination, training, train, dev) as checkpoints:
        with torch.no_grad():
            at_start = task.dev_score()
        losses = [-score for score in [at_start, *fit(task, training, checkpoints, progress)]]
        with writing_model(destination, KIND, EncoderConfig(training.encoder)) as folder:
            try:
                task.backbone.whole.save_pretrained(folder)
                task.backbone.pretrained_tokenizer.save_pretrained(folder)
            except Exception as error:  # On a full disk, neither library raises an OSError.
                raise ModelError(f"{destination}: cannot be written: {error}") from error
            facts = {"texts": len(train), "dev loss before": losses[0], "dev loss": min(losses[1:])}
            write_card(folder, "Encoder with in-domain pre-training", training, facts)
    return losses


class _MaskedLanguage:
    encoder_rate = 5e-5
    head_rate = 5e-4

    def __init__(self, train: Sequence[str], dev: Sequence[str], backbone: Backbone) -> None:
        self.backbone = backbone
        whole = backbone.whole.eval()
        self.head: nn.Module = nn.ModuleList(
            part for part in whole.children() if part is not whole.base_model
        )
        # The output table is the input table. Moving its every row each step costs more than all the layers.
        backbone.embeddings.requires_grad_(False)
        self._opening, self._closing = special_pieces(backbone.tokenizer, "a")
        examples, held_out = self._sequences(train), self._sequences(dev)
        self.sizes = [len(ids) for ids in examples]
        self._dev_batches = batches([len(ids) for ids in held_out], len(examples))
        self.inputs = Inputs(examples + held_out, backbone, cached=False)

    def _sequences(self, texts: Sequence[str]) -> list[list[int]]:
        """Texts in a seeded order, packed into full windows so that every batch is full too."""
        encodings = self.backbone.tokenizer.encode_batch(list(texts), add_special_tokens=False)
        ids = [piece for encoding in encodings for piece in encoding.ids]
        if not ids:
            raise InputError("The text has nothing that the encoder can read. Give more text.")
        windows = overlapping([1] * len(ids), WINDOW_PIECES - 2, 0)
        return [[*self._opening, *ids[window.start : window.stop], *self._closing] for window in windows]

    def loss(self, numbers: list[int], encoded: Encoded) -> Tensor:
        return self._losses(encoded).sum() / (_CHOSEN * BATCH_SIZE)

    def dev_score(self) -> float:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            return -float(torch.cat([self._losses(self.inputs.batch(n)) for n in self._dev_batches]).mean())

    def _losses(self, encoded: Encoded) -> Tensor:
        ids, tokenizer = encoded.ids.cpu(), self.backbone.pretrained_tokenizer
        draws = torch.rand(ids.shape)
        draws[:, : len(self._opening)] = draws[:, ids.shape[1] - len(self._closing) :] = 1
        chosen, fate = draws <= max(_CHOSEN, float(draws.min())), torch.rand(ids.shape)
        shown = ids.masked_fill(chosen & (fate < _MASKED), tokenizer.mask_token_id)
        shown = torch.where(chosen & (fate > 1 - _REPLACED), torch.randint(len(tokenizer), ids.shape), shown)
        device = encoded.ids.device
        # Scoring the whole vocabulary is costly, so only the chosen pieces reach that layer.
        output_layer = self.backbone.whole.get_output_embeddings()
        with output_layer.register_forward_pre_hook(lambda _, given: given[0][chosen.to(device)]):
            logits = self.backbone.whole(input_ids=shown.to(device)).logits
        return functional.cross_entropy(logits, ids[chosen].to(device), reduction="none")
