import re
import subprocess
import sys

import pytest

from qelens import Scorer, Segment, Term
from qelens.errors import InputError
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.mining import corpus
from qelens.mining.build import build_graph
from qelens.parallel import start_workers
from tests.memories import NOUNS, VERBS, pairs, segments

LANGUAGES = ("en", "de")


def build(path, memory=None, languages=LANGUAGES, **options):
    return build_graph(memory or segments(), path, languages, **{"fast": True} | options)


def terms_of(path):
    with Graph(path) as graph:
        return list(Terminology(graph, graph.require_pair()).terms())


def best(path):
    return {term.source: term.target for term in terms_of(path) if term.rank == 1}


def alarms(path, source, translation):
    estimate = Scorer(graph=path, fast=True).score(source, translation)
    return [(alarm.kind, (alarm.source or alarm.translation).text) for alarm in estimate.alarms]


@pytest.fixture(scope="module", params=[400, 1500])
def graph(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("mined") / "graph.db"
    build(path, segments(request.param))
    return path


def test_terms_get_their_translations_with_counts_and_an_example(graph):
    assert NOUNS.items() <= best(graph).items()
    valve = next(term for term in terms_of(graph) if term.source == "valve")
    assert valve.count == valve.segments > 20
    assert valve.reliability == 1
    assert "valve" in valve.example_source
    assert "Ventil" in valve.example_translation


def test_function_words_and_fragments_are_no_terms(graph):
    assert not {"the", "and", "in", "the valve", "valve and"} & best(graph).keys()


def test_dropped_swapped_and_added_terms_raise_alarms(graph):
    source = "Check the valve and the pump."
    assert alarms(graph, source, "Prüfen Sie die Ventile und die Pumpe.") == []
    assert alarms(graph, source, "Prüfen Sie die Pumpe.") == [("misaligned", "valve")]
    assert ("misaligned", "valve") in alarms(graph, source, "Prüfen Sie das Kabel und die Pumpe.")
    assert alarms(graph, source, "Prüfen Sie das Ventil, die Düse und die Pumpe.") == [("added", "Düse")]


def test_a_freely_translated_word_raises_no_alarm_unless_vetting_is_off(tmp_path):
    memory = [
        Segment(source, translation if index % 3 else translation.replace("Hebel", f"Griff{index}"))
        for index, (source, translation) in enumerate(pairs())
    ]
    pair = "Check the lever.", "Prüfen Sie den Arm."
    vetted = build(tmp_path / "vetted.db", memory).build
    unvetted = build(tmp_path / "paper.db", memory, false_alarm_rate=1).build
    assert alarms(tmp_path / "vetted.db", *pair) == []
    assert alarms(tmp_path / "paper.db", *pair) == [("misaligned", "lever")]
    assert vetted.vetting.false_alarms == 0 < unvetted.vetting.false_alarms


def test_a_rejected_term_raises_nothing_from_the_next_call_on(tmp_path):
    build(tmp_path / "graph.db")
    scorer = Scorer(graph=tmp_path / "graph.db", fast=True)
    assert scorer.score("The valve.", "Der Hahn.").alarms
    with Graph(tmp_path / "graph.db") as other:
        Terminology(other, LANGUAGES).reject("valves")
    assert scorer.score("The valve.", "Der Hahn.").findings == []
    assert not scorer.score("The pump.", "Die Pumpe und das Ventil.").alarms


def test_a_glossary_term_gets_evidence_however_rare(tmp_path):
    memory = [*segments(), Segment("Check the winch in 7.", "Prüfen Sie das Spill in 7.")]
    build(tmp_path / "graph.db", memory, glossary=[Term("winch", "Spill")])
    (winch,) = (term for term in terms_of(tmp_path / "graph.db") if term.source == "winch")
    assert (winch.origin, winch.count) == ("imported", 1)


def test_boilerplate_and_copied_code_give_no_terms(tmp_path):
    english = (
        "Subject to prudent oversight, custodians preserve liquidity, monitor exposure, "
        "disclose losses and audit vendors annually under section"
    )
    german = (
        "Vorbehaltlich umsichtiger Aufsicht wahren Verwahrer Liquidität, melden Verluste "
        "und kontrollieren jährlich ihre Lieferanten nach Abschnitt"
    )
    extra = [Segment(f"{english} {n}.", f"{german} {n}.") for n in range(6)]
    extra += [Segment(f"Check the argv in {n}.", f"Prüfen Sie das argv in {n}.") for n in range(6)]
    build(tmp_path / "graph.db", segments() + extra)
    assert not {"custodians", "liquidity", "exposure", "argv"} & best(tmp_path / "graph.db").keys()


def test_the_encoder_links_words_that_counts_cannot_tell_apart(tmp_path):
    memory = [Segment(f"dog cat {n}", f"Katze Hund {n}") for n in range(3)]
    report = build(tmp_path / "graph.db", memory, fast=False)
    assert {"dog": "Hund", "cat": "Katze"}.items() <= best(tmp_path / "graph.db").items()
    assert report.build.models["word links"] != "fast_align"


def test_a_word_seen_once_does_not_take_its_neighbours_with_it(tmp_path):
    memory = [Segment(f"hound {n}", f"Hund {n}") for n in range(200)]
    build(tmp_path / "graph.db", [*memory, Segment("dog cat", "Hund Katze")], fast=False)
    assert best(tmp_path / "graph.db")["dog"] == "Hund"


def test_what_is_not_mined_is_counted(tmp_path):
    extra = [Segment("a", " "), Segment("a " * 30_000, "b"), Segment("x", "y", state="fuzzy"), segments()[0]]
    skipped = build(tmp_path / "graph.db", list(dict.fromkeys(segments())) + extra).skipped
    assert skipped == {"with a blank side": 1, "longer than 50,000 characters": 1, "fuzzy": 1, "repeated": 1}
    with pytest.raises(InputError, match="no pair to mine"):
        build(tmp_path / "empty.db", extra[:1])
    assert not (tmp_path / "empty.db").exists()


@pytest.mark.parametrize("pair", [("valve", "Ventil"), ("...", "!!!"), ("<b>", "<b>"), ("\ud800 x", "y")])
def test_a_memory_with_nothing_to_learn_gives_an_empty_graph(tmp_path, pair):
    assert build(tmp_path / "graph.db", [Segment(*pair)]).build.terms == 0


def test_chunks_shards_and_workers_give_the_same_terms(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "_CHUNK_CHARACTERS", 9000)
    monkeypatch.setattr(corpus, "_SHARD_TOKENS", 3000)
    build(tmp_path / "alone.db")
    with start_workers(2) as workers:
        build(tmp_path / "shared.db", workers=workers)
    assert terms_of(tmp_path / "alone.db") == terms_of(tmp_path / "shared.db")
    assert NOUNS.items() <= best(tmp_path / "alone.db").items()


def test_a_build_killed_while_it_writes_leaves_the_old_graph_whole(tmp_path):
    build(tmp_path / "graph.db")
    before = terms_of(tmp_path / "graph.db")
    script = """
import os, sys
from qelens import Term
from qelens.graph.rows import Edge
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology

def edges():
    yield from (Edge(Term("x" * 200, "y", origin="mined"), str(n), "y") for n in range(30_000))
    os._exit(9)

Terminology(Graph(sys.argv[1]), ("en", "de")).replace_mined(edges(), [], None)
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "graph.db"], check=False).returncode == 9
    assert terms_of(tmp_path / "graph.db") == before


@pytest.mark.parametrize("fast", [True, False])
def test_a_synonym_of_a_consistent_term_is_an_alarm_and_is_marked(tmp_path, fast):
    memory = [
        Segment(*(text.replace("valve", "dog").replace("Ventil", "Köter") for text in pair))
        for pair in pairs()
    ]
    build(tmp_path / "graph.db", memory)
    estimate = Scorer(graph=tmp_path / "graph.db", fast=fast).score("Check the dog.", "Prüfen Sie den Hund.")
    (misaligned,) = (finding for finding in estimate.findings if finding.kind == "misaligned")
    assert (misaligned.severity, misaligned.translation.text) == ("major", "Hund")


def test_a_word_seen_only_inside_compounds_is_written_with_a_hyphen_and_is_never_an_addition(tmp_path):
    extra = [
        Segment(
            f"{verb} the pressure {noun} in {n}.", f"{VERBS[verb]} Sie das Druck{NOUNS[noun].lower()} in {n}."
        )
        for n, verb in enumerate(VERBS)
        for noun in ("valve", "pump", "cable")
    ]
    build(tmp_path / "graph.db", segments() + extra)
    assert best(tmp_path / "graph.db")["pressure"] == "Druck-"
    assert alarms(tmp_path / "graph.db", "Check the valve.", "Prüfen Sie das Pumpenventil.") == []


def test_a_look_alike_that_the_memory_keeps_for_another_term_is_no_synonym(tmp_path):
    renamed = {"valve": "dog", "Ventil": "Köter", "Pumpe": "Hund"}
    memory = [
        Segment(*(re.sub("|".join(renamed), lambda word: renamed[word[0]], text) for text in pair))
        for pair in pairs()
    ]
    build(tmp_path / "graph.db", memory)
    estimate = Scorer(graph=tmp_path / "graph.db").score("Check the dog.", "Prüfen Sie den Hund.")
    assert [(alarm.kind, alarm.translation.text) for alarm in estimate.alarms][:1] == [("misaligned", "Hund")]


def test_the_encoder_cannot_excuse_a_near_synonym_that_is_another_term(tmp_path):
    words = {"Hund": "dog", "Rüde": "hound", "Katze": "cat"}
    memory = [Segment(f"{de} {n}", f"{en} {n}") for de, en in words.items() for n in range(8)]
    build(tmp_path / "graph.db", memory, ("de", "en"))
    for fast in (True, False):
        alarm, *_ = Scorer(graph=tmp_path / "graph.db", fast=fast).score("Hund", "hound").alarms
        assert (alarm.kind, alarm.expected) == ("misaligned", ["dog"])
