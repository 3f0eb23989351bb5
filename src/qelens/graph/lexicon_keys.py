"""Carrying a build's word statistics over to new keys. They hold no text to make those from."""

import sqlite3
from collections import defaultdict

import msgspec

from qelens.graph.rows import SIDES
from qelens.text.analysis import Analyser


def extend_lexicon(connection: sqlite3.Connection, pair: int, analysers: tuple[Analyser, Analyser]) -> None:
    """A word of the terms or their examples that was counted under its stem gets that stem's record."""
    rows = connection.execute("SELECT side, key, count, unlinked, partners FROM words WHERE pair = ?", [pair])
    records = {(side, key): record for side, key, *record in rows}
    if not records:
        return
    texts = connection.execute(
        "SELECT source, target, example_source, example_translation FROM mined WHERE pair = ?", [pair]
    ).fetchall()
    heirs: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for column, (side, analyser) in enumerate(zip(SIDES, analysers, strict=True)):
        for text in {text for row in texts for text in row[column::2] if text}:
            for word in analyser.analyse(text).words:
                if word.stem and (side, word.key) not in records:
                    heirs[side, word.stem].add(word.key)
    for (side, key), (count, unlinked, partners) in records.items():
        other_side = SIDES[side == "source"]
        links = {
            heir: strength
            for partner, strength in msgspec.json.decode(partners).items()
            for heir in (partner, *sorted(heirs.get((other_side, partner), ())))
        }
        connection.executemany(
            "INSERT OR REPLACE INTO words VALUES (?, ?, ?, ?, ?, ?)",
            [
                (pair, side, heir, count, unlinked, msgspec.json.encode(links))
                for heir in (key, *heirs.get((side, key), ()))
            ],
        )
