"""Each decision does what docs/terms.md says, as scoring shows."""

import sys

import pytest
from msgspec.structs import replace

from qelens import Scorer, Term
from qelens.errors import InputError, UsageError
from qelens.graph.rows import Pending
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from tests.graph.made_up import alarms, mine


def new_terms(languages=("en", "de")):
    return Terminology(Graph(None), languages, create=True)


@pytest.fixture
def terms():
    terms = new_terms()
    mine(terms, {"valve": ["Ventil"], "tool": ["Werkzeug", "Gerät"]}, free=["tool"])
    return terms


@pytest.fixture
def score(terms):
    return Scorer(graph=terms.graph, fast=True).score


@pytest.fixture
def raised(score):
    return lambda term, rendering: alarms(score(f"Check the {term}.", f"Prüfen Sie {rendering}."))


@pytest.mark.parametrize("accept_first", [True, False])
def test_a_term_stays_checked_when_its_only_translation_gives_way_to_another(terms, score, accept_first):
    steps = [Term("valve", "Hahn", "admitted"), Term("valve", "Ventil", "rejected")]
    for step in steps if accept_first else reversed(steps):
        terms.add(step)
    for word in "Ventile", "Gurke":
        (alarm,) = score("Check the valve.", f"Prüfen Sie {word}.").alarms
        assert (alarm.kind, alarm.expected, "“Hahn”" in alarm.message) == ("misaligned", ["Hahn"], True)
    assert score("Check the valve.", "Prüfen Sie den Hahn.").term_score == 100


def test_withdrawing_what_was_mined_for_a_free_word_does_not_make_it_bind(terms, raised):
    terms.reject("tool", "Werkzeug")
    terms.reject("tool", "Gerät")
    assert (raised("tool", "Zange"), raised("tool", "Werkzeuge")) == ([], ["misaligned tool>Werkzeuge"])


def test_a_corrected_glossary_takes_the_place_of_the_old_one(terms, raised):
    terms.import_terms([Term("battery", "Batterie"), Term("fan", "Lüfter"), Term("hose", "Schlauch")])
    corrected = [
        Term("Battery", "Akku"),
        Term("fan", "Lüfter"),
        Term("valve", "Hahn"),
        Term("rack", "Gestell"),
    ]
    assert terms.import_terms(corrected)[:5] == (1, 2, 1, 1, 0)
    assert raised("battery", "Batterie") == ["misaligned battery>Batterie"]
    assert raised("hose", "Gurke") == ["misaligned hose>Gurke"]
    assert terms.import_terms(corrected) == (0, 0, 4, 1, 0, None)

    dropping = terms.import_terms(corrected[:2], replace=True)
    assert dropping[:5] == (0, 0, 2, 0, 3)
    assert raised("hose", "Gurke") == raised("valve", "Ventil") == []
    assert terms.counts() == {"terms": 4, "mined": 3, "imported": 2, "added": 0, "rejected": 0}
    terms.undo(dropping.decision)
    assert raised("hose", "Gurke") == ["misaligned hose>Gurke"]


def test_a_list_of_bans_leaves_a_terms_translations_alone(terms, raised):
    terms.import_terms([Term("battery", "Akku")])
    terms.import_terms([Term("battery", "Batterie", "forbidden")])
    assert (raised("battery", "Akku"), raised("battery", "Batterie")) == ([], ["forbidden battery>Batterie"])


def test_an_import_overrules_earlier_decisions_but_that_of_a_rebuild_only_where_it_is_new(terms, raised):
    glossary = [Term("rack", "Gestell"), Term("fan", "Lüfter")]
    terms.import_terms(glossary)
    terms.reject("rack")
    terms.reject("fan")
    terms.import_terms([glossary[0], Term("fan", "Gebläse")], only_new=True)
    assert (raised("rack", "Gurke"), raised("fan", "Gurke")) == ([], ["misaligned fan>Gurke"])
    terms.import_terms(glossary)
    assert raised("rack", "Gurke") == ["misaligned rack>Gurke"]


def test_a_glossary_on_top_of_a_graph_is_the_latest_import_and_changes_nothing(terms):
    terms.import_terms([Term("battery", "Batterie")])
    terms.reject("rack")
    stamp = terms.graph.stamp
    scorer = Scorer(graph=terms.graph, glossary=[Term("battery", "Akku"), Term("rack", "Gestell")], fast=True)
    found = scorer.score("The battery, the rack and the valve.", "Die Batterie, das Regal und das Ventil.")
    assert (alarms(found), terms.graph.stamp) == (
        ["misaligned battery>Batterie", "misaligned rack>Regal"],
        stamp,
    )


@pytest.mark.parametrize(
    "resume",
    [lambda terms: terms.resume("racks"), lambda terms: terms.add(Term("rack", "Gestell", "admitted"))],
)
def test_a_stopped_term_comes_back_as_it_was(terms, score, resume):
    terms.import_terms([Term("rack", "Gestell", type="part")])
    before = terms.lookup("rack"), score("Check the rack.", "Prüfen Sie das Regal.")
    terms.reject("rack")
    assert score("Check the rack.", "Prüfen Sie das Regal.").term_score is None
    resume(terms)
    assert (terms.lookup("rack"), score("Check the rack.", "Prüfen Sie das Regal.")) == before
    assert before[1].alarms[0].type == "part"
    with pytest.raises(UsageError, match="is not stopped"):
        terms.resume("rack")


def test_a_stop_hides_no_other_term(terms, raised):
    terms.import_terms(
        [Term("derailleur hanger", "Schaltauge"), Term("set", "Satz"), Term("setting", "Wert")]
    )
    for stopped in "derailleur hanger bends", "hanger", "set":
        terms.reject(stopped)
    assert raised("derailleur hanger bends", "Gurke") == ["misaligned derailleur hanger>"]
    assert (raised("set", "Gurke"), raised("settings", "Gurke")) == ([], ["misaligned settings>Gurke"])


def test_terms_that_share_a_key_do_not_replace_each_other(terms):
    terms.import_terms([Term("set", "Satz"), Term("end", "Ende")])
    terms.import_terms([Term("setting", "Wert"), Term("END", "STOPP", case_sensitive=True)])
    targets = [term.target for source in ("set", "end") for term in terms.lookup(source)]
    assert targets == ["Satz", "Wert", "Ende", "STOPP"]


def test_accepting_a_translation_of_an_unknown_term_raises_nothing(terms, score, raised):
    terms.add(Term("remote", "Gegenstelle", "admitted"))
    assert raised("remote", "Server") == raised("valve", "Ventil und Gegenstelle") == []
    assert score("Check the remote.", "Prüfen Sie die Gegenstelle.").term_score == 100


def test_accepting_one_spelling_takes_nothing_from_an_earlier_acceptance(terms, raised):
    terms.add(Term("valve", "Hahn", "admitted"))
    terms.add(Term("valve", "Hahn", "admitted", case_sensitive=True))
    assert raised("valve", "HAHN") == []
    assert [term.target for term in terms.lookup("valve")] == ["Hahn", "Ventil"]


def test_an_accepted_phrase_answers_for_the_terms_inside_it_and_for_no_other(terms, raised):
    terms.import_terms([Term("fuel pump", "Kraftstoffpumpe")])
    for source, target in ("check valve", "Rückschlagklappe"), ("fuel", "Benzin"), ("pump", "Motor"):
        terms.add(Term(source, target, "admitted"))
    assert raised("check valve", "Rückschlagklappe") == []
    assert raised("fuel pump", "Benzin Motor") == ["misaligned fuel pump>Benzin Motor"]


def test_an_accepted_name_may_stay_untranslated():
    terms = new_terms(("zh", "en"))
    score = Scorer(graph=terms.graph, fast=True).score
    assert alarms(score("请打开华为云。", "Please open 华为云.")) == ["untranslated 华为云>华为云"]
    terms.add(Term("华为云", "华为云", "admitted"))
    assert alarms(score("请打开华为云。", "Please open 华为云.")) == []


def test_with_the_encoder_an_acceptance_only_takes_alarms_away(terms):
    scorer = Scorer(graph=terms.graph)
    terms.import_terms([Term("dog", "Köter")])
    job = [
        ("The dog chases the cat.", "Der Hund jagt die Katze."),
        ("The dog chases the cat and the valve.", "Der Hund und das Ventil."),
        ("The dog chases the cat.", "The dog chases the cat."),
    ]

    def marked():
        return {(n, a) for n, e in enumerate(scorer.score_all(job)) for a in alarms(e) if a != "doubtful >"}

    before = marked()
    assert (0, "misaligned dog>Hund") in before
    for source, target in ("dog", "Hund"), ("cat", "Katze"), ("chases", "Hund"), ("dog", "dog"):
        terms.add(Term(source, target, "admitted"))
        now = marked()
        assert now <= before
        before = now
    assert not [alarm for _, alarm in before if alarm.startswith("misaligned dog")]


@pytest.mark.parametrize(
    ("row", "banned", "used"),
    [
        (Term("brake pad", "Bremsbelag"), "Bremsbeläge", "Bremsbelag"),
        (Term("brake pad", "Bremsbelag"), "Bremsbelag", "Bremsbeläge"),
        (Term("END", "ENDE", case_sensitive=True), "ENDE", "ENDE"),
    ],
)
def test_a_ban_holds_however_it_is_written(terms, raised, row, banned, used):
    terms.import_terms([row])
    terms.add(Term(row.source, banned, "forbidden"))
    assert raised(row.source, used) == [f"forbidden {row.source}>{used}"]


@pytest.mark.parametrize(
    ("right", "wrong", "case_sensitive"), [("WLAN", "Wlan", True), ("Funknetz", "Funk-Netz", False)]
)
def test_a_ban_on_one_spelling_leaves_the_other_right(terms, raised, right, wrong, case_sensitive):
    terms.import_terms([Term("wireless", right)])
    terms.add(Term("wireless", wrong, "forbidden", case_sensitive))
    assert (raised("wireless", right), raised("wireless", wrong)) == ([], [f"forbidden wireless>{wrong}"])


def test_a_mined_phrase_does_not_hide_a_ban_on_a_term_inside_it(terms, raised):
    mine(terms, {"valve": ["Ventil"], "red valve": ["rotes Ventil"]})
    terms.add(Term("valve", "Ventil", "forbidden"))
    assert raised("red valve", "das rote Ventil") == ["forbidden valve>Ventil"]


def test_a_ban_with_no_source_ends_when_it_is_undone(terms, raised):
    ban = terms.add(Term("", "Handy", "forbidden"))
    assert raised("phone", "Handys") == ["forbidden >Handys"]
    terms.undo(ban)
    assert raised("phone", "Handys") == []


def test_a_term_with_a_wrong_field_is_refused(terms):
    with pytest.raises(InputError, match=r"'valve' is not valid.*status"):
        terms.add(Term("valve", "Hahn", "banned"))
    assert terms.history() == []


def test_no_graph_undoes_the_decision_of_another(terms):
    other = new_terms()
    numbers = [graph.add(Term("hose", "Schlauch")) for graph in (terms, other)]
    assert not other.undo(numbers[0])
    assert [term.target for term in other.lookup("hose")] == ["Schlauch"]
    assert max(numbers) < 2**53


def test_the_same_decisions_give_the_same_stamp():
    graphs = new_terms(), new_terms()
    for terms in graphs:
        terms.import_terms([Term("hose", "Schlauch")])
        terms.undo(terms.reject("hose"))
    assert graphs[0].graph.stamp == graphs[1].graph.stamp


def test_a_queued_term_leaves_when_it_is_accepted_with_other_boundaries(terms):
    def queue():
        return {term.source for term in terms.pending.commonest()}

    example = "The derailleur hanger bends near the chain guard and the gear cabel."
    phrases = {"derailleur hanger bends", "chain", "chain guard", "gear cabel"}
    terms.pending.record(Pending(source, 1, None, example, "") for source in phrases)
    correction = terms.add(Term("derailleur hanger", "Schaltauge", "admitted"))
    terms.add(Term("chain", "Kette", "admitted"))
    terms.add(Term("gear cable", "Schaltzug", "admitted"), queued="gear cabel")
    assert queue() == {"chain guard"}
    terms.undo(correction)
    assert queue() == {"chain guard", "derailleur hanger bends"}


def test_an_edited_row_of_an_export_binds_and_has_no_count(terms, raised):
    edited = [replace(term, target="Zange") if term.target == "Werkzeug" else term for term in terms.terms()]
    for graph in terms, new_terms():
        graph.import_terms(edited)
        rows = [(term.target, term.origin, term.count) for term in graph.lookup("tool")]
        assert rows == [("Zange", "imported", 0), ("Gerät", "imported", 60)]
        assert [term.origin for term in graph.lookup("valve")] == ["mined"]
    assert raised("tool", "Werkzeug") == ["misaligned tool>Werkzeug"]


def test_a_row_deleted_from_an_export_goes_and_the_others_follow_the_next_build(terms):
    terms.import_terms([term for term in terms.terms() if term.target != "Gerät"])
    mine(terms, {"valve": ["Hahn"], "tool": ["Werkzeug", "Gerät"]})
    assert [term.target for term in terms.terms()] == ["Werkzeug", "Hahn"]


def test_an_export_carries_every_statistic_of_a_mined_row(terms):
    copy = new_terms()
    copy.import_terms(terms.terms())
    for key in "valve", "tool":
        key = terms.source_analyser.key(key)
        assert copy.family(key).rows() == terms.family(key).rows()
    for damaged in "{", '{"rank": "first"}':
        with pytest.raises(InputError, match="statistics of the term 'tool' are damaged"):
            copy.import_terms([replace(next(terms.terms()), statistics=damaged)])


def test_the_work_on_a_term_grows_in_step_with_its_translations():
    def calls(size):
        rows = [Term("valve", f"Ventil{number}x") for number in range(size)]
        count = 0

        def profile(*_):
            nonlocal count
            count += 1

        sys.setprofile(profile)
        try:
            terms = new_terms()
            terms.import_terms(rows)
            terms.import_terms(rows[1:])
            terms.add(Term("valve", "Hahn", "admitted"))
            Scorer(graph=terms.graph, fast=True).score("Check the valve.", "Prüfen Sie den Hahn.")
            assert len(list(terms.terms())) == size
            assert len(terms.lookup_translation("Ventil1x")) == 1
        finally:
            sys.setprofile(None)
        return count

    calls(600)
    assert calls(600) < 11 * calls(60)
