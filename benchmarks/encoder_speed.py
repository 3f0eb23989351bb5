"""The whole `qelens score` command, beside the forward pass alone of an encoder of CometKiwi's shape.

The peer has 24 layers of width 1024 with random weights, in fp32 under torch. It reads
each pair as one XLM-R sequence, in batches sorted by length. Its loading and tokenising are not timed.
Both are measured in CPU time, the peer on one thread, where it wastes none.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from tokenizers import Tokenizer
from transformers import XLMRobertaConfig, XLMRobertaModel

from benchmarks.common import QELENS, measure, read_rows, write_rows
from qelens.models.encoder_store import install_encoder
from qelens.models.reader_store import find_reader
from qelens.parallel import chunked

PEER_ROWS = 64


def peer_speed(rows, clock=time.perf_counter):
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
        started = clock()
        for share in shares:
            model(torch.randint(5, 1000, (16, round(sum(share) / len(share)))))
    return 16 * len(shares) / (clock() - started)


def main(folder):
    install_encoder()
    find_reader()
    # No text is repeated, so the encoder's memory of recent texts saves nothing.
    rows = [row for split in ("dev", "test") for row in read_rows(f"quality/mlqe-pe/en-zh.{split}")]
    job = write_rows(folder / "job.jsonl", [{"en": row["source"], "zh": row["translation"]} for row in rows])
    torch.set_num_threads(1)
    theirs = peer_speed(rows, time.process_time)
    print(f"peer: {theirs:.2f} segments a core-second", flush=True)
    for options in ([], ["--check", "mistranslated=off"]):
        cost = measure(*QELENS, "score", job, *options, "-o", folder / "estimates.jsonl")
        ours = len(rows) / cost.cpu_seconds
        print("qelens", *options, f"{ours:.1f} segments a core-second, {ours / theirs:.1f}x; {cost}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
