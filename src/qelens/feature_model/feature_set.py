"""The trained resources behind the features of Chen et al., and how a model directory keeps them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
import numpy as np
import safetensors.numpy

from qelens.checks.pair import Pair
from qelens.errors import ModelError
from qelens.feature_model.edits import Edits
from qelens.feature_model.neural import Embeddings, Entropies
from qelens.feature_model.quest import QuestFeatures
from qelens.feature_model.ratios import Ratios
from qelens.feature_model.sentences import Tokens, Vocabulary, word_parts, written_words
from qelens.feature_model.svr import Matrix
from qelens.models.directory import model_format
from qelens.text.words import Analysis

Group = Literal["embeddings", "entropies", "baseline", "ratios", "edits"]
Resource = Embeddings | Entropies | QuestFeatures | Ratios | Edits

GROUPS: tuple[Group, ...] = get_args(Group)
_RESOURCE_TYPES = dict(zip(GROUPS, get_args(Resource), strict=True))
_VOCABULARIES = "vocabularies.json"


@dataclass(frozen=True)
class FeatureSet:
    vocabularies: tuple[Vocabulary, Vocabulary]
    resources: dict[Group, Resource]
    tokens_of: Callable[[Analysis], Tokens] = written_words

    def extract(self, pairs: Sequence[Pair]) -> dict[Group, Matrix]:
        source = self.vocabularies[0].encode([self.tokens_of(pair.source) for pair in pairs])
        translation = self.vocabularies[1].encode([self.tokens_of(pair.translation) for pair in pairs])
        return {group: resource.extract(source, translation) for group, resource in self.resources.items()}

    def save(self, directory: Path) -> None:
        words = [vocabulary.words for vocabulary in self.vocabularies]
        (directory / _VOCABULARIES).write_bytes(msgspec.json.encode(words))
        for group, resource in self.resources.items():
            save_arrays(directory, group, resource)

    @classmethod
    def load(cls, directory: Path, groups: Sequence[Group]) -> "FeatureSet":
        path = directory / _VOCABULARIES
        try:
            source, target = msgspec.json.decode(path.read_bytes(), type=tuple[list[str], list[str]])
        except (OSError, msgspec.DecodeError) as error:
            raise _damaged(path, error) from error
        resources = {group: load_arrays(directory, group, _RESOURCE_TYPES[group]) for group in groups}
        tokens_of = word_parts if model_format(directory) == 1 else written_words
        return cls((Vocabulary(source), Vocabulary(target)), resources, tokens_of)


def save_arrays(directory: Path, name: str, record: object) -> None:
    """Write a record whose fields are arrays, or more such records."""
    (directory / f"{name}.safetensors").write_bytes(safetensors.numpy.save(dict(_named_arrays(name, record))))


def load_arrays(directory: Path, name: str, record_type: type) -> Any:
    path = directory / f"{name}.safetensors"
    try:
        return _rebuild(name, record_type, safetensors.numpy.load_file(path))
    except (OSError, KeyError, safetensors.SafetensorError) as error:
        raise _damaged(path, error) from error


def _named_arrays(name: str, value: object) -> Iterator[tuple[str, Any]]:
    if isinstance(value, np.ndarray):
        yield name, np.ascontiguousarray(value)
    else:
        for field in type(value).__annotations__:
            yield from _named_arrays(f"{name}.{field}", getattr(value, field))


def _rebuild(name: str, value_type: type, arrays: dict[str, Any]) -> Any:
    if not isinstance(value_type, type):
        return arrays[name]
    fields = value_type.__annotations__.items()
    return value_type(*(_rebuild(f"{name}.{field}", field_type, arrays) for field, field_type in fields))


def _damaged(path: Path, error: Exception) -> ModelError:
    return ModelError(f"{path}: is missing or damaged ({error}). Train or copy the model again.")
