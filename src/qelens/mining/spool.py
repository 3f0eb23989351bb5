"""A list that can move to disk, so that a memory of any size is mined in bounded memory."""

import pickle
from collections.abc import Iterator
from typing import IO, Generic, TypeVar

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """Backed by this process's own nameless temporary file, which even a kill leaves no trace of."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._in_memory: list[Item] | None = []
        self._positions: list[int] = []

    def move_to_disk(self) -> None:
        """What it has, and all that follows."""
        items, self._in_memory = self._in_memory, None
        for item in items or ():
            self.append(item)

    def append(self, item: Item) -> None:
        if self._in_memory is not None:
            self._in_memory.append(item)
        else:
            self._positions.append(self._file.seek(0, 2))
            pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)

    def __len__(self) -> int:
        return len(self._in_memory or self._positions)

    def __getitem__(self, index: int) -> Item:
        if self._in_memory is not None:
            return self._in_memory[index]
        self._file.seek(self._positions[index])
        item: Item = pickle.load(self._file)
        return item

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))
