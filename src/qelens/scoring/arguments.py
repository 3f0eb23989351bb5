"""What a worker needs to make a scorer of its own, also on a machine that has none of the user's files."""

import tempfile
import uuid
from pathlib import Path
from typing import Any

from qelens.graph.store import Graph

_FILE_ARGUMENTS = ("glossary", "model", "ner")


class ScorerArguments:
    def __init__(self, arguments: dict[str, Any], model_name: str, *, carry_files: bool) -> None:
        """`arguments` are those of `Scorer`."""
        self.identity = uuid.uuid4().hex
        self.model_name = model_name
        self._arguments = dict(arguments)
        self._files: dict[str, bytes] = {}
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        graph: Graph | None = arguments["graph"]
        # A graph is pickled with its content, which a worker on this machine can read for itself.
        if graph and graph.path and not carry_files:
            self._arguments["graph"] = graph.path
        for name in _FILE_ARGUMENTS if carry_files else ():
            if isinstance(path := arguments[name], Path):
                self._arguments[name] = carried = f"{name}/{path.name}"
                for file in [path] if path.is_file() else filter(Path.is_file, path.rglob("*")):
                    self._files[(carried / file.relative_to(path)).as_posix()] = file.read_bytes()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_folder": None}

    def unpack(self) -> dict[str, Any]:
        """The arguments, with carried files written to a folder that lasts as long as this object."""
        if not self._files:
            return self._arguments
        self._folder = tempfile.TemporaryDirectory(prefix="qelens-", ignore_cleanup_errors=True)
        for name, content in self._files.items():
            path = Path(self._folder.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        carried = {
            name: Path(self._folder.name, path)
            for name in _FILE_ARGUMENTS
            if isinstance(path := self._arguments[name], str)
        }
        return self._arguments | carried
