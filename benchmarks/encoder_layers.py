"""Accuracy against speed at 3, 5, 8 and 12 layers.

The same small probe is fitted at each depth: kernel ridge regression on matching statistics and mean states,
judged by five-fold cross-validation on development rows. One pass through all the layers serves every depth.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.preprocessing import scale

from benchmarks.alignment_error import TUNED_ON, as_analysis, error_rate
from benchmarks.common import read_rows
from qelens.alignment.encoder_links import EncodedText, EncoderLinks
from qelens.alignment.piece_matches import match_pieces
from qelens.models.encoder import GRAPH_FILE, Encoder
from qelens.models.encoder_store import ORIGINAL, convert
from qelens.models.originals import download
from qelens.stats.agreement import pearson

DEPTHS = (3, 5, 8, 12)
SETS = {"mlqe-pe/en-zh.dev": "da_z", "mlqe-pe/et-en.dev": "da_z", "wmt22/en-de.dev": "mqm_z"}
ROWS = 500


class AllDepths(Encoder):
    """Gives the states of every depth side by side."""

    def __init__(self, directory):
        model = onnx.load(directory / GRAPH_FILE)
        norms = [node.output[0] for node in model.graph.node if node.op_type == "LayerNormalization"]
        taken = [norms[2 * depth] for depth in DEPTHS]
        model.graph.node[-1].CopyFrom(onnx.helper.make_node("Concat", taken, ["states"], axis=2))
        model.graph.output[0].type.tensor_type.ClearField("shape")
        onnx.save(model, directory / GRAPH_FILE)
        super().__init__(directory)

    @property
    def width(self):
        return len(DEPTHS) * super().width


def at_depth(encoding, depth):
    return encoding._replace(states=np.hsplit(encoding.states, len(DEPTHS))[DEPTHS.index(depth)].copy())


def probe(encodings, labels, groups):
    statistics, means = [], []
    for source, translation in zip(encodings[0::2], encodings[1::2], strict=True):
        sides = match_pieces(source.states, translation.states)[:2]
        columns = [values for side in sides for values in (side.similarity, side.centred, side.confidence)]
        lengths = np.log([len(source.ids), len(translation.ids)])
        statistics.append([*lengths, *(f(values) for values in columns for f in (np.mean, np.min, np.std))])
        means.append(np.concatenate([source.states.mean(0), translation.states.mean(0)]))
    features = np.hstack([scale(part) / np.sqrt(len(part[0])) for part in (statistics, means)])
    model = KernelRidge(alpha=1, kernel="rbf", gamma=0.1)
    return pearson(cross_val_predict(model, features, scale(labels), groups=groups, cv=GroupKFold(5)), labels)


def pieces_a_second(directory, texts):
    encoder = Encoder(directory)
    encoder.threads = 1
    started = time.process_time()
    return sum(len(encoding.ids) for encoding in encoder.encode(texts)) / (time.process_time() - started)


def main(folder):
    convert(download(ORIGINAL), folder / "all", max(DEPTHS))
    encoder = AllDepths(folder / "all")
    for name, label in SETS.items():
        rows = read_rows(f"quality/{name}")[:ROWS]
        encodings = encoder.encode([row[side] for row in rows for side in ("source", "translation")])
        labels, groups = [row[label] for row in rows], [row["source"] for row in rows]
        figures = [probe([at_depth(each, depth) for each in encodings], labels, groups) for depth in DEPTHS]
        print(f"{name} Pearson", dict(zip(DEPTHS, np.round(figures, 3).tolist(), strict=True)), flush=True)

    rows = read_rows("alignment/zh-en")[:TUNED_ON]
    analyses = [as_analysis(row[side], "und") for row in rows for side in ("source", "target")]
    encodings = encoder.encode([analysis.text for analysis in analyses])
    sentences = [row["source"] for row in read_rows("quality/mlqe-pe/en-zh.dev")[:150]]
    for depth in DEPTHS:
        texts = [EncodedText(a, at_depth(each, depth)) for a, each in zip(analyses, encodings, strict=True)]
        links = [set(found.links) for found in map(EncoderLinks, texts[0::2], texts[1::2])]
        convert(download(ORIGINAL), folder / "one", depth)
        speed = pieces_a_second(folder / "one", sentences)
        print(
            f"{depth} layers: alignment error {error_rate(rows, links):.1f}, {speed:.0f} pieces a core-second"
        )


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
