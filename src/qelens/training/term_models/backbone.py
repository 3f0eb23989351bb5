"""A pretrained encoder, cut short, whose frozen lower layers need to run only once per sentence."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from qelens.errors import ModelError
from qelens.term_models.exported import plain_tokenizer
from qelens.training.term_models.options import Training


class Backbone(nn.Module):
    def __init__(self, training: Training, masked_lm: bool = False) -> None:
        super().__init__()
        self.whole, self.pretrained_tokenizer = _load(training.encoder, masked_lm)
        self.tokenizer = plain_tokenizer(self.pretrained_tokenizer.backend_tokenizer.to_str())
        self.width: int = self.whole.config.hidden_size
        self._stack_name = _find_stack(self.whole, training.encoder)
        del self._stack[training.layers :]
        self.whole.config.num_hidden_layers = len(self._stack)
        self.frozen = max(len(self._stack) - training.trained_layers, 0)
        if self.frozen:
            self.whole.base_model.requires_grad_(False)
            self._stack[self.frozen :].requires_grad_(True)

    @property
    def _stack(self) -> Any:
        return self.whole.get_submodule(self._stack_name)

    @property
    def embeddings(self) -> Tensor:
        weight: Tensor = self.whole.get_input_embeddings().weight
        return weight

    def lower(self, ids: Tensor, mask: Tensor) -> Tensor:
        """The states that leave the frozen layers."""
        with self._only(slice(self.frozen)):
            return self._run(input_ids=ids, attention_mask=mask)

    def forward(self, ids: Tensor, mask: Tensor, lower: Tensor | None) -> Tensor:
        """The last layer's states, starting from the result of `lower` if there is one."""
        if lower is None:
            return self._run(input_ids=ids, attention_mask=mask)
        if self.frozen == len(self._stack):
            return lower
        # The model's own forward pass knows what masks and positions its layers want.
        with (
            self._only(slice(self.frozen, None)),
            self._stack[0].register_forward_pre_hook(lambda _, given: (lower, *given[1:])),
        ):
            return self._run(input_ids=ids, attention_mask=mask)

    def from_embedded(self, embedded: Tensor) -> Tensor:
        return self._run(inputs_embeds=embedded)

    def _run(self, **inputs: Tensor) -> Tensor:
        states: Tensor = self.whole.base_model(**inputs).last_hidden_state
        return states

    @contextmanager
    def _only(self, layers: slice) -> Iterator[None]:
        stack = self._stack
        self.whole.set_submodule(self._stack_name, stack[layers])
        try:
            yield
        finally:
            self.whole.set_submodule(self._stack_name, stack)


def _load(name: str, masked_lm: bool) -> tuple[Any, Any]:
    if not Path(name).is_dir() and (name.startswith((".", "~")) or Path(name).is_absolute()):
        raise ModelError(f"{name}: no such folder. Give an encoder's folder or its Hugging Face name.")
    # Their reports list the pretraining heads that are left out on purpose.
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    loader = transformers.AutoModelForMaskedLM if masked_lm else transformers.AutoModel
    try:
        model = loader.from_pretrained(name, dtype=torch.float32, trust_remote_code=False)
        return model, transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise ModelError(
            f"{name}: cannot be loaded as an encoder: {str(error).splitlines()[0]} "
            "Check the name or the folder, and the network if it has yet to be downloaded."
        ) from error


def _find_stack(model: Any, name: str) -> str:
    for path, module in model.named_modules():
        if isinstance(module, nn.ModuleList) and len(module) == model.config.num_hidden_layers:
            return str(path)
    raise ModelError(
        f"{name}: has no stack of layers that qelens can cut. Use an encoder of the BERT family."
    )
