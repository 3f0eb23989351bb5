"""Where each dialect of XLIFF keeps a comment, as edits to the text of the document."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from uuid import NAMESPACE_OID, uuid5
from xml.sax.saxutils import escape

from qelens.files.formats.document import Edit
from qelens.files.formats.xliff_units import MEMOQ, SDL, Part, children, prefix_for
from qelens.files.formats.xml_edits import XmlText, prefix_of
from qelens.files.xml_stream import Element, name_of

# Each dialect's element for a comment, and the attribute that names its author.
_SIGNATURES = {"note": ("from", "category"), "comment": ("creatoruser",), "Comment": ("user",)}
# These must not be left empty.
_HOLDERS = ("notes", "comments", "Comments", "cmt-def", "cmt-defs", "doc-info")


def comment_edits(text: XmlText, commented: list[tuple[Part, list[str]]]) -> list[Edit]:
    """Make these qelens's only comments. One that is there already stays as it is, with its date."""
    document, root = _Document(text), text.root
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    stale = set(_own_comments(root))
    definitions = {definition.get("id"): definition for definition in root.iter(f"{SDL}cmt-def")}
    taken = set(definitions)
    notes: dict[Element, list[str]] = {}
    new_definitions = []
    for part, comments in commented:
        unit, target = part.unit, part.target
        if target is None:
            continue
        if unit.find(f"{SDL}seg-defs") is not None and name_of(target) == "mrk":
            homes = [definitions[key] for mark in target.iter() if (key := _cited(mark)) in definitions]
        else:
            where = "" if part.segment.id == unit.get("id") else f"[{part.segment.id}] "
            homes, comments = [unit], [where + comment for comment in comments]
        there = {comment.text: comment for home in homes for comment in _own_comments(home)}
        stale -= {there[comment] for comment in comments if comment in there}
        new = [escape(comment) for comment in comments if comment not in there]
        if new and homes == [unit]:
            notes.setdefault(unit, []).extend(new)
        elif new:
            new_definitions.append(_mark_for_trados(document, target, new, _unused_id(new, taken), now))
    for unit, comments in notes.items():
        _add_notes(document, unit, comments, now)
    if new_definitions:
        _define_for_trados(document, "".join(new_definitions))
    _remove(document, stale)
    return document.edits


def _own_comments(holder: Element) -> Iterator[Element]:
    for element in holder.iter(*(f"{{*}}{name}" for name in _SIGNATURES)):
        if "qelens" in map(element.get, _SIGNATURES[name_of(element)]):
            yield element


def _cited(mark: Element) -> str:
    return mark.get(f"{SDL}cid", "")


def _remove(document: "_Document", comments: set[Element]) -> None:
    """With the holders that they leave empty, and the marks that Trados put round their text."""
    removed, latest = set(comments), comments
    while latest:
        parents = {parent for element in latest if (parent := element.getparent()) is not None} - removed
        holders = (parent for parent in parents - document.filled if name_of(parent) in _HOLDERS)
        latest = {holder for holder in holders if removed.issuperset(holder)}
        removed |= latest
    for element in removed:
        if element.getparent() not in removed:
            document.edits += document.text.remove(element)
    undefined = {element.get("id") for element in removed if element.tag == f"{SDL}cmt-def"}
    for mark in document.root.iter("{*}mrk"):
        if _cited(mark) in undefined:
            document.edits += document.text.unwrap(mark)


class _Document:
    """Gathers the edits, and knows which elements they give content to."""

    def __init__(self, text: XmlText) -> None:
        self.text = text
        self.root = text.root
        self.edits: list[Edit] = []
        self.filled: set[Element] = set()

    def inside(self, element: Element, *, first: str = "", last: str = "") -> None:
        self.filled.add(element)
        self.edits += self.text.inside(element, first=first, last=last)


def _add_notes(document: _Document, unit: Element, comments: list[str], now: str) -> None:
    own = prefix_of(unit)
    if name_of(unit) == "unit":
        notes = "".join(
            f'<{own}note category="qelens" appliesTo="target">{text}</{own}note>' for text in comments
        )
        if (holder := children(unit).get("notes")) is not None:
            document.inside(holder, last=notes)
        else:
            # The schema puts notes after any extension, and before the unit's content.
            content = next(unit.iterchildren("{*}originalData", "{*}segment", "{*}ignorable"))
            document.edits += document.text.before(content, f"<{own}notes>{notes}</{own}notes>")
    elif mq := prefix_for(MEMOQ, unit):
        notes = "".join(
            f'<{mq}comment id="{uuid5(NAMESPACE_OID, str(unit.items()) + text)}" creatoruser="qelens" '
            f'time="{now}" deleted="false" category="0" appliesto="Row" origin="User">{text}</{mq}comment>'
            for text in comments
        )
        if (holder := unit.find(f"{MEMOQ}comments")) is not None:
            document.inside(holder, last=notes)
        else:
            document.inside(unit, last=f"<{mq}comments>{notes}</{mq}comments>")
    elif (target := children(unit).get("target")) is not None:
        notes = "".join(
            f'<{own}note from="qelens" annotates="target">{text}</{own}note>' for text in comments
        )
        document.edits += document.text.after(target, notes)


def _unused_id(comments: list[str], taken: set[str | None]) -> str:
    names = (str(uuid5(NAMESPACE_OID, f"{number}{comments}")) for number in count(len(taken)))
    taken.add(name := next(name for name in names if name not in taken))
    return name


def _mark_for_trados(
    document: _Document, target: Element, comments: list[str], comment_id: str, now: str
) -> str:
    """Trados marks the commented text, and defines the comment at the top of the file."""
    own, sdl = prefix_of(target), prefix_for(SDL, target)
    reference = f'{sdl}cid="{comment_id}"' if sdl else f'xmlns:sdl="{SDL[1:-1]}" sdl:cid="{comment_id}"'
    document.inside(target, first=f'<{own}mrk mtype="x-sdl-comment" {reference}>', last=f"</{own}mrk>")
    texts = "".join(
        f'<Comment severity="Medium" user="qelens" date="{now}" version="1.0">{text}</Comment>'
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
