""".NET's `.resx` and `.resw`."""

import re
from collections.abc import Iterator
from functools import partial

from qelens.files.formats.document import Message
from qelens.files.formats.notes import noted
from qelens.files.formats.xml_edits import XmlText
from qelens.files.formats.xml_edits import xml_encoding as encoding
from qelens.files.reading import NOT_TRANSLATABLE, InputFile
from qelens.files.xml_stream import line_of, stream_units
from qelens.records import NO_CONTEXT, Context

__all__ = ["encoding", "messages"]

_NUMBERED = Context(flags=("csharp-format",))


def messages(file: InputFile, text: str) -> Iterator[Message]:
    entries = list(stream_units(file, "data", long_texts=True, keep=True))
    if not entries:
        return
    xml = XmlText(text, entries[0])
    for entry in entries:
        key, comment = entry.get("name", ""), entry.findtext("comment")
        # The rest are images, sizes, and the form designer's own names.
        is_text = entry.get("type", "System.String").partition(",")[0] == "System.String"
        if not is_text or entry.get("mimetype") or key.startswith(">>"):
            continue
        holder = next(entry.iterchildren("value"), entry)
        value = holder.text or ""
        context = noted(comment, _NUMBERED if re.search(r"\{\d", value) else NO_CONTEXT)
        left_out = NOT_TRANSLATABLE if "{Locked}" in (comment or "") else None
        yield Message(key, value, line_of(holder), partial(xml.retext, holder), context, left_out=left_out)
