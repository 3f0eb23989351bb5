"""The whole `qelens score` command, beside the forward pass alone of an encoder of CometKiwi's shape.

The peer has 24 layers of width 1024 with random weights, in fp32 under torch, on the same cores. It reads
each pair as one XLM-R sequence, in batches sorted by length. Its loading and tokenising are not timed.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from tokenizers import Tokenizer
from transformers import XLMRobertaConfig, XLMRobertaModel

from benchmarks.common import QELENS, measure, read_rows, write_rows
from qelens.models.encoder_store import install_encoder
from qelens.parallel import chunked

PEER_ROWS = 64


def peer_speed(rows):
    tokenizer = Tokenizer.from_pretrained("xlm-roberta-base")
    lengths = sorted(len(tokenizer.encode(row["translation"], row["source"]).ids) for row in rows)
    shape = {
        "num_hidden_layers": 24,
        "hidden_size": 1024,
        "num_attention_heads": 16,
        "intermediate_size": 4096,
    }
    model = XLMRobertaModel(XLMRobertaConfig(vocab_size=1000, **shape)).eval()
    # Each batch stands for its share of the sorted job, at that share's mean length: there is no padding.
    shares = list(chunked(lengths, -(-len(lengths) * 16 // PEER_ROWS)))
    with torch.inference_mode():
        model(torch.randint(5, 1000, (2, 20)))
        started = time.perf_counter()
        for share in shares:
            model(torch.randint(5, 1000, (16, round(sum(share) / len(share)))))
    return 16 * len(shares) / (time.perf_counter() - started)


def main(folder):
    install_encoder()
    # No text is repeated, so the encoder's memory of recent texts saves nothing.
    rows = [row for split in ("dev", "test") for row in read_rows(f"quality/mlqe-pe/en-zh.{split}")]
    job = write_rows(folder / "job.jsonl", [{"en": row["source"], "zh": row["translation"]} for row in rows])
    cost = measure(*QELENS, "score", job, "-o", folder / "estimates.jsonl")
    ours, theirs = len(rows) / cost.seconds, peer_speed(rows)
    print(f"qelens: {ours:.1f} segments a second over {len(rows)}, peak {cost.megabytes:.0f} MB")
    print(f"peer: {theirs:.2f} segments a second; ratio {ours / theirs:.1f}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
