"""Where each dialect of XLIFF keeps a comment, as insertions into the text of the document."""

import re
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import NAMESPACE_OID, uuid5
from xml.sax.saxutils import escape

from lxml import etree

from qelens.files.xliff import SDL, Placed, children
from qelens.files.xml_stream import Element, name_of

_MEMOQ = "{MQXliff}"
_MARKUP = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<(?P<kind>[/!]?)(?:[^<>"']++|"[^"]*+"|'[^']*+')*+>""",
    re.DOTALL,
)


class Insertion(NamedTuple):
    """New text for `start:end`, which is empty unless it is the `/>` of an element that gains content."""

    start: int
    end: int
    text: str


def comment_insertions(text: str, commented: list[tuple[Placed, list[str]]]) -> list[Insertion]:
    (_, first_unit, _), _ = commented[0]
    document = _Document(text, first_unit.getroottree().getroot())
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    notes: dict[Element, list[str]] = {}
    trados_definitions = []
    for (segment, unit, target), comments in commented:
        if unit.find(f"{SDL}seg-defs") is not None and name_of(target) == "mrk":
            trados_definitions.append(_mark_for_trados(document, target, comments, str(segment.id), now))
            continue
        where = "" if segment.id == unit.get("id") else f"[{segment.id}] "
        there = set(unit.itertext())
        if new := [escape(where + comment) for comment in comments if where + comment not in there]:
            notes.setdefault(unit, []).extend(new)
    for unit, comments in notes.items():
        _add_notes(document, unit, comments, now)
    if definitions := "".join(trados_definitions):
        _define_for_trados(document, definitions)
    return document.insertions


class _Document:
    """Ties each element to the place of its tags in the text."""

    def __init__(self, text: str, root: Element) -> None:
        self.root = root
        self.insertions: list[Insertion] = []
        self._tags: dict[Element, list[re.Match[str]]] = {}
        elements, open_tags = root.iter(etree.Element), []
        for tag in _MARKUP.finditer(text):
            if tag["kind"] == "":
                tags = self._tags[next(elements)] = [tag]
                if not tag[0].endswith("/>"):
                    open_tags.append(tags)
            elif tag["kind"] == "/":
                open_tags.pop().append(tag)

    def before(self, element: Element, new: str) -> None:
        self._at(self._tags[element][0].start(), new)

    def after(self, element: Element, new: str) -> None:
        self._at(self._tags[element][-1].end(), new)

    def inside(self, element: Element, *, first: str = "", last: str = "") -> None:
        opening, *closing = self._tags[element]
        if closing:
            self._at(opening.end(), first)
            self._at(closing[0].start(), last)
        else:
            content = f">{first}{last}</{_prefix(element)}{name_of(element)}>"
            self.insertions.append(Insertion(opening.end() - 2, opening.end(), content))

    def _at(self, position: int, new: str) -> None:
        self.insertions.append(Insertion(position, position, new))


def _prefix(element: Element) -> str:
    return f"{element.prefix}:" if element.prefix else ""


def _prefix_for(namespace: str, element: Element) -> str | None:
    return next(
        (f"{name}:" for name, uri in element.nsmap.items() if name and f"{{{uri}}}" == namespace), None
    )


def _add_notes(document: _Document, unit: Element, comments: list[str], now: str) -> None:
    own = _prefix(unit)
    if name_of(unit) == "unit":
        notes = "".join(
            f'<{own}note category="qelens" appliesTo="target">{text}</{own}note>' for text in comments
        )
        if (holder := children(unit).get("notes")) is not None:
            document.inside(holder, last=notes)
        else:
            # The schema puts notes after any extension, and before the unit's content.
            content = next(unit.iterchildren("{*}originalData", "{*}segment", "{*}ignorable"))
            document.before(content, f"<{own}notes>{notes}</{own}notes>")
    elif mq := _prefix_for(_MEMOQ, unit):
        notes = "".join(
            f'<{mq}comment id="{uuid5(NAMESPACE_OID, str(unit.items()) + text)}" creatoruser="qelens" '
            f'time="{now}" deleted="false" category="0" appliesto="Row" origin="User">{text}</{mq}comment>'
            for text in comments
        )
        if (holder := unit.find(f"{_MEMOQ}comments")) is not None:
            document.inside(holder, last=notes)
        else:
            document.inside(unit, last=f"<{mq}comments>{notes}</{mq}comments>")
    elif (target := children(unit).get("target")) is not None:
        notes = "".join(
            f'<{own}note from="qelens" annotates="target">{text}</{own}note>' for text in comments
        )
        document.after(target, notes)


def _mark_for_trados(document: _Document, target: Element, comments: list[str], key: str, now: str) -> str:
    """Trados marks the commented text, and defines the comment at the top of the file."""
    comment_id = str(uuid5(NAMESPACE_OID, f"{key}{comments}"))
    if any(mark.get(f"{SDL}cid") == comment_id for mark in target.iter()):
        return ""
    own, sdl = _prefix(target), _prefix_for(SDL, target)
    reference = f'{sdl}cid="{comment_id}"' if sdl else f'xmlns:sdl="{SDL[1:-1]}" sdl:cid="{comment_id}"'
    document.inside(target, first=f'<{own}mrk mtype="x-sdl-comment" {reference}>', last=f"</{own}mrk>")
    texts = "".join(
        f'<Comment severity="Medium" user="qelens" date="{now}" version="1.0">{escape(text)}</Comment>'
        for text in comments
    )
    return f'<cmt-def id="{comment_id}"><Comments>{texts}</Comments></cmt-def>'


def _define_for_trados(document: _Document, definitions: str) -> None:
    namespace = f' xmlns="{SDL[1:-1]}"'
    info, holder = document.root.find(f"{SDL}doc-info"), document.root.find(f"{SDL}doc-info/{SDL}cmt-defs")
    if holder is not None:
        declared = definitions.replace("<cmt-def ", f"<cmt-def{namespace} ") if holder.prefix else definitions
        document.inside(holder, last=declared)
    elif info is not None:
        document.inside(info, last=f"<cmt-defs{namespace if info.prefix else ''}>{definitions}</cmt-defs>")
    else:
        document.inside(
            document.root, first=f"<doc-info{namespace}><cmt-defs>{definitions}</cmt-defs></doc-info>"
        )
