"""A memory of any size, made from the zh-en software memory, whose vocabulary grows as real text's does.

The memory is repeated. In each copy some rare English words are replaced by new ones, and a new Chinese word
for each is put at the same relative place in the source. So many are replaced that the vocabulary follows
Heaps' law. Both sides also end with the copy's number, so that no pair repeats.
"""

import random
import re
import string
from collections import Counter
from itertools import count, islice

from benchmarks.common import data_path
from qelens.files.jobs import ReadOptions, open_job

HEAPS_EXPONENT = 0.6
RARE = 30
WORD = re.compile(r"\b[a-z]{3,}\b")


def coined(chance):
    english = "".join(chance.choices(string.ascii_lowercase, k=8))
    return "".join(chr(chance.randrange(0x7000, 0x9F00)) for _ in range(2)), english


def growing_pairs():
    memory = open_job(
        data_path("memory/software.en-zh.tsv.gz"), ReadOptions(source_lang="zh", target_lang="en")
    )
    pairs = [(segment.source, segment.translation) for segment in memory]
    random.Random(0).shuffle(pairs)
    counts = Counter(word for _, english in pairs for word in WORD.findall(english))
    rare = sorted(word for word, uses in counts.items() if uses <= RARE)
    rare_in = [[word for word in WORD.findall(english) if counts[word] <= RARE] for _, english in pairs]
    yield from pairs
    for copy in count(2):
        chance = random.Random(copy)
        growth = round(len(counts) * (copy**HEAPS_EXPONENT - (copy - 1) ** HEAPS_EXPONENT))
        new_words = {word: coined(chance) for word in chance.sample(rare, min(growth, len(rare)))}
        for (chinese, english), words in zip(pairs, rare_in, strict=True):
            for word in filter(new_words.__contains__, words):
                place = english.find(word) * len(chinese) // len(english)
                chinese = chinese[:place] + new_words[word][0] + chinese[place:]
                english = english.replace(word, new_words[word][1], 1)
            yield f"{chinese} {copy}", f"{english} {copy}"


def write_pairs(path, size, skip=0):
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("zh\ten\n")
        file.writelines("\t".join(pair) + "\n" for pair in islice(growing_pairs(), skip, skip + size))
    return path
