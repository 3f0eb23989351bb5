"""YAML resources: Rails's, under one key that names the locale, and others with none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import yaml
from msgspec.structs import replace

from qelens.files.formats.document import Edit, Lines, Message, line_end_of, refusing
from qelens.files.formats.notes import noted
from qelens.files.headings import language_of
from qelens.files.reading import MAX_DEPTH, TOO_DEEP, InputFile
from qelens.records import NO_CONTEXT, Context

# Aliases may repeat this many texts, and characters. A few lines of them can stand for billions.
_MOST_COPIES = 100_000
_MOST_COPIED = 10_000_000
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_RESOLVER: Any = yaml.resolver.Resolver()
_COMMENT = re.compile(r"[ \t]*+#+(.*)")
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")
_UNPRINTABLE = re.compile('[\\\\"\0-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]')
_ESCAPES = {"\\": r"\\", '"': r"\"", "\n": r"\n", "\t": r"\t"}


@dataclass(slots=True)
class _Open:
    """A mapping or a sequence that has not ended yet."""

    prefix: str
    anchor: str | None
    first_message: int
    is_mapping: bool
    is_flow: bool
    # What its next value is called: a key that has been read, or an index.
    name: str | None = None
    line: int = 0
    count: int = 0


def messages(file: InputFile, text: str) -> Iterator[Message]:
    try:
        reader = _Reader(file, text)
        for event in yaml.parse(text, _LOADER):
            reader.take(event)
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        cause = str(problem or getattr(error, "reason", ""))
        problem = TOO_DEEP if "nesting depth" in cause else f"is not valid YAML ({cause}). Repair it."
        raise file.error(problem, mark and mark.line + 1) from error
    root = next(iter(reader.roots)) if len(reader.roots) == 1 else ""
    language = language_of(root) if re.fullmatch(r"[a-z]{2,3}(?:[-_]\w+)*", root) else None
    is_locale = root and (language or root in (*file.path.name.split("."), file.path.parent.name))
    if is_locale and all(message.key != root for message in reader.messages):
        file.language = language
        return (replace(message, key=message.key[len(root) + 1 :]) for message in reader.messages)
    if _has_several_locales(reader.roots, reader.messages):
        locales = ", ".join(sorted(reader.roots))
        raise file.error(
            f"holds several locales ({locales}). Give each a file of its own, or exclude this one."
        )
    return iter(reader.messages)


def _has_several_locales(roots: set[str], found: list[Message]) -> bool:
    """Each top key is a language's code, and some key stands under two of them."""
    if not all(re.fullmatch(r"[a-z]{2}(?:[-_][A-Z]\w+)*", root) and language_of(root) for root in roots):
        return False
    inner = [message.key.partition(".")[2] for message in found]
    return all(inner) and len(set(inner)) < len(inner)


class _Reader:
    def __init__(self, file: InputFile, text: str) -> None:
        self.messages: list[Message] = []
        self.roots: set[str] = set()
        self._file, self._text, self._lines = file, text, Lines(text)
        self._open: list[_Open] = []
        # Each anchor's key, and the range of its messages.
        self._anchors: dict[str | None, tuple[str, int, int]] = {}
        self._copies = self._copied = 0
        self._context_at = lru_cache(1)(self._comment_above)

    def take(self, event: Any) -> None:
        if isinstance(event, yaml.CollectionEndEvent):
            ended = self._open.pop()
            self._anchors[ended.anchor] = ended.prefix[:-1], ended.first_message, len(self.messages)
        elif isinstance(event, yaml.NodeEvent):
            holder = self._open[-1] if self._open else None
            if holder and holder.is_mapping and holder.name is None:
                self._take_key(holder, event)
            else:
                self._take_value(holder, event)

    def _take_key(self, holder: _Open, event: Any) -> None:
        holder.line = self._line_of(event)
        if not isinstance(event, yaml.ScalarEvent):
            raise self._file.error("has a key that is not plain text. Write it out.", holder.line)
        holder.name = event.value
        if len(self._open) == 1:
            self.roots.add(event.value)

    def _take_value(self, holder: _Open | None, event: Any) -> None:
        key, first = self._next_key(holder), len(self.messages)
        if isinstance(event, yaml.AliasEvent):
            self._copy(event, key)
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self._open) >= MAX_DEPTH:
                raise self._file.error(TOO_DEEP, self._line_of(event))
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            self._open.append(
                _Open(key and f"{key}.", event.anchor, first, is_mapping, bool(event.flow_style))
            )
        elif holder:
            if event.style or event.tag or _is_text(event.value):
                line = self._line_of(event)
                translate = partial(_translate, self._text, event, in_flow=holder.is_flow)
                context = self._context_at(holder.line if holder.is_mapping else line)
                self.messages.append(Message(key, event.value, line, translate, context))
            self._anchors[event.anchor] = key, first, len(self.messages)

    def _line_of(self, event: Any) -> int:
        return self._lines.at(event.start_mark.index)

    def _next_key(self, holder: _Open | None) -> str:
        if holder is None:
            return ""
        name, holder.name = holder.name if holder.is_mapping else str(holder.count), None
        holder.count += 1
        # `<<` merges a mapping, or each of a list of them, into the one that has it.
        if holder.prefix.endswith("<<."):
            return holder.prefix[:-4] + (f".{name}" if holder.is_mapping else "")
        return f"{holder.prefix}{name}"

    def _copy(self, alias: Any, key: str) -> None:
        line = self._line_of(alias)
        if alias.anchor not in self._anchors:
            raise self._file.error(
                f"has the alias *{alias.anchor} before its anchor has ended. Mend it.", line
            )
        origin, first, last = self._anchors[alias.anchor]
        key, originals = key.removesuffix(".<<"), self.messages[first:last]
        self._copies += len(originals)
        self._copied += sum(len(key) + len(message.key) + len(message.text) for message in originals)
        if self._copies > _MOST_COPIES or self._copied > _MOST_COPIED:
            raise self._file.error(
                f"has aliases that repeat more than the limit of {_MOST_COPIES:,} texts or {_MOST_COPIED:,} "
                "characters. Remove some.",
                line,
            )
        locked = refusing("a copy, by an alias, of another key's text")
        self.messages += (
            replace(m, key=key + m.key[len(origin) :], line=line, translate=locked) for m in originals
        )

    def _comment_above(self, line: int) -> Context:
        starts, comments = self._lines.starts, []
        while line > 1 and (above := _COMMENT.match(self._text, starts[line - 2], starts[line - 1])):
            comments.append(above[1])
            line -= 1
        return noted(" ".join(reversed(comments)), NO_CONTEXT)


def _is_text(plain: str) -> bool:
    """Not a number, a truth value, nothing, or one of Ruby's symbols."""
    is_string = _RESOLVER.resolve(yaml.ScalarNode, plain, (True, False)) == _RESOLVER.DEFAULT_SCALAR_TAG
    return is_string and not re.fullmatch(r":\S+", plain)


def _translate(text: str, scalar: Any, new: str, *, in_flow: bool) -> list[Edit]:
    """In the style that it had, if that can say it, and else in double quotes."""
    start = next(_PROPERTIES.finditer(text, scalar.start_mark.index)).end()
    old = text[start : scalar.end_mark.index].rstrip(" \t\r\n")
    spelt = new if not scalar.style and _is_text(new) and not in_flow else None
    if scalar.style == "'":
        spelt = "'" + new.replace("'", "''") + "'"
    elif scalar.style in ("|", ">") and (block := re.match(r"([|>]-?(?:[ \t].*?)?)[\r\n]\s*?( +)\S", old)):
        lines = new.removesuffix("\n").split("\n")
        spelt = line_end_of(text).join([block[1], *(line and block[2] + line for line in lines)])
    if spelt is None or not _reads_as(spelt, new):
        escaped = _UNPRINTABLE.sub(lambda sign: _ESCAPES.get(sign[0], f"\\u{ord(sign[0]):04x}"), new)
        spelt = f'"{escaped}"'
    return [Edit(start, start + len(old), spelt)]


def _reads_as(spelt: str, text: str) -> bool:
    try:
        events = list(yaml.parse(f"key: {spelt}\n", _LOADER))
    except yaml.YAMLError:
        return False
    return [getattr(event, "value", None) for event in events[3:-3]] == ["key", text]
