import gzip
import json

import pytest

from qelens.errors import InputError
from qelens.files.entities import Entity, Sentence, read_labelled, read_sentences, write_sentences
from qelens.files.reading import InputFile

EXPECTED = [
    Sentence(["New", "York", "and", "Rome"], [Entity((0, 1), "LOC"), Entity((3,), "LOC")]),
    Sentence(["#", "1"]),
]


def file(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return InputFile(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        "New B-LOC\nYork I-LOC\nand O\nRome B-LOC\n\n# O\n1 O",
        "\ufeffNew\tB-LOC\r\nYork\tI-LOC\r\nand\tO\r\nRome\tB-LOC\r\n\t\r\n\r\n#\tO\r\n1\tO\r\n",
        "-DOCSTART- -X- O\n\n# id = 1\nNew N B-LOC\nYork N E-LOC\nand C O\nRome N S-LOC\n\n# X O\n1 CD O\n",
        gzip.compress("New b-LOC\nYork i-LOC\nand o\nRome b-LOC\n\n# o\n1 o\n".encode("utf-16"), mtime=0),
    ],
)
def test_conll_as_people_save_it(tmp_path, text):
    assert read_labelled(file(tmp_path, "a.txt", text)) == EXPECTED
    assert list(read_sentences(file(tmp_path, "a.txt", text))) == EXPECTED


def test_a_space_can_be_a_unit(tmp_path):
    (sentence,) = read_labelled(file(tmp_path, "a.bmes", "高 B-N\n\u3000 M-N\n勇 E-N\n  O\n"))
    assert sentence == Sentence(["高", "\u3000", "勇", " "], [Entity((0, 1, 2), "N")])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a O\nb I-X\n", ":2: I-X continues no X entity"),
        ("a B-X\nb I-Y\n", ":2: I-Y continues no Y entity"),
        ("a B-X\n\nb I-X\n", ":3: I-X continues no X entity"),
        ("a B-X\nb E-X\nc B-X\nd O\n", ":4: the X entity has no end"),
        ("a B-X\nb\n", ":2: must hold a word and then its tag"),
        ("a B-X\nb LOC\n", ":2: must hold a word and then its tag"),
        ("a O\n", ": has no labelled entity"),
    ],
)
def test_a_broken_sequence_is_refused_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=f"a.conll{message}"):
        read_labelled(file(tmp_path, "a.conll", text))


@pytest.mark.parametrize(
    ("ner", "message"),
    [
        ([{"index": [1, 2], "type": "X"}], "out of range"),
        ([{"index": [-1], "type": "X"}], "out of range"),
        ([{"index": [1, 0], "type": "X"}], "once each, rising"),
        ([{"index": [], "type": "X"}], "once each, rising"),
        ([{"index": ["0"], "type": "X"}], "Expected `int`"),
        ([{"index": [0]}], "missing required field `type`"),
        ([{"index": [0], "type": " "}], "empty type"),
    ],
)
def test_a_bad_label_is_refused_with_its_line(tmp_path, ner, message):
    rows = [json.dumps({"sentence": ["a", "b"], "ner": labels}) for labels in ([], ner)]
    with pytest.raises(InputError, match=f"a.jsonl:3: .*{message}"):
        read_labelled(file(tmp_path, "a.jsonl", "\n\n".join(rows)))


def test_written_sentences_read_back(tmp_path):
    write_sentences(tmp_path / "a.jsonl", EXPECTED)
    assert read_labelled(InputFile(tmp_path / "a.jsonl")) == EXPECTED


def test_bare_text_comes_as_it_is(tmp_path):
    assert list(read_sentences(file(tmp_path, "a.txt", "Plan B\n\n# two\n"))) == ["Plan B", "", "# two"]
    assert list(read_sentences(file(tmp_path, "a.jsonl", '{"text": "a b"}\n{"sentence": "c"}'))) == [
        "a b",
        "c",
    ]
