"""A small made-up memory in which every word has one translation, but for a few free ones."""

import random

from qelens import Segment

NOUNS = {
    "valve": "Ventil",
    "pump": "Pumpe",
    "sensor": "Fühler",
    "cable": "Kabel",
    "filter": "Sieb",
    "bearing": "Lager",
    "gasket": "Dichtung",
    "nozzle": "Düse",
    "lever": "Hebel",
    "drive belt": "Keilriemen",
}
VERBS = {
    "Check": "Prüfen",
    "Clean": "Reinigen",
    "Replace": "Ersetzen",
    "Remove": "Entfernen",
    "Mark": "Markieren",
}
# Translators render this one as they please.
FREE = ["Ding", "Teil", "Stück", "Objekt", "Element", "Gerät", "Zeug", "Gegenstand"]


def pairs(size=400, seed=0):
    chance = random.Random(seed)
    for _ in range(size):
        verb, first, second = chance.choice(list(VERBS)), *chance.sample(list(NOUNS), 2)
        number = chance.randrange(2, 500)
        source, translation = f"{verb} the {first}", f"{VERBS[verb]} Sie das {NOUNS[first]}"
        if chance.random() < 0.7:
            source, translation = f"{source} and the {second}", f"{translation} und das {NOUNS[second]}"
        if chance.random() < 0.2:
            source, translation = f"{source} on the thing", f"{translation} an dem {chance.choice(FREE)}"
        yield f"{source} in {number}.", f"{translation} in {number}."


def segments(size=400, seed=0):
    return [Segment(*pair) for pair in pairs(size, seed)]


def write_memory(path, size=400):
    path.write_text("en\tde\n" + "".join(f"{en}\t{de}\n" for en, de in pairs(size)), encoding="utf-8")
    return path
