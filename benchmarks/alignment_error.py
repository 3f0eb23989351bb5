"""Alignment error rate of the encoder's word links. The first 150 pairs of each set were used for tuning."""

from itertools import accumulate

from benchmarks.common import read_rows
from qelens.alignment.encoder_links import link_words
from qelens.models.encoder_store import load_encoder
from qelens.text.words import Analysis, Word

TUNED_ON = 150


def as_analysis(tokens, language):
    """The gold links are between the set's own tokens."""
    starts = list(accumulate((len(token) + 1 for token in tokens[:-1]), initial=0))
    text, words = " ".join(tokens), [Word(token, token, token, "content") for token in tokens]
    return Analysis(text, language, text, [], words, tokens, starts, [], text)


def find_links(encoder, rows, pair):
    source, target = pair.split("-")
    pairs = [(as_analysis(row["source"], source), as_analysis(row["target"], target)) for row in rows]
    return [set(found.links) for found in link_words(encoder, pairs)]


def error_rate(rows, links):
    right = total = 0
    for row, found in zip(rows, links, strict=True):
        sure, possible = (set(map(tuple, row[name])) for name in ("sure", "possible"))
        right += len(found & sure) + len(found & (sure | possible))
        total += len(found) + len(sure)
    return 100 * (1 - right / total)


if __name__ == "__main__":
    for pair in ("zh-en", "en-fr"):
        rows = read_rows(f"alignment/{pair}")
        links = find_links(load_encoder(), rows, pair)
        unseen = error_rate(rows[TUNED_ON:], links[TUNED_ON:])
        print(f"{pair}: {error_rate(rows, links):.1f} on all {len(rows)}, {unseen:.1f} on the rest")
