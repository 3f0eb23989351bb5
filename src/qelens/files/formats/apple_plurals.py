"""Apple's format strings, in which `%#@files@` stands for the plural forms of the variable `files`."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from qelens.files.formats.document import Message
from qelens.files.formats.frames import MOST_VARIANTS, TOO_MANY_VARIANTS, framed
from qelens.files.reading import InputFile

_VARIABLE = re.compile(r"%(?:\d+\$)?#@([^@\s]+)@")


def with_variables(
    file: InputFile, frame: Message, variables: dict[str, dict[str, Message]]
) -> Iterator[Message]:
    """A message for each form of each variable, with the others in their general form."""
    uses = [use for use in _VARIABLE.finditer(frame.text) if variables.get(use[1])]
    if sum(len(variables[use[1]]) for use in uses) > MOST_VARIANTS:
        raise file.error(TOO_MANY_VARIANTS, frame.line)

    def general(use: re.Match[str]) -> str:
        forms = variables.get(use[1])
        return (forms.get("other") or next(iter(forms.values()))).text if forms else use[0]

    first_uses = {use[1]: use for use in reversed(uses)}
    if not uses:
        yield frame
    for name, forms in variables.items():
        use = first_uses.get(name)
        around = (frame.text[: use.start()], frame.text[use.end() :]) if use else ("", "")
        before, after = (_VARIABLE.sub(general, part) for part in around)
        key = frame.key if uses and name == uses[0][1] else f"{frame.key}[{name}]"
        for form, variant in forms.items():
            yield framed(before, replace(variant, key=f"{key}[{form}]", context=frame.context), after)
