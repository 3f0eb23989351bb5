import random

from qelens.checks.pair import Pair
from qelens.graph.rows import Risks
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.mining.build import build_graph
from qelens.terms.check import TermCheck
from qelens.terms.risk import NO_RISK
from qelens.text.analysis import analyser_for
from tests.memories import FREE, NOUNS, pairs, segments


def damaged(translation, chance):
    words = translation.split()
    for _ in range(chance.randint(1, 3)):
        words[chance.randrange(len(words))] = chance.choice(["", "Acme", *FREE, *NOUNS.values()])
    return " ".join(words)


def test_a_search_that_ends_early_never_hides_a_risk(tmp_path):
    build_graph(segments(), tmp_path / "terms.db", ("en", "de"), fast=True)
    chance, reached = random.Random(0), set()
    with Graph(tmp_path / "terms.db") as graph:
        check = TermCheck([Terminology(graph, ("en", "de"))])
        for source, translation in pairs(300, seed=1):
            texts = ("en", source), ("de", damaged(translation, chance))
            pair = Pair(*(analyser_for(language).analyse(text) for language, text in texts))
            (reading,) = check.read([pair])
            risks = check.risks(pair, reading)
            for match in reading.missing:
                whole = risks.of_missing(match, NO_RISK)
                least = Risks(whole.reworded + chance.choice([0, 9]), whole.lost + chance.choice([0, 9]))
                is_reached = whole.beyond(least) >= 0
                assert risks.of_missing(match, least) == (whole if is_reached else NO_RISK)
                reached.add(is_reached)
    assert reached == {True, False}
