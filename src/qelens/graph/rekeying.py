"""Keys depend on the lemmatiser's version. When that changes they are made again from the text."""

import sqlite3
from collections import defaultdict

import msgspec

from qelens.graph.packed import repack
from qelens.graph.rows import SIDES
from qelens.graph.store import Graph
from qelens.records import Languages
from qelens.text.analysis import Analyser, analyser_for, cut_into_letters


def update_keys(graph: Graph, pair: int, languages: Languages, made_by: str) -> None:
    source_analyser, target_analyser = map(analyser_for, languages)
    signature = f"{source_analyser.signature} {target_analyser.signature}"
    if made_by == signature:
        return
    with graph.updating() as connection:
        connection.create_function("source_key_of", 1, source_analyser.key)
        connection.create_function("target_key_of", 1, target_analyser.key)
        for table in ("mined", "decisions"):
            connection.execute(
                f"UPDATE {table} SET source_key = source_key_of(source), "
                "target_key = target_key_of(target) WHERE pair = ?",
                [pair],
            )
        connection.execute(
            "UPDATE OR IGNORE pending SET source_key = source_key_of(source) WHERE pair = ?", [pair]
        )
        repack(connection, pair)
        _extend_lexicon(connection, pair, (source_analyser, target_analyser))
        if any(cut_into_letters(made_by, language) for language in languages):
            connection.execute(
                "UPDATE pairs SET build = json_set(build, '$.counted_letters', json('true')) WHERE id = ?",
                [pair],
            )
        connection.execute("UPDATE pairs SET keys_made_by = ? WHERE id = ?", (signature, pair))


def _extend_lexicon(connection: sqlite3.Connection, pair: int, analysers: tuple[Analyser, Analyser]) -> None:
    """A build's word statistics hold no text to make new keys from.

    So a word of the terms or their examples that was counted under its stem gets that stem's record.
    """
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
