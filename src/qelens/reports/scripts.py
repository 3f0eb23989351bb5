"""A page's JavaScript modules as one script, so that a report is one file and needs no build step.

Each module keeps its own scope. They may use only `import { a, b } from "./c.js"` and `export` before a
`const`, a function or a class, and may not import each other in a circle.
"""

import json
import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "(\.[\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function) (\w+))", re.MULTILINE)


def linked(entry: str, read: Callable[[str], str]) -> str:
    modules: dict[str, str] = {}

    def link(name: str) -> str:
        """Adds the module after those that it imports, and gives the expression for its exports."""

        def imported(match: re.Match[str]) -> str:
            return f"const {match[1]} = {link(posixpath.normpath(f'{name}/../{match[2]}'))};"

        exports = f"modules[{json.dumps(name)}]"
        if name not in modules:
            source = read(name)
            body = _EXPORT.sub(r"\1", _IMPORT.sub(imported, source))
            names = ", ".join(match[2] for match in _EXPORT.finditer(source))
            modules[name] = f"{{\n{body}{exports} = {{ {names} }};\n}}"
        return exports

    link(entry)
    return "\n".join(["const modules = {};", *modules.values()])
