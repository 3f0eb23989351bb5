"""Project Fluent's `.ftl`. Variables and references stay in the text as they are written."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

from fluent.syntax import FluentParser, ast
from msgspec.structs import replace

from qelens.files.formats.document import Edit, Lines, Message, Unwritable, line_end_of
from qelens.files.formats.frames import MOST_VARIANTS, TOO_MANY_VARIANTS, framed
from qelens.files.formats.notes import noted
from qelens.files.reading import InputFile
from qelens.records import NO_CONTEXT, Context

# What has a meaning at the start of a line, or is dropped at the ends of a text, is written as a literal.
_NEEDS_LITERAL = re.compile(r"\A[ \n]|(?<=\n)[ .*\[]|\A[.*\[](?=.*\n)|[ \n]\Z|(?<=\n) +(?=\n)|\r")


def messages(file: InputFile, text: str) -> Iterator[Message]:
    if "\r" in text and "\n" not in text:
        raise file.error(
            "ends its lines with CR alone, which Fluent does not allow. Save it with LF or CRLF."
        )
    try:
        return iter(list(_Reader(file, text).messages()))
    except RecursionError as error:
        raise file.error("has braces nested deeper than the limit of about 100. Flatten them.") from error


class _Reader:
    def __init__(self, file: InputFile, text: str) -> None:
        self._file, self._text, self._lines = file, text, Lines(text)

    def messages(self) -> Iterator[Message]:
        entry: Any
        for entry in FluentParser().parse(self._text).body:
            if isinstance(entry, ast.Junk):
                self._junk(entry)
            elif isinstance(entry, ast.Message | ast.Term):
                is_term = isinstance(entry, ast.Term)
                key = "-" * is_term + entry.id.name
                context = noted(entry.comment.content if entry.comment else None, NO_CONTEXT)
                if entry.value:
                    yield from self._texts(key, entry.value, context)
                # A term's attributes are its grammar, such as its gender, and are never shown.
                for attribute in () if is_term else entry.attributes:
                    yield from self._texts(f"{key}.{attribute.id.name}", attribute.value, context)

    def _junk(self, junk: Any) -> None:
        """Programs skip such an entry and go on, so its key is reported as missing."""
        self._file.passed_over["that are not valid Fluent"] += 1
        if self._file.passed_over["that are not valid Fluent"] == 1:
            line = self._lines.at(junk.span.start)
            self._file.note(f"line {line} is not valid Fluent ({junk.annotations[0].message}).")

    def _texts(self, key: str, pattern: Any, context: Context, *, is_default: bool = True) -> list[Message]:
        """One for each variant of each selector, with the other selectors at their default."""
        line = self._lines.at(pattern.span.start)
        selectors = {n: part.expression for n, part in enumerate(pattern.elements) if _is_selector(part)}
        if sum(len(selector.variants) for selector in selectors.values()) > MOST_VARIANTS:
            raise self._file.error(TOO_MANY_VARIANTS, line)
        shown = [self._shown(part) for part in pattern.elements]
        if not selectors:
            translate = partial(self._translate, pattern.span)
            return [
                Message(key, "".join(shown), line, translate, context, is_default=is_default and "[" in key)
            ]
        # A choice is made by a variable that any variant may show, in any language.
        chosen_by = (self._variables(selector.selector) for selector in selectors.values())
        context = replace(context, arguments=(*context.arguments, *chain.from_iterable(chosen_by)))
        texts = []
        for number, (index, selector) in enumerate(selectors.items()):
            before, after = "".join(shown[:index]), "".join(shown[index + 1 :])
            prefix = f"{key}[{number + 1}.]" if number else key
            for variant in selector.variants:
                name = getattr(variant.key, "name", None) or variant.key.value
                default = is_default and variant.default and not number
                inner = self._texts(f"{prefix}[{name}]", variant.value, context, is_default=default)
                texts += [framed(before, message, after) for message in inner]
        return texts

    def _variables(self, expression: Any) -> list[str]:
        if isinstance(expression, ast.FunctionReference):
            return [
                name for argument in expression.arguments.positional for name in self._variables(argument)
            ]
        return [f"{{ ${expression.id.name} }}"] if isinstance(expression, ast.VariableReference) else []

    def _shown(self, part: Any) -> str:
        if isinstance(part, ast.TextElement):
            return part.value
        if _is_selector(part):
            default = next(variant for variant in part.expression.variants if variant.default)
            return "".join(map(self._shown, default.value.elements))
        if isinstance(part.expression, ast.StringLiteral):
            literal = part.expression.parse()["value"]
            if "{" not in literal and "}" not in literal:
                return literal
        return re.sub(r"\r?\n\s*", " ", self._text[part.span.start : part.span.end])

    def _translate(self, span: Any, new: str) -> list[Edit]:
        old = self._text[span.start : span.end]
        start, end = span.end - len(old.lstrip(" \r\n")), span.start + len(old.rstrip(" \r\n"))
        line_start = self._lines.starts[self._lines.at(start) - 1]
        lead = self._text[line_start:start]
        indent = " " * (len(lead) - len(lead.lstrip(" ")) + (4 if lead.strip() else 0))
        spelt = _NEEDS_LITERAL.sub(lambda found: _literal(found[0]), new) or _literal("")
        if not lead.strip() and spelt[0] in ".*[":
            spelt = _literal(spelt[0]) + spelt[1:]
        spelt = re.sub(r"\n(?=[^\n])", f"\n{indent or '    '}", spelt)
        entries: list[Any] = FluentParser().parse(f"key = {spelt}").body
        if len(entries) != 1 or isinstance(entries[0], ast.Junk):
            raise Unwritable('it is not valid Fluent, in which a brace that is text is written { "{" }')
        return [Edit(start, end, spelt.replace("\n", line_end_of(self._text)))]


def _is_selector(part: Any) -> bool:
    return isinstance(part, ast.Placeable) and isinstance(part.expression, ast.SelectExpression)


def _literal(text: str) -> str:
    return '{ "' + text.replace("\n", r"\u000A").replace("\r", r"\u000D") + '" }'
