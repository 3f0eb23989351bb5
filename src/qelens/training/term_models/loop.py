"""The training loop that the recogniser, the aligner and the encoder share."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Protocol

import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn

from qelens.errors import ModelError, UsageError
from qelens.files.output import replacing
from qelens.progress import Progress
from qelens.training.precision import mixed_precision
from qelens.training.term_models.backbone import Backbone
from qelens.training.term_models.inputs import Encoded, Inputs
from qelens.training.term_models.options import Training

BATCH_SIZE = 384
_WARM_UP = 0.1
_MAX_GRADIENT_NORM = 5.0
_FGM_EPSILON = 1.0
_SECONDS_BETWEEN_CHECKPOINTS = 60


class Task(Protocol):
    """What differs between the trainers. Examples are known by their number in `inputs`."""

    backbone: Backbone
    head: nn.Module
    inputs: Inputs
    # The size of each training example. A batch holds examples of one size, so a head needs no padding.
    sizes: list[int]
    encoder_rate: float
    head_rate: float

    def loss(self, numbers: list[int], encoded: Encoded) -> Tensor: ...

    def dev_score(self) -> float:
        """Higher is better."""


def batches(sizes: Sequence[int], first: int = 0, shuffler: random.Random | None = None) -> list[list[int]]:
    """Example numbers, counted from `first`, in batches of one size."""
    by_size = defaultdict(list)
    for number, size in enumerate(sizes, first):
        by_size[size].append(number)
    result = []
    for size, numbers in by_size.items():
        if shuffler:
            shuffler.shuffle(numbers)
        count = min(math.ceil(len(numbers) * size / BATCH_SIZE), len(numbers))
        result += [numbers[start::count] for start in range(count)]
    if shuffler:
        shuffler.shuffle(result)
    return result


def open_device(name: str) -> torch.device:
    try:
        torch.ones(1, device=name).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).splitlines()[0]
        raise UsageError(f"--device {name}: cannot be used: {reason}. Leave it out for the CPU.") from error
    return torch.device(name)


def fit(task: Task, training: Training, folder: Path, progress: Progress) -> list[float]:
    """Train, leave the best epoch's weights in the task's modules, and return each epoch's dev score."""
    device = open_device(training.device)
    network = nn.ModuleList([task.backbone, task.head]).to(device)
    with mixed_precision(device):
        task.inputs.cache(folder / "states", progress)
    state = _State(task, folder / "state.safetensors")
    steps_per_epoch = len(batches(task.sizes))
    total = steps_per_epoch * training.epochs
    for epoch in range(len(state.scores), training.epochs):
        network.train()
        order = batches(task.sizes, shuffler=random.Random(f"{training.seed} {epoch}"))
        for numbers in order[state.step - epoch * steps_per_epoch :]:
            # Seeding every step makes a resumed run the same as an unbroken one.
            torch.manual_seed(random.Random(f"{training.seed} {state.step}").getrandbits(63))
            _backward(task, numbers, training.fgm, device)
            state.update(
                min((state.step + 1) / (_WARM_UP * total), (1 - state.step / total) / (1 - _WARM_UP), 1)
            )
            progress("Training", state.step, total)
        network.eval()
        with torch.no_grad(), mixed_precision(device):
            state.end_epoch(task.dev_score())
    state.restore_best()
    network.eval().cpu()
    return state.scores


def _backward(task: Task, numbers: list[int], fgm: bool, device: torch.device) -> None:
    encoded = task.inputs.batch(numbers)
    entry = task.backbone.embeddings if encoded.lower is None else encoded.lower.requires_grad_(fgm)

    def accumulate() -> None:
        with mixed_precision(device):
            loss = task.loss(numbers, encoded)
        if not loss.isfinite():
            raise ModelError("Training diverged: the loss is not a number. Try another --seed or encoder.")
        torch.autograd.backward(loss)

    accumulate()
    if fgm:
        with adversarial(entry):
            accumulate()


@contextmanager
def adversarial(vectors: Tensor) -> Iterator[None]:
    """FGM: move `vectors` up their gradient for the length of the block.

    The step is measured in mean vector lengths: about 1 for word embeddings, and 20 for hidden states.
    """
    original = vectors.detach().clone()
    if vectors.grad is not None and 0 < (norm := vectors.grad.norm()) < math.inf:
        vectors.data += _FGM_EPSILON * original.norm(dim=-1).mean() * vectors.grad / norm
    try:
        yield
    finally:
        vectors.data.copy_(original)


class _State:
    """The weights that learn, their optimiser and the best epoch so far, saved in one file."""

    def __init__(self, task: Task, path: Path) -> None:
        head = [p for p in task.head.parameters() if p.requires_grad]
        in_head = set(head)
        encoder = [p for p in task.backbone.parameters() if p.requires_grad and p not in in_head]
        self._weights = encoder + head
        self._rates = task.encoder_rate, task.head_rate
        self._optimiser = torch.optim.AdamW(
            [{"params": encoder}, {"params": head}], weight_decay=0, fused=True
        )
        self._best: list[Tensor] = []
        self._path = path
        self._saved_at = monotonic()
        self.step = 0
        self.scores: list[float] = []
        if path.exists():
            self._load()

    def update(self, share_of_rate: float) -> None:
        for group, rate in zip(self._optimiser.param_groups, self._rates, strict=True):
            group["lr"] = rate * share_of_rate
        nn.utils.clip_grad_norm_(self._weights, _MAX_GRADIENT_NORM)
        self._optimiser.step()
        self._optimiser.zero_grad()
        self.step += 1
        if monotonic() - self._saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            self._save()

    def end_epoch(self, score: float) -> None:
        if score >= max(self.scores, default=-math.inf):
            self._best = [weight.detach().to("cpu", copy=True) for weight in self._weights]
        self.scores.append(score)
        self._save()

    def restore_best(self) -> None:
        for weight, best in zip(self._weights, self._best, strict=True):
            weight.data.copy_(best)

    def _save(self) -> None:
        tensors = {"step": torch.tensor(self.step), "scores": torch.tensor(self.scores, dtype=torch.float64)}
        tensors |= {f"weight.{number}": weight.detach() for number, weight in enumerate(self._weights)}
        tensors |= {f"best.{number}": weight for number, weight in enumerate(self._best)}
        for number, moments in self._optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser.{number}.{name}": value for name, value in moments.items()}
        with replacing(self._path) as scratch:
            scratch.write_bytes(save(tensors))
        self._saved_at = monotonic()

    def _load(self) -> None:
        tensors = {name: tensor.clone() for name, tensor in load_file(self._path).items()}
        self.step, self.scores = int(tensors["step"]), tensors["scores"].tolist()
        for number, weight in enumerate(self._weights):
            weight.data.copy_(tensors[f"weight.{number}"])
        self._best = [tensors[f"best.{number}"] for number in range(len(self._weights)) if self.scores]
        moments: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for name, tensor in tensors.items():
            if name.startswith("optimiser."):
                _, index, moment = name.split(".")
                moments[int(index)][moment] = tensor
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": moments})
