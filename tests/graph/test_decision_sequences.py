"""Random sequences of decisions, scored for real and set against a model that knows nothing of the graph."""

import random
from dataclasses import dataclass, field

import pytest

from qelens import Scorer, Term
from qelens.files.glossaries import read_glossary, write_glossary
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from tests.graph.made_up import mine

PAIR = ("en", "de")
# Each translation, and a form of it that decisions and texts may use instead.
WORDS = {
    "valve": {"Ventil": "Ventile", "Klappe": "Klappen", "Hahn": "Hähne"},
    "tool": {"Werkzeug": "Werkzeuge", "Zange": "Zangen", "Hammer": "Hämmer"},
    "hose": {"Schlauch": "Schläuche", "Rohr": "Rohre", "Kanal": "Kanäle"},
}
FREE, WRONG = "tool", "Gurke"
# Several terms at once, repeats, copies and additions: where an acceptance could have side effects.
TANGLED = [
    ("Check the valve, the tool and the hose.", "Prüfen Sie die Klappe, die Zange und die Gurke."),
    ("Check the valve.", "Prüfen Sie das Ventil und den Schlauch."),
    ("The valve.", "Hahn, Rohr und Hammer."),
    ("Open the valve and close the valve.", "Öffnen Sie das Ventil und schließen Sie den Hahn."),
    ("Check the valve hose.", "Prüfen Sie den Ventilschlauch."),
    ("Check the valve hose.", "Prüfen Sie die Gurke."),
    ("Check the hose.", "Check the hose."),
]


@dataclass
class Expected:
    """One term, by the table in docs/terms.md."""

    # For each translation: mined, imported, prescribed, forbidden or withdrawn.
    standing: dict = field(default_factory=dict)
    accepted: set = field(default_factory=set)
    was_mined: bool = False
    was_bound: bool = False
    stopped: bool = False

    def having(self, *standings):
        return {word for word, standing in self.standing.items() if standing in standings}

    @property
    def right(self):
        return self.having("mined", "prescribed") | self.accepted

    @property
    def binds(self):
        return bool(self.having("prescribed")) or (self.was_bound and not self.having("mined"))

    def alarm(self, source, word):
        if self.stopped or word in self.right:
            return None
        if word in self.standing:
            return "forbidden" if self.standing[word] == "forbidden" else "misaligned"
        return "misaligned" if self.binds or (self.was_mined and source != FREE) else None


def expected_of(source, mined, log):
    steps = []
    for action, *details in log:
        if action != "import":
            steps += [(action, details[1], False)] if details[0] == source else []
            continue
        rows, replace = details
        rows = [(status, word, True) for term, word, status in rows if term == source]
        if replace or any(status == "prescribed" for status, *_ in rows):
            steps = [step for step in steps if not step[2]]
        steps += rows
    term = Expected(was_mined=source in mined)
    if not any(action == "prescribed" and imported for action, _, imported in steps):
        term.standing = dict.fromkeys(mined.get(source, ()), "mined")
    for action, word, _ in steps:
        term.stopped = action == "stop"
        if action == "accept":
            term.accepted.add(word)
        elif word:
            was_last = term.having("mined") == {word}
            term.standing[word] = action
            term.accepted.discard(word)
            term.was_bound |= action == "prescribed" or (was_last and bool(term.accepted))
    return term


def check(scorer, mined, log, is_copy=False):
    for source, words in WORDS.items():
        term = expected_of(source, mined, log)
        for word, form in [*words.items(), *((word, word) for word in [*words, WRONG])]:
            if is_copy and not term.right and word not in term.standing:
                # An export has no row on which to say that a term with no translation left still binds.
                continue
            estimate = scorer.score(f"Check the {source}.", f"Prüfen Sie {form}.")
            found = [alarm for alarm in estimate.alarms if alarm.source]
            wanted = term.alarm(source, word)
            assert [alarm.kind for alarm in found] == ([wanted] if wanted else []), (source, form, mined, log)
            singular = {form: word for word, form in words.items()}
            for alarm in found:
                assert {singular.get(word, word) for word in alarm.expected} == term.right, (mined, log)


def every_alarm(scorer):
    return {
        (number, alarm.kind, alarm.severity, alarm.source, alarm.translation)
        for number, estimate in enumerate(scorer.score_all(TANGLED))
        for alarm in estimate.alarms
    }


def draw_mined(chance):
    return {
        source: chance.sample(list(WORDS[source]), chance.choice([1, 1, 2])) for source in ("valve", FREE)
    }


@pytest.mark.parametrize("seed", range(40))
def test_what_holds_is_what_was_decided(seed, tmp_path):
    chance = random.Random(seed)
    terms = Terminology(Graph(None), PAIR, create=True)
    scorer = Scorer(graph=terms.graph, fast=True)
    mined, log = draw_mined(chance), {}
    mine(terms, mined, [FREE])
    actions = "import accept accept prescribed forbidden withdrawn withdrawn stop resume undo rebuild export"
    for _ in range(25):
        action, source = chance.choice(actions.split()), chance.choice(list(WORDS))
        word = chance.choice(list(WORDS[source]))
        written = chance.choice([word, WORDS[source][word]])
        is_stopped = expected_of(source, mined, log.values()).stopped
        if action == "import":
            rows = [
                (term, word, chance.choice(["prescribed", "prescribed", "forbidden"]))
                for term in chance.sample(list(WORDS), 2)
                for word in chance.sample(list(WORDS[term]), chance.choice([1, 2]))
            ]
            replace = chance.random() < 0.3
            glossary = [Term(*row[:2], row[2].replace("prescribed", "preferred")) for row in rows]
            if number := terms.import_terms(glossary, replace=replace).decision:
                log[number] = (action, rows, replace)
            else:
                check(scorer, mined, [*log.values(), (action, rows, replace)])
        elif action == "accept":
            before = every_alarm(scorer)
            log[terms.add(Term(source, written, "admitted"))] = (action, source, word)
            assert is_stopped or every_alarm(scorer) <= before
        elif action in ("prescribed", "forbidden", "withdrawn"):
            status = {"prescribed": "preferred", "withdrawn": "rejected"}.get(action, action)
            log[terms.add(Term(source, written, status))] = (action, source, word)
        elif action == "stop":
            log[terms.reject(source)] = (action, source, None)
        elif action == "resume" and is_stopped:
            log[terms.resume(source)] = (action, source, None)
        elif action == "undo" and log:
            number = chance.choice(list(log))
            del log[number]
            assert [terms.undo(number), terms.undo(number)] == [True, False]
        elif action == "rebuild":
            mined = draw_mined(chance)
            mine(terms, mined, [FREE])
        elif action == "export":
            path = tmp_path / chance.choice(["terms.csv", "terms.jsonl", "terms.tbx"])
            write_glossary(path, terms.terms(), PAIR)
            copy = Terminology(Graph(None), PAIR, create=True)
            copy.import_terms(read_glossary(path).terms)
            check(Scorer(graph=copy.graph, fast=True), mined, log.values(), is_copy=True)
            # Into the graph that it came from, it changes no verdict.
            number = terms.import_terms(read_glossary(path).terms).decision
            check(scorer, mined, log.values())
            assert number is None or terms.undo(number)
        check(scorer, mined, log.values())
