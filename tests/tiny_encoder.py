"""A tiny encoder with an estimator to match, built in milliseconds with no network and no torch.

It knows the few words of `WORDS`, and gives each word the vector of its translations. All other words are
alike to it, so any other text passes the meaning checks.
"""

import json

import numpy as np
import onnx
from safetensors.numpy import save_file

from qelens.estimator import network as estimator
from qelens.estimator.pieces import FEATURE_COUNT
from qelens.models.directory import writing_model
from qelens.models.encoder import Encoder
from qelens.models.encoder_store import convert

WORDS = [
    ["dog", "hound", "Hund", "狗"],
    ["cat", "Katze", "猫"],
    ["horse", "Pferd", "马"],
    ["fish", "Fisch", "鱼"],
    ["bird", "Vogel", "鸟"],
    ["sheep", "Schaf", "羊"],
    ["eats", "frisst", "吃"],
    ["chases", "jagt", "追"],
    ["tiger", "Tiger", "虎"],
    ["bear", "Bär", "熊"],
]
WIDTH = 32

# A piece is unmatched when its similarity to its partner (feature 1) is low.
_HEAD = f"""
<ir_version: 8, opset_import: ["" : 17]>
head (float[n, {WIDTH}] states, float[n, {FEATURE_COUNT}] features, int64[n, 5] related)
    => (float[2] scores, float[n, 3] pieces)
<int64[3] column = {{1, 1, 1}}, float[3] slopes = {{-4, -1, -8}}, float[3] shifts = {{0, -2, 0}},
 int64[2] twice = {{2, 2}}, float[2] weights = {{-12, 12}}, float[2] bases = {{2.5, -2.5}}>
{{
    similarity = Gather<axis = 1>(features, column)
    sloped = Mul(similarity, slopes)
    logits = Add(sloped, shifts)
    pieces = Sigmoid(logits)
    means = ReduceMean<axes = [0], keepdims = 0>(pieces)
    unmatched = Gather(means, twice)
    weighted = Mul(unmatched, weights)
    totals = Add(weighted, bases)
    scores = Sigmoid(totals)
}}
"""


def random_layers(chance, spread, projections):
    """Two layers, and the embeddings' norm. With a small `spread` they change their input little."""
    weights, norms = {}, ["embeddings"]
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        norms += f"{layer}.attention.output", f"{layer}.output"
        square = [*(f"attention.self.{name}" for name in projections), "attention.output.dense"]
        shapes = dict.fromkeys(square, (WIDTH, WIDTH))
        shapes |= {"intermediate.dense": (64, WIDTH), "output.dense": (WIDTH, 64)}
        for name, shape in shapes.items():
            weights[f"{layer}.{name}.weight"] = chance.normal(0, spread, shape)
            weights[f"{layer}.{name}.bias"] = chance.normal(0, spread, shape[0])
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = chance.normal(1, spread, WIDTH)
        weights[f"{name}.LayerNorm.bias"] = chance.normal(0, spread, WIDTH)
    return weights


def write_weights(folder, weights):
    folder.mkdir(parents=True)
    save_file(
        {name: array.astype(np.float32) for name, array in weights.items()}, folder / "model.safetensors"
    )


def write_original(folder, spread=0.02, words=WORDS):
    """A BERT checkpoint of two layers, in the files that LaBSE comes in."""
    chance = np.random.default_rng(0)
    groups = [["[PAD]"], ["[UNK]"], ["[CLS]"], ["[SEP]"], *words]
    meanings = np.linalg.qr(chance.normal(size=(WIDTH, WIDTH)))[0] * WIDTH**0.5
    weights = {
        "embeddings.word_embeddings.weight": np.repeat(meanings[: len(groups)], list(map(len, groups)), 0),
        "embeddings.position_embeddings.weight": chance.normal(0, 0.05, (512, WIDTH)),
        "embeddings.token_type_embeddings.weight": chance.normal(0, 0.05, (2, WIDTH)),
    }
    write_weights(folder, weights | random_layers(chance, spread, ("query", "key", "value")))
    (folder / "vocab.txt").write_text(
        "".join(f"{word}\n" for group in groups for word in group), encoding="utf-8"
    )
    shape = {"num_attention_heads": 4, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps(shape), encoding="utf-8")
    return folder


def build_tiny_encoder(folder, words=WORDS):
    """Returns the folder to set QELENS_ENCODER to."""
    directory = folder / "encoder"
    convert(write_original(folder / "original", words=words), directory, layers=2)
    config = estimator.EstimatorConfig(Encoder(directory).config.name)
    with writing_model(directory / estimator.KIND, estimator.KIND, config) as head:
        onnx.save(onnx.parser.parse_model(_HEAD), head / estimator.NETWORK_FILE)
    return directory
