"""Scored segments as XLIFF 1.2, for a CAT tool, and the corrections in it when it comes back."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from xml.sax.saxutils import quoteattr

from qelens.files.formats.xml_edits import escape_text
from qelens.files.output import replacing
from qelens.files.reading import NOT_XML, InputFile
from qelens.files.syntax import OWN_XLIFF
from qelens.files.xml_stream import Element, line_of, root_name, stream_units
from qelens.records import Estimate, Segment
from qelens.text.languages import parse_tag
from qelens.text.markup import find_markup

_CONTROL = "x-control"


@contextmanager
def writing_review_xliff(path: Path) -> Iterator[Callable[[Estimate], None]]:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as out:
        out.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        out.write('<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n')
        numbers, opening = count(1), ""

        def write(estimate: Estimate) -> None:
            nonlocal opening
            if (own := _opening(estimate.file or "", *estimate.languages)) != opening:
                out.write(("</body></file>\n" if opening else "") + own)
                opening = own
            out.write(_unit(estimate, next(numbers)))

        yield write
        # The schema wants one <file> at least.
        out.write(("" if opening else _opening("", "", "")) + "</body></file>\n</xliff>\n")


def read_review_xliff(file: InputFile) -> Iterator[tuple[Segment, str, int | None]]:
    """Each segment as it was scored, its text now, and the line of that."""
    units = stream_units(file, "trans-unit", long_texts=True) if root_name(file) == "xliff" else iter(())
    for unit in units:
        scored = unit.find("{*}alt-trans[@origin='qelens']/{*}target")
        holder = next(unit.iterancestors("{*}file"), None)
        if scored is None or holder is None:
            raise file.error(
                "has a unit that `score -o` did not write, or whose <alt-trans> a tool has removed. "
                "Give the exported file, with the corrections in its targets.",
                line_of(unit),
            )
        line = unit.findtext("{*}context-group/{*}context[@context-type='linenumber']", "")
        segment = Segment(
            _text_of(unit.find("{*}source")),
            _text_of(scored),
            holder.get("original"),
            int(line) if re.fullmatch("[0-9]{1,11}", line) else None,
            unit.get("resname"),
            source_lang=parse_tag(holder.get("source-language", "")),
            target_lang=parse_tag(holder.get("target-language", "")),
        )
        yield segment, _text_of(unit.find("{*}target")), line_of(unit)


def _opening(name: str, source_lang: str, target_lang: str) -> str:
    languages = f'source-language="{source_lang or "und"}" target-language="{target_lang or "und"}"'
    header = f'<header><tool {OWN_XLIFF} tool-name="qelens"/></header>'
    return f'<file original={_attribute(name)} {languages} datatype="plaintext">{header}<body>\n'


def _unit(estimate: Estimate, number: int) -> str:
    ids: dict[tuple[str, int], int] = {}
    source, target = _with_codes(estimate.source, ids), _with_codes(estimate.translation, ids)
    state = "needs-review-translation" if estimate.verdict == "review" else "translated"
    limit = f' maxwidth="{estimate.max_length}" size-unit="char"' if estimate.max_length else ""
    notes = [("developer", note) for note in estimate.notes]
    notes += [("qelens", f"{alarm.kind} ({alarm.severity}): {alarm.message}") for alarm in estimate.alarms]
    line = f'<context context-type="linenumber">{estimate.line}</context>'
    lines = [
        f'<trans-unit id="{number}" resname={_attribute(str(estimate.id))}{limit} xml:space="preserve">',
        f"<source>{source}</source>",
        f'<target state="{state if target else "needs-translation"}">{target}</target>',
        *(f'<note from="{author}">{escape_text(NOT_XML.sub(" ", note))}</note>' for author, note in notes),
        *([f'<context-group purpose="location">{line}</context-group>'] if estimate.line else []),
        # What `apply` compares the file with, once the target has been corrected.
        f'<alt-trans origin="qelens"><target>{target}</target></alt-trans>',
    ]
    return "\n  ".join(lines) + "\n</trans-unit>\n"


def _attribute(text: str) -> str:
    return quoteattr(NOT_XML.sub(" ", text.encode(errors="replace").decode()))


def _with_codes(text: str, ids: dict[tuple[str, int], int]) -> str:
    """Tags and variables become placeholders, which CAT tools protect. `ids` is shared by the two sides."""
    seen: Counter[str] = Counter()

    def placeholder(code: str, kind: str = "") -> str:
        seen[code] += 1
        number = ids.setdefault((code, seen[code]), len(ids) + 1)
        return f'<ph id="{number}"{kind}>{escape_text(code)}</ph>'

    def prose(run: str) -> str:
        parts = re.split(f"({NOT_XML.pattern})", run)
        return "".join(
            placeholder(f"{ord(part):04X}", f' ctype="{_CONTROL}"') if n % 2 else escape_text(part)
            for n, part in enumerate(parts)
        )

    pieces, position = [], 0
    for markup in find_markup(text):
        code = text[markup.start : markup.end]
        if markup.kind in ("tag", "variable") and not code.endswith(",") and not NOT_XML.search(code):
            pieces += [prose(text[position : markup.start]), placeholder(code)]
            position = markup.end
    return "".join(pieces) + prose(text[position:])


def _text_of(element: Element | None) -> str:
    if element is None:
        return ""
    if element.get("ctype") == _CONTROL and re.fullmatch("[0-9A-F]{4}", element.text or ""):
        return chr(int(element.text or "", 16))
    return (element.text or "") + "".join(_text_of(inner) + (inner.tail or "") for inner in element)
