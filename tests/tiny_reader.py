"""A tiny second reader with a head to match. It finds a pair flipped when only one side has a negation."""

import json

import numpy as np
import onnx
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from qelens.estimator import head
from qelens.estimator.network import NETWORK_FILE
from qelens.models import reader
from qelens.models.directory import writing_model
from qelens.models.reader_store import convert
from tests.tiny_encoder import WIDTH, WORDS, random_layers, write_weights

NEGATIONS = ["nunca", "niemals"]
SHAPE = {
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "layer_norm_eps": 1e-7,
    "position_buckets": 16,
    "max_position_embeddings": 512,
}

# Only a negation has a large first state. All that is not about flips is judged very unlikely.
_HEAD = f"""
<ir_version: 8, opset_import: ["" : 17]>
head (float[n, {WIDTH}] states, float[n, 2] sides, float[{WIDTH}] summary, float[3] logits)
    => (float[6] scores, float[n, 5] marks)
<int64[1] first = {{0}}, float large = {{4}}, float[2, 1] signs = {{1, -1}}, float low = {{-20}},
 float[5] of_marks = {{0, 0, 0, 40, 0}}, float[6] of_scores = {{0, 0, 0, 40, 0, 0}}>
{{
    state = Gather<axis = 1>(states, first)
    is_negation = Greater(state, large)
    negations = Cast<to = 1>(is_negation)
    raised = Mul(negations, of_marks)
    marks = Add(raised, low)
    side = MatMul(sides, signs)
    signed = Mul(side, negations)
    balance = ReduceSum<keepdims = 0>(signed)
    difference = Abs(balance)
    flipped = Mul(difference, of_scores)
    scores = Add(flipped, low)
}}
"""


def write_original_reader(folder, spread=0.01):
    """A DeBERTa checkpoint of two layers, in the files that the second reader comes in."""
    chance = np.random.default_rng(0)
    pieces = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "X", *(word for group in WORDS for word in group)]
    meanings = chance.normal(size=(5 + len(WORDS), WIDTH)) * (np.arange(WIDTH) > 0)
    embeddings = np.repeat(meanings, [1] * 5 + list(map(len, WORDS)), 0)
    weights = random_layers(chance, spread, ("query_proj", "key_proj", "value_proj")) | {
        "embeddings.word_embeddings.weight": np.vstack([embeddings, np.eye(WIDTH)[[0] * len(NEGATIONS)]]),
        "encoder.rel_embeddings.weight": chance.normal(size=(2 * SHAPE["position_buckets"], WIDTH)),
        "encoder.LayerNorm.weight": chance.normal(1, spread, WIDTH),
        "encoder.LayerNorm.bias": chance.normal(0, spread, WIDTH),
    }
    weights = {f"deberta.{name}": array for name, array in weights.items()}
    for name, outputs in (("pooler.dense", WIDTH), ("classifier", 3)):
        weights[f"{name}.weight"] = chance.normal(0, spread, (outputs, WIDTH))
        weights[f"{name}.bias"] = chance.normal(0, spread, outputs)
    write_weights(folder, weights)
    vocabulary = {piece: number for number, piece in enumerate([*pieces, *NEGATIONS])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.normalizer = normalizers.Sequence([normalizers.Strip()])
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.save(str(folder / reader.TOKENIZER_FILE))
    (folder / "config.json").write_text(json.dumps(SHAPE), encoding="utf-8")
    return folder


def build_tiny_reader(encoder):
    """Inside a tiny encoder's folder. Its head has no say in quality but through flips."""
    directory = encoder / reader.KIND
    convert(write_original_reader(encoder.parent / "original-reader"), directory, shown=(1,))
    config = head.HeadConfig(reader.Reader(directory).config.name, share=0)
    with writing_model(directory / head.KIND, head.KIND, config) as folder:
        onnx.save(onnx.parser.parse_model(_HEAD), folder / NETWORK_FILE)
