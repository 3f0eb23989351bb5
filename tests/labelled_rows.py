"""Made-up English-French rows, in which a bad translation has junk for some of its words."""

import json
import random

from qelens.records import Segment

SLOTS = [
    {"the dog": "le chien", "the cat": "le chat", "a horse": "un cheval", "a bird": "un oiseau"},
    {"sees": "voit", "follows": "suit", "finds": "trouve", "likes": "aime", "hears": "entend"},
    {"the train": "le train", "a boat": "un bateau", "the river": "la rivière", "a tree": "un arbre"},
    {"today": "ce jour", "often": "souvent", "here": "ici", "again": "encore", "now": "maintenant"},
]
JUNK = ["fromage", "nuage", "marteau"]
ENGLISH_FRENCH = "--source-lang", "en", "--target-lang", "fr"


def make_rows(count, seed=0):
    generator = random.Random(seed)
    rows = []
    for _ in range(count):
        source, target = zip(*(generator.choice(list(slot.items())) for slot in SLOTS), strict=True)
        postedit = " ".join(target).split()
        wrong = generator.sample(range(len(postedit)), generator.choice([0, 0, 1, 2, 4]))
        words = [generator.choice(JUNK) if at in wrong else word for at, word in enumerate(postedit)]
        texts = {"source": source, "translation": words, "postedit": postedit}
        hter = len(wrong) / len(postedit)
        rows.append(
            {name: " ".join(text) for name, text in texts.items()} | {"hter": hter, "da": 100 - 90 * hter}
        )
    return rows


def as_segments(rows):
    return [
        Segment(row["source"], row["translation"], "rows.jsonl", line, fields=row)
        for line, row in enumerate(rows, 1)
    ]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path
