"""Apple's `.stringsdict`: a property list of texts that vary by number, device or width."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from qelens.files.formats.apple_plurals import with_variables
from qelens.files.formats.apple_strings import OBJC
from qelens.files.formats.document import Message
from qelens.files.formats.xml_edits import XmlText
from qelens.files.formats.xml_edits import xml_encoding as encoding
from qelens.files.reading import InputFile
from qelens.files.xml_stream import Element, line_of, stream_units

__all__ = ["encoding", "messages"]

_FORMAT = "NSStringLocalizedFormatKey"
_ALTERNATIVES = {"NSStringDeviceSpecificRuleType": "device", "NSStringVariableWidthRuleType": "width"}


def messages(file: InputFile, text: str) -> Iterator[Message]:
    for plist in list(stream_units(file, "plist", keep=True)):
        xml = XmlText(text, plist)
        for top in plist.iterchildren("dict"):
            for key, value in _members(file, top).items():
                yield from _texts(file, xml, key, value)


def _texts(file: InputFile, xml: XmlText, key: str, value: Element) -> Iterator[Message]:
    if value.tag == "string":
        yield _message(xml, key, value)
        return
    members = _members(file, value)
    if _FORMAT in members:
        variables = {
            name: {
                form: _message(xml, key, string)
                for form, string in _members(file, rule).items()
                if not form.startswith("NSString")
            }
            for name, rule in members.items()
            if rule.tag == "dict"
        }
        yield from with_variables(file, _message(xml, key, members[_FORMAT]), variables)
    elif not members.keys() & _ALTERNATIVES:
        raise file.error(f"{key!r} has no {_FORMAT}. Add it, or remove the entry.", line_of(value))
    for rule in members.keys() & _ALTERNATIVES:
        alternatives = _members(file, members[rule])
        default = "other" if "other" in alternatives else next(reversed(alternatives), None)
        for name, alternative in alternatives.items():
            for message in _texts(file, xml, f"{key}[{_ALTERNATIVES[rule]}={name}]", alternative):
                yield replace(message, is_default=name == default and alternative.tag == "string")


def _message(xml: XmlText, key: str, string: Element) -> Message:
    return Message(key, string.text or "", line_of(string), partial(xml.retext, string), OBJC)


def _members(file: InputFile, holder: Element) -> dict[str, Element]:
    keys, values = list(holder)[::2], list(holder)[1::2]
    if holder.tag != "dict" or len(keys) != len(values) or any(key.tag != "key" for key in keys):
        raise file.error("expected a <dict> with a value after each <key>. Repair it.", line_of(holder))
    return {key.text or "": value for key, value in zip(keys, values, strict=True)}
