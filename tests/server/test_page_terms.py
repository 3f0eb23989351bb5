"""Deciding on terms in the browser: what the screen shows, and what the graph holds."""

import pytest
from playwright.sync_api import expect

from qelens import Term, open_terms
from qelens.graph.rows import Pending
from tests.server.reviewing import Job


@pytest.fixture
def decided(graph_path):
    """People's decisions, the oldest first."""

    def read(target_lang="de"):
        with open_terms(graph_path, "en", target_lang) as terms:
            history = reversed(terms.history())
        return [f"{each.action} {each.source} {each.target}".strip() for each in history if each.source]

    return read


def queue_up(graph_path, names, target_lang="de"):
    with open_terms(graph_path, "en", target_lang, create=True) as terms:
        terms.pending.record(Pending(name, 1, "Ding", f"The {name}.", "Das Ding.") for name in names)


def type_pair(page, client, source, translation):
    page.goto(f"{client.base_url}/#try")
    page.get_by_role("textbox", name="Source", exact=True).fill(source)
    page.get_by_role("textbox", name="Translation").fill(translation)


def test_a_typed_pair_is_marked_as_it_is_typed(page, client):
    type_pair(page, client, "The pump, the valve and the Flux Capacitor <img>", "Die Pumpe <img>")
    expect(page.locator("#preview mark.misaligned")).to_have_text(["valve"])
    expect(page.locator("#preview mark.unknown").first).to_have_text("Flux Capacitor")
    expect(page.locator("#preview .scores")).to_contain_text("terms 50")
    expect(page.locator("img")).to_have_count(0)
    page.get_by_role("textbox", name="Translation").fill(
        "Die Pumpe, das Ventil und der Fluxkondensator <img>"
    )
    expect(page.locator("#preview .scores")).to_contain_text("terms 100")


def test_the_term_behind_added_words_can_be_stopped(page, client, decided):
    type_pair(page, client, "Close the valve.", "Schließen Sie das Ventil und die Pumpen.")
    page.locator(".finding", has_text="added").get_by_role("button", name="Stop checking").dblclick(delay=80)
    expect(page.locator("#preview .verdict")).to_have_text("pass")
    assert decided() == ["stop pump"]


def test_only_words_of_the_translation_are_accepted_and_only_once(page, job, decided):
    page.goto(job.address())
    page.get_by_role("button", name="Accept…").click()
    page.locator("#deciding [name=target]").fill("Schieber")
    page.keyboard.press("Enter")
    expect(page.locator("#deciding .problem")).to_contain_text("“Schieber” is not in the translation.")
    text = page.locator("dialog .text").last
    text.evaluate("text => getSelection().setBaseAndExtent(text.childNodes[1], 0, text.childNodes[1], 6)")
    text.dispatch_event("pointerup")
    page.get_by_role("button", name="Save").dblclick(delay=80)
    expect(page.locator("#segments .verdict")).to_have_text(["pass", "pass", "review"])
    assert decided() == ["accept valve Klappe"]


def test_a_stale_card_cannot_overrule_a_colleague(page, new_page, job, decided):
    for each, control in (page, "Accept…"), (other := new_page(), "Forbid…"):
        each.goto(job.address())
        each.get_by_role("button", name=control).click()
    other.keyboard.press("Enter")
    expect(page.locator("#current .kind")).to_have_text("forbidden · major")
    page.keyboard.press("Enter")
    expect(page.locator("#deciding .newer")).to_contain_text("Klappeforbidden")
    assert decided() == ["forbid valve Klappe"]


def test_segments_that_a_decision_sends_to_review_join_the_end_of_the_list(page, client, job):
    page.goto(job.address())
    expect(page.locator("#segments .segment")).to_have_count(3)
    client.post("/api/terms", json={"source": "valve", "target": "Klappe", "status": "admitted"})
    client.post("/api/terms", json={"source": "valve", "target": "Ventil", "status": "forbidden"})
    expect(page.locator("#segments .verdict")).to_have_text(["pass", "pass", "review", "review"])
    expect(page.locator("#segments .segment").last).to_contain_text("Close the valve.")


def test_a_decision_is_confirmed_though_its_job_has_gone(page, client, job, decided):
    page.goto(job.address())
    page.get_by_role("button", name="Accept…").click()
    client.delete(job.path, params={"version": 0})
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text("Accepted “Klappe” for “valve”.")
    expect(page.locator("#failure")).to_contain_text("no such job")
    assert decided() == ["accept valve Klappe"]


def test_the_queue_feeds_the_graph_and_the_graph_feeds_the_job(page, start, scorer, job_path, decided):
    job = Job.uploaded(start(scorer, record_unknown=True), (job_path.name, job_path.read_bytes()))
    page.goto(job.address(more="&show=all"))
    page.get_by_role("link", name="Queue").click()
    entry = page.locator("#pending .entry", has_text="Flux Capacitor")
    entry.get_by_role("button", name="Accept…").click()
    expect(page.get_by_role("textbox", name="Translation")).to_have_value("Fluxkondensator")
    page.keyboard.press("Enter")
    expect(entry).to_have_count(0)
    page.get_by_role("link", name="Terms").click()
    page.get_by_label("Search terms").fill("fluxkond")
    expect(page.locator("#entries .entry")).to_contain_text(["Fluxkondensatoradmitted, added"])
    page.get_by_role("link", name="Gerät.po").click()
    expect(page.locator("#segments mark.aligned", has_text="Fluxkondensator")).to_be_visible()
    assert decided() == ["accept Flux Capacitor Fluxkondensator"]


def test_each_queued_term_takes_its_own_decision(page, client, graph_path, decided):
    queue_up(graph_path, ["alpha", "beta", "delta", "gamma", "omega"])
    page.goto(f"{client.base_url}/#queue")
    expect(page.locator("#not-recording")).to_be_visible()
    page.get_by_role("button", name="Not a term").first.dblclick(delay=150)
    expect(page.locator(".entry.current")).to_contain_text("beta")
    page.keyboard.type("jp")
    page.get_by_role("textbox", name="Source term").fill("river mouth")
    page.keyboard.press("Enter")
    expect(page.locator(".entry.current")).to_contain_text("gamma")
    client.post("/api/terms/reject", json={"source": "gamma"})
    expect(page.locator("#status")).to_contain_text("Someone else has decided on “gamma”.")
    page.keyboard.type("sj")
    expect(page.locator(".entry.current")).to_contain_text("beta")
    assert decided() == ["stop alpha", "prescribe river mouth Ding", "stop gamma"]


def test_a_reload_keeps_the_pair_that_is_listed_and_changed(page, client, graph_path, decided):
    queue_up(graph_path, ["alpha"], "fr")
    page.goto(f"{client.base_url}/#queue")
    page.get_by_label("Language pair").select_option("en>fr")
    page.reload()
    page.get_by_role("button", name="Do not translate").click()
    expect(page.locator("#pending .entry")).to_have_count(0)
    page.get_by_role("link", name="Terms").click()
    page.reload()
    expect(page.get_by_label("Language pair")).to_have_value("en>fr")
    page.get_by_role("button", name="Withdraw").click()
    expect(page.locator("#entries .entry")).to_contain_text(["alpharejected"])
    page.get_by_role("button", name="Stop checking").click()
    page.get_by_role("button", name="Resume checking").click()
    expect(page.locator("#status")).to_contain_text("Resumed checking “alpha”.")
    assert decided("fr") == ["prescribe alpha", "withdraw alpha alpha", "stop alpha", "resume alpha"]
    assert decided() == []


@pytest.mark.parametrize("view", ["terms", "queue"])
def test_long_lists_have_pages(page, client, graph_path, view):
    queue_up(graph_path, [f"q{number:03}" for number in range(105)])
    with open_terms(graph_path) as terms:
        terms.import_terms(Term(f"t{number:03}", "Ding") for number in range(103))
    page.goto(f"{client.base_url}/#{view}?page=2")
    expect(page.locator(".entry")).to_have_count(50)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".entry")).to_have_count(5)
    expect(page.get_by_role("button", name="Next")).to_be_disabled()


def test_the_page_asks_for_the_token_and_says_when_it_is_wrong(page, start, scorer):
    page.goto(f"{start(scorer, token='a-token-for-this-test').base_url}/#terms")
    for token, problem in ("wrong", ""), ("a-token-for-this-test", "The service refused that token."):
        expect(page.locator("#signing-in .problem")).to_contain_text(problem)
        page.get_by_label("Token").fill(token)
        page.keyboard.press("Enter")
    expect(page.locator(".entry")).to_have_count(2)
