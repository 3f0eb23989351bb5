"""The review loop, in a browser."""

import json
import zipfile

from playwright.sync_api import expect


def open_job(page, client, job_path):
    page.goto(f"{client.base_url}/#review")
    page.locator("[name=files]").set_input_files(job_path)
    page.get_by_role("button", name="Score").click()
    expect(page.locator("#segments .segment")).to_have_count(5)
    return page.locator("#segments .verdict")


def test_a_typed_pair_is_marked_as_it_is_typed(page, client):
    page.goto(str(client.base_url))
    page.get_by_role("textbox", name="Source", exact=True).fill(
        "The pump, the valve and the Flux Capacitor <img>"
    )
    page.get_by_role("textbox", name="Translation").fill("Die Pumpe <img>")
    expect(page.locator("#preview mark.misaligned")).to_have_text(["valve"])
    expect(page.locator("#preview mark.unknown").first).to_have_text("Flux Capacitor")
    expect(page.locator("#preview .scores")).to_contain_text("terms 50")
    expect(page.locator("img")).to_have_count(0)
    page.get_by_role("textbox", name="Translation").fill(
        "Die Pumpe, das Ventil und der Fluxkondensator <img>"
    )
    expect(page.locator("#preview .scores")).to_contain_text("terms 100")


def test_an_added_term_can_be_dismissed_too(page, client):
    page.goto(str(client.base_url))
    page.get_by_role("textbox", name="Source", exact=True).fill("Close the valve.")
    page.get_by_role("textbox", name="Translation").fill("Schließen Sie das Ventil und die Pumpen.")
    page.locator(".finding", has_text="added").get_by_role("button", name="Stop checking").click()
    expect(page.locator("#status")).to_contain_text("Stopped checking “pump”.")
    expect(page.locator("#preview .verdict")).to_have_text("pass")


def test_a_job_is_reviewed_from_upload_to_download(page, client, job_path, graph_path, qelens, tmp_path):
    verdicts = open_job(page, client, job_path)
    expect(verdicts).to_have_text(["review", "review", "review", "pass", "pass"])

    page.keyboard.press("j")
    page.keyboard.press("a")
    page.keyboard.type("Klappe")
    page.keyboard.press("Enter")
    expect(verdicts).to_have_text(["pass", "pass", "review", "pass", "pass"])
    page.keyboard.type("jjs")
    expect(verdicts).to_have_text(["pass"] * 5)
    page.keyboard.press("u")
    expect(verdicts).to_have_text(["pass", "pass", "review", "pass", "pass"])

    page.get_by_role("button", name="Forbid…").click()
    page.locator("dialog .text").last.evaluate(
        "text => getSelection().setBaseAndExtent(text.firstChild, 16, text.firstChild, 24)"
    )
    page.locator("dialog .text").last.dispatch_event("pointerup")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#segments .text mark.alarm")).to_have_text(["pump", "Aggregat"])

    page.reload()
    page.get_by_label("Verdict").select_option("review")
    expect(verdicts).to_have_text(["review"])
    for name in "Download xlsx", "Download annotated job":
        with page.expect_download() as started:
            page.get_by_role("button", name=name).click()
        started.value.save_as(tmp_path / "saved" / started.value.suggested_filename)
    assert (tmp_path / "saved/Gerät.po").read_text(encoding="utf-8").count("# qelens: forbidden") == 1
    assert b"is forbidden" in zipfile.ZipFile(tmp_path / "saved/Gerät.po.review.xlsx").read(
        "xl/worksheets/sheet1.xml"
    )

    memory = tmp_path / "memory.tsv"
    rows = (f"Fit valve {number}.\tMontieren Sie Ventil {number}.\n" for number in range(60))
    memory.write_text("en\tde\n" + "".join(rows), encoding="utf-8")
    assert qelens("graph", "build", memory, "-o", graph_path, "--fast", "--jobs", "1").returncode == 0
    rows = qelens("score", job_path, "--graph", graph_path, "--fast", "-o", "-").stdout.splitlines()
    assert [json.loads(row)["verdict"] for row in rows] == ["pass", "pass", "pass", "review", "pass"]


def test_the_queue_says_how_to_switch_it_on(page, client):
    page.goto(f"{client.base_url}/#queue")
    expect(page.get_by_text("qelens serve --record-unknown")).to_be_visible()


def test_the_queue_feeds_the_graph_and_the_graph_can_be_searched(page, start, scorer, job_path):
    open_job(page, start(scorer, record_unknown=True), job_path)
    page.get_by_role("link", name="Queue").click()
    entry = page.locator("#pending .entry", has_text="Flux Capacitor")
    entry.get_by_role("button", name="Accept…").click()
    expect(page.get_by_role("textbox", name="Translation")).to_have_value("Fluxkondensator")
    page.keyboard.press("Enter")
    expect(entry).to_have_count(0)

    page.get_by_role("link", name="Terms").click()
    page.get_by_label("Search terms").fill("fluxkond")
    expect(page.locator("#entries .entry")).to_contain_text(["Fluxkondensatoradmitted, added"])
    page.get_by_role("link", name="Review a job").click()
    expect(page.locator("#segments mark.aligned", has_text="Fluxkondensator")).to_be_visible()


def test_a_corrected_term_leaves_the_queue_and_a_stopped_one_is_resumed(page, start, scorer, job_path):
    open_job(page, start(scorer, record_unknown=True), job_path)
    page.get_by_role("link", name="Queue").click()
    entry = page.locator("#pending .entry", has_text="Flux Capacitor")
    entry.get_by_role("button", name="Accept…").click()
    page.get_by_role("textbox", name="Source term").fill("flow condenser")
    page.keyboard.press("Enter")
    expect(entry).to_have_count(0)

    page.get_by_role("link", name="Terms").click()
    valve = page.locator("#entries .entry", has_text="valve")
    valve.get_by_role("button", name="Stop checking").click()
    valve.get_by_role("button", name="Resume checking").click()
    expect(page.locator("#status")).to_contain_text("“valve” is checked again.")
    expect(valve).not_to_contain_text("not checked")


def test_the_page_asks_for_the_token_and_explains_a_bad_file(page, start, scorer):
    client = start(scorer, token="a-token-for-this-test")
    page.goto(f"{client.base_url}/#review")
    page.get_by_label("Token").fill("a-token-for-this-test")
    page.keyboard.press("Enter")
    page.locator("[name=files]").set_input_files(
        {"name": "a.xlf", "mimeType": "text/xml", "buffer": b"<xliff>"}
    )
    page.get_by_role("button", name="Score").click()
    expect(page.locator("#status")).to_contain_text("a.xlf")
    expect(page.get_by_role("button", name="Score")).to_be_enabled()
