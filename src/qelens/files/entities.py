"""Sentences with labelled entities, as JSON Lines or in CoNLL's columns."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import msgspec

from qelens.files.output import replacing
from qelens.files.reading import InputFile
from qelens.files.rows import read_tables
from qelens.files.syntax import syntax_of

_TAG = re.compile(r"O|([BIMELSU])[-_](\S+)", re.IGNORECASE)
_CONLL_SUFFIXES = (".conll", ".bio", ".iob", ".bmes")
# BIOES, BMES and BILOU are one scheme under three spellings.
_SAME_PREFIX = {"M": "I", "L": "E", "U": "S"}
_ROW_SHAPE = '{"sentence": ["New", "York"], "ner": [{"index": [0, 1], "type": "place"}]}'


class Entity(msgspec.Struct, frozen=True):
    """The positions of an entity's units in its sentence, rising but not always adjacent."""

    index: tuple[int, ...]
    type: str


class Sentence(msgspec.Struct, frozen=True):
    """A sentence as units (words, or characters) with its entities, which may nest."""

    units: list[str]
    entities: list[Entity] = []
    # The first and last unit of each span that may or may not be an entity: training leaves it open.
    undecided: list[tuple[int, int]] = []


def read_labelled(file: InputFile) -> list[Sentence]:
    """Every sentence of a training file, checked."""
    if syntax_of(file) == "json":
        sentences = [_sentence(file, line, row, labelled=True) for line, row in _rows(file)]
    else:
        sentences = list(_conll_sentences(file))
    if not any(sentence.entities for sentence in sentences):
        raise file.error(f"has no labelled entity. Give CoNLL BIO columns, or rows such as {_ROW_SHAPE}.")
    return [sentence for sentence in sentences if sentence.units]


def read_sentences(file: InputFile) -> Iterator[Sentence | str]:
    """Sentences with any labels that they have, or bare text where the file does not cut it into units."""
    if syntax_of(file) == "json":
        for line, row in _rows(file):
            text = row.get("sentence", row.get("text"))
            is_bare = isinstance(text, str) and not row.get("ner")
            yield str(text) if is_bare else _sentence(file, line, row, labelled=False)
    elif _is_conll(file):
        yield from _conll_sentences(file)
    else:
        yield from (line.rstrip("\r\n") for line in file.lines())


def holds_sentences(file: InputFile) -> bool:
    """False for a job or a memory, which has two languages."""
    if syntax_of(file) == "json":
        return any("sentence" in row or "text" in row for _, row in islice(_rows(file), 1))
    return syntax_of(file) == "delimited" and (file.suffix not in (".csv", ".tsv", ".tab") or _is_conll(file))


def write_sentences(path: Path, sentences: Iterable[Sentence]) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        for sentence in sentences:
            file.write(msgspec.json.encode({"sentence": sentence.units, "ner": sentence.entities}) + b"\n")


def _rows(file: InputFile) -> Iterator[tuple[int, dict[str, Any]]]:
    for table in read_tables(file):
        yield from table.rows


def _sentence(file: InputFile, line: int, row: dict[str, Any], labelled: bool) -> Sentence:
    for field in ("sentence", "ner") if labelled else ("sentence",):
        if field not in row:
            raise file.error(f"has no {field!r}. A row looks like {_ROW_SHAPE}.", line)
    try:
        units = msgspec.convert(row["sentence"], list[str])
        entities = msgspec.convert(row.get("ner") or [], list[Entity])
    except msgspec.ValidationError as error:
        raise file.error(f"{error}. A row looks like {_ROW_SHAPE}.", line) from error
    for entity in entities:
        index = list(entity.index)
        if not index or index != sorted(set(index)):
            raise file.error(f"the index {index} must list an entity's units once each, rising.", line)
        if index[0] < 0 or index[-1] >= len(units):
            problem = f"the index {index} is out of range: the {len(units)} units are counted from 0."
            raise file.error(f"{problem} Correct the label.", line)
        if not entity.type.strip():
            raise file.error(f"the entity at {index} has an empty type. Give it one.", line)
    return Sentence(units, list(dict.fromkeys(entities)))


def _conll_lines(file: InputFile) -> Iterator[tuple[int, list[str]]]:
    """Each line's columns; none for a line between sentences."""
    for number, line in enumerate(file.lines(), 1):
        # Only ASCII white space separates columns: an ideographic space can be a unit.
        columns = re.findall(r"[^ \t\r\n]+", line) if line.strip() else []
        if line.startswith("-DOCSTART-"):
            yield number, []
        elif not line.startswith("#") or _TAG.fullmatch(columns[-1]):
            yield number, [" ", *columns] if len(columns) == 1 and line[0] in " \t" else columns


def _is_conll(file: InputFile) -> bool:
    top = list(islice((columns for _, columns in _conll_lines(file) if columns), 20))
    tagged = bool(top) and all(len(columns) > 1 and _TAG.fullmatch(columns[-1]) for columns in top)
    return tagged or file.suffix in _CONLL_SUFFIXES


def _conll_sentences(file: InputFile) -> Iterator[Sentence]:
    marks_ends = any(re.match(r"[EL][-_]", columns[-1]) for _, columns in _conll_lines(file) if columns)
    for is_sentence, lines in groupby(_conll_lines(file), key=lambda line: bool(line[1])):
        if is_sentence:
            yield _conll_sentence(file, list(lines), marks_ends)


def _conll_sentence(file: InputFile, lines: list[tuple[int, list[str]]], marks_ends: bool) -> Sentence:
    found: list[tuple[list[int], str]] = []
    open_type = None
    for position, (line, columns) in enumerate([*lines, (lines[-1][0], ["", "O"])]):
        tag = _TAG.fullmatch(columns[-1]) if len(columns) > 1 else None
        if tag is None:
            problem = "must hold a word and then its tag, such as O, B-term or I-term"
            raise file.error(f"{problem}, but reads {' '.join(columns)[:60]!r}. Correct it.", line)
        prefix = (tag[1] or "O").upper()
        prefix = _SAME_PREFIX.get(prefix, prefix)
        if prefix in "IE":
            if tag[2] != open_type:
                raise file.error(f"{tag[0]} continues no {tag[2]} entity. Start one with B-{tag[2]}.", line)
            found[-1][0].append(position)
        elif open_type and marks_ends:
            raise file.error(f"the {open_type} entity has no end. Close it with E-{open_type}.", line)
        elif prefix != "O":
            found.append(([position], tag[2]))
        open_type = tag[2] if prefix in "BI" else None
    return Sentence([columns[0] for _, columns in lines], [Entity(tuple(at), type) for at, type in found])
