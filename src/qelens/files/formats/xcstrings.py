"""Xcode's string catalogues, each of which holds every language."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from qelens.files.formats.apple_plurals import with_variables
from qelens.files.formats.apple_strings import OBJC
from qelens.files.formats.document import Document, Edit, Lines, Message, Slot, refusing, text_document
from qelens.files.formats.json_text import Route, json_strings, replace_string
from qelens.files.formats.keyed_join import join
from qelens.files.formats.notes import noted
from qelens.files.reading import NOT_TRANSLATABLE, InputFile
from qelens.files.rows import parse_json
from qelens.records import Context, Segment, State
from qelens.text.languages import parse_tag


def read(file: InputFile) -> Iterator[Segment]:
    source_lang, originals, by_language = _Catalogue(file, file.text(file.encoding())).messages()
    for language, translated in by_language.items():
        yield from join(originals, translated, file, (source_lang, language))


def open_document(file: InputFile) -> Document:
    def slots(text: str) -> Iterator[Slot]:
        catalogue = _Catalogue(file, text)
        source_lang, originals, by_language = catalogue.messages()
        for language, translated in by_language.items():
            joined = {s.id: s for s in join(originals, translated, file, (source_lang, language))}
            for message in translated:
                slot = message.slot(file)
                unjoined = replace(slot.segment, source_lang=source_lang, target_lang=language)
                yield slot._replace(segment=joined.get(message.key, unjoined))

    return text_document(file, file.encoding(), slots)


class _Node(NamedTuple):
    """An object of the document, and the way to it."""

    route: Route
    members: dict[str, Any]

    def at(self, *names: str) -> "_Node":
        members = self.members
        for name in names:
            members = members.get(name, {})
        return _Node((*self.route, *names), members)

    def children(self, *names: str) -> Iterator[tuple[str, "_Node"]]:
        holder = self.at(*names)
        return ((name, holder.at(name)) for name in holder.members)


class _Catalogue:
    def __init__(self, file: InputFile, text: str) -> None:
        self._file, self._lines = file, Lines(text)
        self._tokens = {route: token for route, _, token in json_strings(file, text)}
        self._root = _Node((), parse_json(file, text))

    def messages(self) -> tuple[str, list[Message], dict[str, list[Message]]]:
        """The source language, its texts, and those of each other language."""
        try:
            return self._messages()
        except (AttributeError, KeyError, TypeError) as error:
            raise self._file.error(
                "is not a string catalogue as Xcode writes it, with `sourceLanguage` and `strings`. "
                "Open it in Xcode, and save it again."
            ) from error

    def _messages(self) -> tuple[str, list[Message], dict[str, list[Message]]]:
        source_lang = self._tag(self._root.members["sourceLanguage"])
        originals: list[Message] = []
        by_language: dict[str, list[Message]] = {}
        for key, entry in self._root.children("strings"):
            context = noted(entry.members.get("comment"), OBJC)
            left_out = "obsolete" if entry.members.get("extractionState") == "stale" else None
            left_out = NOT_TRANSLATABLE if entry.members.get("shouldTranslate") is False else left_out
            own = {
                self._tag(name): list(self._texts(key, node, context))
                for name, node in entry.children("localizations")
            }
            # With no text in the source language, the key is the text.
            sources = own.pop(source_lang, None) or [Message(key, key, None, refusing("a key"), context)]
            originals += (replace(source, left_out=left_out) for source in sources if source.text)
            for name, texts in own.items():
                by_language.setdefault(name, []).extend(
                    replace(text, left_out=left_out) for text in texts if text.text or text.state != "fuzzy"
                )
        return source_lang, originals, by_language

    def _tag(self, name: str) -> str:
        if tag := parse_tag(name.strip()):
            return tag
        raise self._file.error(f"{name!r} is not a language tag. Use one such as en, de or zh-Hans.")

    def _texts(self, key: str, node: _Node, context: Context) -> Iterator[Message]:
        if "stringUnit" in node.members:
            frame = self._unit(key, node.at("stringUnit"), context)
            holders = node.children("substitutions")
            yield from with_variables(
                self._file, frame, {name: self._forms(frame, at) for name, at in holders}
            )
        for number, phrase in enumerate(node.at("stringSet").members.get("values", ())):
            token = self._tokens[(*node.route, "stringSet", "values", number)]
            line = self._lines.at(token.start(1))
            yield Message(f"{key}[{number}]", phrase, line, partial(replace_string, token), context)
        for form, variant in node.children("variations", "plural"):
            yield from self._texts(f"{key}[{form}]", variant, context)
        devices = dict(node.children("variations", "device"))
        default = "other" if "other" in devices else next(iter(devices), None)
        for device, variant in devices.items():
            for message in self._texts(f"{key}[device={device}]", variant, context):
                yield replace(message, is_default=device == default and "stringUnit" in variant.members)

    def _forms(self, frame: Message, variable: _Node) -> dict[str, Message]:
        """`%arg` is shown as the specifier that it stands for, which is what a text with no variable has."""
        position = f"{variable.members.get('argNum', 1)}$" if re.search(r"%\d+\$", frame.text) else ""
        specifier = f"%{position}{variable.members.get('formatSpecifier', 'lld')}"

        def shown(form: Message) -> Message:
            def translate(new: str) -> list[Edit]:
                return form.translate(new if specifier in form.text else new.replace(specifier, "%arg"))

            return replace(form, text=form.text.replace("%arg", specifier), translate=translate)

        forms = variable.children("variations", "plural")
        return {name: shown(self._unit(frame.key, at.at("stringUnit"), frame.context)) for name, at in forms}

    def _unit(self, key: str, unit: _Node, context: Context) -> Message:
        token = self._tokens[(*unit.route, "value")]
        state_token = self._tokens.get((*unit.route, "state"))
        state: State = "fuzzy" if unit.members.get("state") in ("new", "needs_review") else "translated"
        line, translate = self._lines.at(token.start(1)), partial(replace_string, token)
        confirm = partial(replace_string, state_token, "translated") if state_token else list
        return Message(key, unit.members["value"], line, translate, context, state, confirm=confirm)
