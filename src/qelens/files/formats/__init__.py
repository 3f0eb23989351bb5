"""The formats of jobs and memories. Each has one module here, which is loaded when a file needs it.

A bilingual format's module has `read(file)` and `open_document(file)`. A monolingual one's has
`messages(file, text)`, and `encoding(file)` if the format says how it is encoded. If its keys differ between
languages, `keyed_alike(originals, translated)` gives the source's messages under the translation's keys.
"""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, cast

from qelens.files.formats.document import Document, Message, Slot, text_document
from qelens.files.formats.keyed_join import with_plurals
from qelens.files.reading import InputFile
from qelens.files.syntax import ascii_start, refuse_foreign, syntax_of
from qelens.records import Segment


class Format(NamedTuple):
    title: str
    module: str
    # Its files' names, in lower case and without `.gz`.
    names: tuple[str, ...]
    # Whether a file holds its sources too, in two languages or more. If not, it is paired with a source file.
    bilingual: bool
    # The root element of its files, if it is XML.
    root: str | None = None
    takes_comments: bool = False
    # Those that take comments have states too.
    has_states: bool = False

    def read(self, file: InputFile) -> Iterator[Segment]:
        """The segments of a bilingual file. `pairing.paired` gives those of a monolingual one."""
        if not self.bilingual:
            # If it is damaged, that is the first thing to say.
            next(self.messages(file), None)
            raise file.error(
                f"is {self.title} in one language. Give its folder, or give it as -t and its source as -s."
            )
        return cast("Iterator[Segment]", self.code.read(file))

    def messages(self, file: InputFile) -> Iterator[Message]:
        """The texts of a monolingual file."""
        return self._messages(file, file.text(self._encoding(file)))

    def open(self, file: InputFile) -> Document:
        """The file, held in memory to be changed. A monolingual file's segments have no source."""
        if self.bilingual:
            return cast("Document", self.code.open_document(file))

        def slots(text: str) -> Iterator[Slot]:
            return (message.slot(file) for message in with_plurals(list(self._messages(file, text))))

        return text_document(file, self._encoding(file), slots, is_xml=bool(self.root))

    @property
    def code(self) -> Any:
        return import_module(f"{__name__}.{self.module}")

    def _messages(self, file: InputFile, text: str) -> Iterator[Message]:
        return cast("Iterator[Message]", self.code.messages(file, text))

    def _encoding(self, file: InputFile) -> str:
        return cast("str", getattr(self.code, "encoding", InputFile.encoding)(file))


_XLIFF_NAMES = ("*.xlf", "*.xliff", "*.sdlxliff", "*.mqxliff", "*.mxliff")
_TABLE_NAMES = ("*.csv", "*.tsv", "*.tab", "*.jsonl", "*.ndjson", "*.xlsx", "*.xlsm", "*.parquet")
_PACKAGE_NAMES = ("*.sdlppx", "*.sdlrpx", "*.mqxlz")
TABLE = Format("a table", "table", _TABLE_NAMES, bilingual=True)
PO = Format("a PO catalogue", "po", ("*.po",), bilingual=True, takes_comments=True)
XLIFF = Format("XLIFF", "xliff", _XLIFF_NAMES, bilingual=True, root="xliff", takes_comments=True)
TMX = Format("TMX", "tmx", ("*.tmx",), bilingual=True, root="tmx")
JSON = Format("a JSON resource file", "json_messages", ("*.json", "*.arb"), bilingual=False)
FORMATS = (
    TABLE,
    PO,
    JSON,
    XLIFF,
    TMX,
    Format("an Android resource file", "android", ("*.xml",), bilingual=False, root="resources"),
    Format("a zipped hand-off", "package", _PACKAGE_NAMES, bilingual=True, takes_comments=True),
    Format("a Qt catalogue", "qt", ("*.ts",), bilingual=True, root="TS", has_states=True),
    Format("a string catalogue", "xcstrings", ("*.xcstrings",), bilingual=True, has_states=True),
    Format("an Apple strings file", "apple_strings", ("*.strings",), bilingual=False),
    Format("an Apple plurals file", "stringsdict", ("*.stringsdict",), bilingual=False, root="plist"),
    Format("a properties file", "properties", ("*.properties",), bilingual=False),
    Format("a .NET resource file", "resx", ("*.resx", "*.resw"), bilingual=False, root="root"),
    Format("a YAML resource file", "yaml_messages", ("*.yml", "*.yaml"), bilingual=False),
    Format("a Fluent file", "fluent_messages", ("*.ftl",), bilingual=False),
    Format("a subtitle file", "subtitles", ("*.srt", "*.vtt"), bilingual=False),
)


def format_named(path: Path) -> Format | None:
    """By the name alone. A `.xml`, `.ts` or `.json` file may be something else: see `format_found`."""
    name = path.name.lower().removesuffix(".gz")
    return next((known for known in FORMATS if any(fnmatchcase(name, own) for own in known.names)), None)


def format_found(file: InputFile) -> Format | None:
    """For a file met in a folder: the format whose name it has, unless it is plainly something else."""
    named = format_named(file.path)
    shares_its_ending = named and named.root and file.suffix in (".xml", ".ts")
    if named and shares_its_ending and not re.search(rf"(?s)\A<(?:.*<)?{named.root}[\s>]", ascii_start(file)):
        return None
    return named


def format_of(file: InputFile) -> Format:
    """For a file that was asked for: its format, or an error that says what it is."""
    named = format_named(file.path)
    if named and not named.root and named not in (TABLE, PO, JSON):
        if named.names is not _PACKAGE_NAMES:
            refuse_foreign(file)
        return named
    syntax = syntax_of(file)
    if syntax == "xml" or (named and named.root and syntax != "workbook"):
        return _xml_format(file, named)
    if syntax == "json" and named is JSON and not JSON.code.holds_rows(file):
        return JSON
    return PO if syntax == "po" else TABLE


def _xml_format(file: InputFile, named: Format | None) -> Format:
    from qelens.files.xml_stream import root_name

    if file.suffix == ".ts" and not ascii_start(file).startswith("<"):
        raise file.error("is not a Qt catalogue, which is XML. TypeScript is not read: give JSON resources.")
    root = root_name(file)
    # Much XML that is no resource file has the root <root> or <plist>.
    for known in named, *(known for known in FORMATS if known.bilingual):
        if known and known.root == root:
            return known
    raise file.error(f"is not a job or a memory: its root element is <{root}>. Give TMX or XLIFF.")
