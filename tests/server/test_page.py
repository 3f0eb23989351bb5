"""Reviewing a job in the browser: what the screen shows, and what is stored."""

import json
import re
from itertools import takewhile

import pytest
from playwright.sync_api import expect

from qelens import Scorer
from tests.browser import as_seen, off_screen, printed
from tests.server.reviewing import ROWS, Job, catalogue, table

CORRECTED = "Öffnen Sie das Ventil."
ARABIC = ("Open <b>%1$s</b> for %2$d days", "افتح <b>%1$s</b> لمدة %2$d أيام")


def opened(page, job, more=""):
    page.goto(job.address(more=more))
    expect(page.locator("#current .toolbar button").first).to_be_visible()
    return page


def is_at(page, number):
    expect(page.locator("#current")).to_have_attribute("data-number", str(number))
    expect(page.locator("body")).not_to_have_class(re.compile("busy"))


def hold(page, pattern):
    """A function that waits for the next such request, and gives it. Later ones go through."""
    held = []
    page.route(pattern, lambda route: route.continue_() if held else held.append(route))

    def request():
        for _ in takewhile(lambda _: not held, range(3000)):
            page.wait_for_timeout(10)
        return held[0]

    return request


def retype(page, text):
    page.keyboard.press("Enter")
    page.locator("#editor textarea").fill(text)


def test_reload_back_a_link_and_a_restart_keep_the_place(page, new_page, start, scorer, client, job):
    opened(page, job).get_by_label("Show", exact=True).select_option("all")
    page.get_by_label("Finding").select_option("misaligned")
    expect(page.locator("#segments .segment")).to_have_count(3)
    page.keyboard.press("j")
    retype(page, "Halb getippt")
    client.stop()
    expect(page.locator("#failure")).to_contain_text("does not answer")
    start(scorer, port=client.base_url.port)
    expect(page.locator("#failure")).to_be_hidden()
    page.reload()
    (other := new_page()).goto(page.url)
    for each in page, other:
        is_at(each, 3)
        expect(each.get_by_label("Finding")).to_have_value("misaligned")
    expect(page.locator("#editor textarea")).to_have_value("Halb getippt")
    page.go_back()
    expect(page.get_by_label("Finding")).to_have_value("")
    expect(page.locator("#segments .segment")).to_have_count(5)


def test_a_wrong_file_leaves_the_open_job_and_can_be_sent_again(page, start):
    job = Job.uploaded(start(Scorer(fast=True)), table(ROWS))
    opened(page, job, "&show=all&segment=3").get_by_role("link", name="Jobs").click()
    # Large enough for the page to pack it.
    padding = b"\n" * 100_000
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"source,target\n15 s,50 s\n" + padding}
    page.locator("#files").set_input_files(file)
    page.get_by_role("button", name="Add the job").click()
    expect(page.locator("#upload .problem")).to_contain_text("Give “Source language” and “Target language”.")
    page.locator("#back-to-job").click()
    is_at(page, 3)
    page.go_back()
    page.locator("[name=source_lang]").fill("en")
    page.locator("[name=target_lang]").fill("de")
    page.get_by_role("button", name="Add the job").dblclick()
    expect(page.locator("#current .kind")).to_have_text("number · critical")
    expect(page.locator("#notices")).to_contain_text("Terms are not checked for en → de")
    assert [each["segments"] for each in job.client.get("/api/jobs").json()["jobs"]] == [1, 5]


@pytest.mark.parametrize("is_dropped", [False, True])
def test_a_folder_is_uploaded_with_its_paths(page, client, tmp_path, is_dropped):
    for language, word in ("en", "valve"), ("de", "Klappe"), ("node_modules/fr", "vanne"):
        (folder := tmp_path / "locales" / language).mkdir(parents=True)
        (folder / "translation.json").write_text(json.dumps({"k": word}))
    page.goto(str(client.base_url))
    expect(page.locator(".drop")).to_be_visible()
    if is_dropped:
        box, devtools = page.locator(".drop").bounding_box(), page.context.new_cdp_session(page)
        data = {"items": [], "files": [str(tmp_path / "locales")], "dragOperationsMask": 1}
        for step in "dragEnter", "dragOver", "drop":
            devtools.send(
                "Input.dispatchDragEvent", {"type": step, "x": box["x"] + 9, "y": box["y"] + 9, "data": data}
            )
    else:
        page.locator("#folder").set_input_files(tmp_path / "locales")
        page.get_by_role("button", name="Add the job").click()
    expect(page.locator("#segments .place")).to_have_text(["locales/de/translation.json:1 · id k"])
    page.get_by_role("link", name="Finish").click()
    expect(page.get_by_role("button", name="Review sheet")).to_be_visible()
    expect(page.get_by_role("button", name="Annotated files")).to_have_count(0)


def test_a_segment_has_its_note_and_neighbours_and_a_click_edits_in_place(page, client):
    content = catalogue(ROWS).replace(b'msgid "Start', b'#. A <b>button</b>\nmsgid "Start')
    job = Job.uploaded(client, ("a.po", content))
    opened(page, job).locator("[data-number='4'] mark", has_text="Aggregat").click(position={"x": 3, "y": 5})
    page.keyboard.type("Pumpe ")
    expect(page.locator("#current .remark")).to_have_text("A <b>button</b>")
    expect(page.locator(".neighbour .text:first-child")).to_have_text([source for source, _ in ROWS[1:]])
    page.get_by_role("button", name="Save", exact=True).click()
    is_at(page, 2)
    page.locator("[data-number='4'] .place").click()
    expect(page.locator("#current ins")).to_have_text("Pumpe ")
    assert job.segment(4)["text"] == "Starten Sie das Pumpe Aggregat."
    page.get_by_role("button", name="Revert").click()
    expect(page.locator(".history li")).to_contain_text(["Corrected to", "Reverted"])
    assert job.column("standing")[3] == "todo"


def test_the_expected_term_takes_the_place_of_the_marked_words(page, client):
    job = Job.uploaded(client, table([("😀 Open the valve.", "😀 Öffnen Sie die Klappe.")]))
    opened(page, job).keyboard.press("Enter")
    page.keyboard.press("Control+.")
    expect(page.locator("#editor textarea")).to_have_value("😀 Öffnen Sie die Ventil.")
    page.keyboard.press("Control+z")
    expect(page.locator("#editor textarea")).to_have_value("😀 Öffnen Sie die Klappe.")
    page.keyboard.press("Escape")
    expect(page.locator("#editor")).to_be_hidden()
    assert job.column("version") == [0]


def test_a_lost_variable_is_put_in_and_a_skipped_segment_comes_round(page, client):
    job = Job.uploaded(client, table([ROWS[1], ("Wait {days} days.", "Warte {day} Tage.")]))
    opened(page, job, "&order=file&segment=2").keyboard.type("t\n")
    is_at(page, 1)
    assert job.segment(2)["text"] == "Warte {days} Tage."


@pytest.mark.parametrize("control", ["Approve", "Dismiss"])
def test_a_double_click_is_one_write(page, job, control):
    opened(page, job).get_by_role("button", name=control).dblclick(delay=80)
    page.locator("#status").get_by_role("button", name="Undo").dblclick(delay=80)
    expect(page.locator("#status")).to_contain_text("Undone")
    assert (job.column("version"), job.listed(show="todo")) == ([0, 2, 0, 0, 0], [2, 3, 4])


def test_the_keys_go_on_from_the_current_segment_wherever_one_has_clicked(page, job, scorer):
    opened(page, job, "&show=all&segment=3").keyboard.press("d")
    page.locator("#status").get_by_role("button", name="Undo").click()
    expect(page.locator("#status")).to_contain_text("Undone")
    page.keyboard.press("j")
    is_at(page, 4)
    page.mouse.click(2, 400)
    page.keyboard.press("j")
    is_at(page, 1)
    revision = scorer.graph.revision
    page.keyboard.type("sfdtj")
    is_at(page, 5)
    page.keyboard.type("sy")
    expect(page.locator("#current .verdict")).to_have_text("approved")
    assert (scorer.graph.revision, job.column("version")) == (revision, [0, 0, 2, 0, 1])


def test_a_slow_save_shows_progress_and_a_lost_answer_stores_it_once(page, job):
    write = hold(page, "**/writes/*")
    opened(page, job).keyboard.type("yy")
    expect(page.locator("#status")).to_contain_text("Saving…")
    expect(page.locator("#current .verdict")).to_have_text("review")
    write().fetch()
    write().abort()
    is_at(page, 3)
    assert job.column("version") == [0, 1, 0, 0, 0]


def test_a_confirmation_stays_and_can_be_undone_while_the_page_is_catching_up(page, job, scorer):
    catching_up = hold(opened(page, job), re.compile(r"/segments\?"))
    page.keyboard.press("s")
    page.locator("#status").get_by_role("button", name="Undo").click()
    page.wait_for_timeout(400)
    expect(page.locator("#status")).to_contain_text("Stopped checking")
    catching_up().continue_()
    expect(page.locator("#status")).to_contain_text("Undone: Stopped checking")
    assert job.listed(show="todo") == [2, 3, 4]


def test_an_undo_that_failed_is_the_next_to_be_tried(page, job):
    opened(page, job)
    for number in 3, 4:
        page.keyboard.press("y")
        is_at(page, number)
    undo = hold(page, "**/writes/*")
    page.keyboard.press("u")
    undo().fulfill(status=500)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#status")).to_contain_text("Undone")
    is_at(page, 3)
    assert job.column("approved") == [False, True, False, False, False]
    job.change(2, translation=CORRECTED)
    page.keyboard.press("u")
    expect(page.locator("#status")).to_contain_text("Someone has changed this since")
    page.get_by_role("button", name="Skip it").click()
    expect(page.locator("#undo")).to_be_disabled()
    assert job.segment(2)["text"] == CORRECTED


def test_two_reviewers_see_each_others_work_and_neither_loses_their_text(page, new_page, job):
    first, second = opened(page, job), opened(new_page(), job)
    retype(second, "Machen Sie das Ventil auf.")
    retype(first, CORRECTED)
    first.keyboard.press("Enter")
    expect(second.locator(".aside.newer")).to_contain_text(CORRECTED)
    second.keyboard.press("Enter")
    expect(second.locator("#status")).to_contain_text("save it again to replace theirs")
    assert job.segment(2)["text"] == CORRECTED
    second.keyboard.press("Enter")
    expect(first.locator("[data-number='2']")).to_contain_text("Machen Sie das Ventil auf.")
    assert job.segment(2)["version"] == 2


def test_a_job_is_deleted_after_a_question_and_its_open_pages_are_told(page, new_page, client, job):
    other = opened(new_page(), job)
    page.goto(str(client.base_url))
    expect(page.locator(".job")).to_contain_text(re.compile("en → de · 5 segments.*0 done, 3 to review"))
    page.get_by_role("button", name="Delete…").click()
    page.get_by_role("button", name="Delete the job").click()
    expect(page.locator(".job")).to_have_count(0)
    expect(other.locator("#failure")).to_contain_text("no such job")
    assert client.get("/api/jobs").json() == {"jobs": []}


def test_the_keys_and_the_pager_cross_pages_and_paper_says_what_it_lacks(page, client):
    job = Job.uploaded(client, table([(f"Step {number}", f"Schritt {number}") for number in range(120)]))
    opened(page, job, "&show=all&order=file&segment=50").keyboard.press("j")
    is_at(page, 51)
    page.get_by_role("button", name="Next").click()
    is_at(page, 101)
    assert re.search("Schritt 119.*101–120 of 120 The other pages are left out", printed(page))


def test_the_overview_the_sample_and_the_lessons_lead_to_each_other(page, job):
    page.goto(job.address("overview"))
    page.get_by_role("button", name="valve → Ventil").click()
    expect(page.locator("#segments .segment")).to_have_count(2)
    page.keyboard.press("d")
    is_at(page, 2)
    page.get_by_role("link", name="Learn").click()
    expect(page.locator(".agreement tbody td")).to_have_text(["misaligned", "0", "1", "2", "0%"])
    page.get_by_role("link", name="Check a random sample").click()
    first, second = job.listed(show="sample")
    is_at(page, first)
    page.keyboard.press("y")
    is_at(page, second)
    page.get_by_role("link", name="See the result").click()
    expect(page.locator("#learn .tiles")).to_contain_text("Changed in the sample0 of 1 read")
    with page.expect_download() as started:
        page.get_by_role("button", name="Labelled rows").click()
    assert json.loads(started.value.path().read_bytes())["postedit"] == ROWS[first - 1][1]


def test_each_language_has_its_own_sample(page, client):
    job = Job.uploaded(client, ("de.po", catalogue(ROWS)), ("fr.po", catalogue([("Yes", "Oui")], "fr")))
    page.goto(job.address("learn"))
    page.locator("#learn select").select_option("en>fr")
    expect(page.locator("#learn .tiles")).to_contain_text("Passed1")
    page.get_by_role("link", name="Check a random sample").click()
    expect(page.locator("#segments .place")).to_have_text(["fr.po:4 · id 1 · fr"])


def test_codes_stay_whole_in_right_to_left_text_and_its_edit_is_stored_as_typed(page, client):
    job = Job.uploaded(client, table([ARABIC], ("en", "ar")))
    seen = as_seen(opened(page, job, "&show=all").locator(".editable .text"))
    assert 0 < seen.index("%2$d") < seen.index("<b>%1$s</b>")
    page.keyboard.press("Enter")
    page.keyboard.insert_text(" فقط")
    expect(page.locator("#editor .code")).to_have_text(["<b>%1$s</b>", "%2$d"])
    expect(page.locator("#editor textarea")).to_have_css("direction", "rtl")
    page.keyboard.press("Enter")
    expect(page.locator("#current .verdict")).to_have_text("corrected")
    assert job.column("text") == [f"{ARABIC[1]} فقط"]


def test_every_view_fits_a_phone_and_names_no_option_of_the_command_line(page, job):
    page.set_viewport_size({"width": 360, "height": 700})
    for view in "jobs", "review", "overview", "learn", "finish", "try", "terms", "queue":
        page.goto(job.address(view))
        expect(page.locator(f"[data-view={view}]")).to_be_visible()
        assert off_screen(page) == [], view
        assert not re.search(r"--[a-z]", page.locator("main").inner_text()), view


def test_the_way_back_to_a_job_outlives_a_redraw_while_leaving_it(page, job):
    retype(opened(page, job), "Halb")
    page.locator("#editor textarea").evaluate(
        """box => {
            location.hash = "#jobs";
            box.value += " getippt";
            box.dispatchEvent(new Event("input", { bubbles: true }));
        }"""
    )
    page.locator("#back-to-job").click()
    expect(page).to_have_url(re.compile("#review"), timeout=5000)
