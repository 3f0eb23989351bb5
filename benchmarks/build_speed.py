"""`graph build --fast` against fast_align's training alone: systran-align, both ways, the same tokens."""

import sys
import tempfile
from pathlib import Path

from benchmarks.common import QELENS, data_path, measure
from qelens.files.jobs import ReadOptions, open_job
from qelens.text.analysis import analyser_for

PEER = (
    "import sys, systran_align; systran_align.generate_alignment_probabilities(*sys.argv[1:], "
    "favor_diagonal=True, optimize_tension=True, variational_bayes=True)"
)


def write_tokens(memory, languages, path):
    def tokens(text, language):
        return " ".join(word.key.replace(" ", "") for word in analyser_for(language).analyse(text).words)

    with path.open("w", encoding="utf-8") as file:
        for segment in open_job(memory, ReadOptions(source_lang=languages[0], target_lang=languages[1])):
            sides = list(map(tokens, (segment.source, segment.translation), languages))
            if all(sides):
                file.write(" ||| ".join(sides) + "\n")


def compare(memory, languages, folder):
    write_tokens(memory, languages, folder / "tokens.txt")
    options = "--fast", "--source-lang", languages[0], "--target-lang", languages[1]
    ours = measure(*QELENS, "graph", "build", memory, "-o", folder / "graph.db", *options)
    print(f"{'-'.join(languages)}: qelens {ours}", flush=True)
    peer = measure(sys.executable, "-c", PEER, folder / "tokens.txt", folder / "forward", folder / "backward")
    print(f"fast_align {peer}")
    wall, cpu = peer.seconds / ours.seconds, peer.cpu_seconds / ours.cpu_seconds
    print(f"qelens is {wall:.1f}x as fast, and {cpu:.1f}x by CPU time")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare(data_path("memory/software.en-zh.tsv.gz"), ("zh", "en"), Path(scratch))
        compare(data_path("memory/software.en-de.tsv.gz"), ("en", "de"), Path(scratch))
