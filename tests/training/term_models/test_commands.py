"""The four commands as a user runs them. They are here for the tiny encoders."""

import json

import pytest

from qelens.term_models.entity_aligner import EntityAligner
from qelens.term_models.recogniser import Recogniser

MEMORY = """zh\ten
检查基站\tcheck the base station
检查天线\tcheck the antenna
基站和天线\tbase station and antenna
"""


@pytest.fixture
def files(tmp_path):
    for name, text in {
        "memory.tsv": MEMORY,
        "terms.csv": "source,target\n基站,base station\n天线,antenna\n",
        "train.conll": "检 O\n查 O\n基 B-site\n站 I-site\n\n" * 2,
        "text.txt": "检查基站\n\n",
    }.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def succeeds(result):
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    return result.stderr


def test_from_text_to_an_encoder_to_a_recogniser_to_tags(qelens, files, tiny_bert):
    succeeds(
        qelens("train", "encoder", "memory.tsv", "--lang", "zh", "--encoder", tiny_bert, "-o", "encoder")
    )
    options = ["--lang", "zh-CN", "--encoder", "encoder", "--epochs", 30, "-o", "ner"]
    assert "the best, 100.0" in succeeds(qelens("train", "ner", "train.conll", *options))
    succeeds(qelens("tag", "text.txt", "--ner", "ner", "-o", "out.jsonl"))
    assert [json.loads(line) for line in (files / "out.jsonl").read_bytes().splitlines()] == [
        {"sentence": list("检查基站"), "ner": [{"index": [2, 3], "type": "site"}]},
        {"sentence": [], "ner": []},
    ]
    assert "F1 100.00" in succeeds(qelens("tag", "train.conll", "--ner", "ner", "-o", "out.jsonl"))
    assert "is the input" in qelens("tag", "out.jsonl", "--ner", "ner", "-o", "out.jsonl").stderr


def test_a_recogniser_for_the_target_side_from_a_memory_and_a_glossary(qelens, files, tiny_bert):
    options = ["--lang", "en", "--target-lang", "en", "--encoder", tiny_bert, "--epochs", 1, "-o", "ner"]
    said = succeeds(qelens("train", "ner", "--text", "memory.tsv", "--glossary", "terms.csv", *options))
    assert "Labelled 3 sentences" in said
    assert Recogniser(files / "ner").config.types == ["term"]


def test_an_aligner_from_a_memory_and_a_glossary(qelens, files, tiny_xlmr):
    options = ["--source-lang", "zh", "--encoder", tiny_xlmr, "--epochs", 1, "-o", "aligner"]
    said = succeeds(qelens("train", "aligner", "memory.tsv", "--glossary", "terms.csv", *options))
    assert "Training on 2 examples" in said
    assert EntityAligner(files / "aligner").languages == ("zh", "en")


def test_a_span_past_the_end_is_refused_with_its_line(qelens, files):
    rows = [
        {"zh": "基站", "en": "site", "term": {"source": [0, 2], "translation": t}} for t in (None, [0, 9])
    ]
    (files / "spans.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    result = qelens("train", "aligner", "spans.jsonl", "--source-lang", "zh", "-o", "aligner")
    assert result.returncode == 2
    assert "spans.jsonl:2: [0, 9] holds no text of the translation" in result.stderr


def test_a_folder_of_other_files_is_not_replaced(qelens, files):
    result = qelens("train", "ner", "train.conll", "--lang", "zh", "-o", ".")
    assert (result.returncode, "is not a qelens model" in result.stderr) == (2, True)


def test_text_without_terms_is_a_usage_error(qelens, files):
    assert (
        "--glossary or --graph"
        in qelens("train", "ner", "--text", "text.txt", "--lang", "zh", "-o", "m").stderr
    )
