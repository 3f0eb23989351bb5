"""A list that lives on disk, so that a memory of any size is mined in bounded memory."""

import pickle
from collections.abc import Iterator
from typing import IO, Generic, TypeVar

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """Backed by this process's own nameless temporary file, which even a kill leaves no trace of."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._positions: list[int] = []

    def append(self, item: Item) -> None:
        self._positions.append(self._file.seek(0, 2))
        pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, index: int) -> Item:
        self._file.seek(self._positions[index])
        item: Item = pickle.load(self._file)
        return item

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))
