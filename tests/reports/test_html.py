import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from qelens.reports.html import write_html
from tests.browser import as_seen, off_screen, printed

ROWS = [
    ("Close the valve.", "Schließen Sie das Ventil."),
    ("😀 Start the pump.", "😀 Starten Sie das Ding."),
    ("Wait 15 seconds.", "Warten Sie 50 Sekunden."),
    ("Close the valve.", "Schließen Sie die Armatur."),
]


@pytest.fixture
def show(report_on, page, tmp_path):
    def open_report(rows, listed=list, **options):
        path = tmp_path / "report.html"
        job, *rest = report_on(rows, **options)
        write_html(path, listed(job), *rest)
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(path.as_uri())
        assert fetched == [path.as_uri()]
        return page.locator(".segment .place")

    return open_report


def ids(*numbers):
    return [f"job.po:{number} · id {number}" for number in numbers]


def test_the_report_marks_sorts_and_filters(show, page):
    listed = show(ROWS)
    expect(listed).to_have_text(ids(3, 2, 1, 4))
    expect(page.locator(".text mark.misaligned")).to_have_text(["pump", "Ding"])
    expect(page.locator(".text mark.aligned")).to_have_text(["valve", "Ventil", "valve", "Armatur"])
    expect(page.locator("footer")).to_contain_text("model:fast")
    expect(page.get_by_text("Passed over: 3 locked.")).to_be_visible()

    page.get_by_label("Order").select_option("file")
    page.get_by_label("Verdict").select_option("review")
    expect(listed).to_have_text(ids(2, 3))
    page.get_by_label("Search").fill("SEKUNDEN")
    expect(listed).to_have_text(ids(3))
    page.get_by_role("button", name="pump → Pumpe").click()
    expect(listed).to_have_text(ids(2))
    page.keyboard.press("j")
    page.keyboard.press("e")
    expect(page.locator(".evidence")).to_contain_text("Pumpepreferred, imported")

    page.get_by_text("Sources translated in different ways").click()
    page.get_by_role("button", name="Close the valve.").click()
    expect(listed).to_have_text(ids(1, 4))
    page.get_by_role("button", name="Clear").click()
    expect(listed).to_have_count(4)


def test_markup_in_a_text_or_a_file_name_stays_text(show, page):
    text = "</script><!--<script><img src=x onerror=alert(1)> {{7*7}} \u2028&amp;"
    show([(text, "x", "<i>job.po")])
    assert page.locator(".text").first.text_content() == text
    expect(page.locator("h1")).to_have_text("<i>job.po")
    expect(page.locator("img")).to_have_count(0)


def test_direction_follows_the_language_and_not_the_first_letter(show, page):
    show([("USB port", "USB منفذ")], target_lang="ar")
    assert [text.get_attribute("dir") for text in page.locator(".text").all()] == ["ltr", "rtl"]


def test_segments_are_drawn_only_as_they_are_scrolled_to(show, page):
    listed = show(ROWS * 100)
    expect(listed).to_have_count(40)
    page.locator("footer").scroll_into_view_if_needed()
    expect(listed.nth(79)).to_be_attached()


def test_a_language_lists_its_segments(show, page):
    french = ("Wait.", "Attendez.", "job.po", 5, 5, "translated", "en", "fr")
    places = show([*ROWS, french])
    page.locator("summary", has_text="Languages").click()
    page.get_by_role("button", name="fr", exact=True).click()
    expect(places).to_have_text(["job.po:5 · id 5 · fr"])


def test_reload_and_back_keep_the_controls_the_list_and_the_segment_together(show, page):
    listed = show(ROWS * 100)
    page.get_by_label("Verdict").select_option("review")
    page.get_by_label("Search").fill("pump")
    page.goto(f"{page.url}&segment=398")
    page.keyboard.press("Enter")
    page.keyboard.press("k")
    page.reload()
    expect(page.locator(".current .place")).to_have_text(ids(394))
    expect(page.locator(".current")).to_be_in_viewport()
    expect(page.get_by_label("Search")).to_have_value("pump")
    page.go_back()
    page.go_back()
    expect(page.get_by_label("Search")).to_have_value("")
    expect(page.get_by_label("Verdict")).to_have_value("review")
    expect(page.locator("output")).to_have_text("200 of 400 segments")
    expect(listed.first).to_have_text(ids(3)[0])


def test_a_long_paragraph_shows_its_error_and_paper_has_every_segment_whole(show, page):
    paragraph = "Check it. " * 300 + "Wait 15 seconds.", "Prüfen Sie es. " * 300 + "Warten Sie 50 Sekunden."
    show([paragraph, *((f"Step {number}", f"Schritt {number}") for number in range(60))])
    page.keyboard.press("j")
    expect(page.locator(".text mark.alarm", has_text="50")).to_be_in_viewport()
    paper = printed(page)
    assert (len(re.findall(r"Schritt \d+", paper)), paper.count("Prüfen")) == (60, 300)
    assert "Printed: 61 of 61 segments" in paper
    expect(page.locator(".segment")).to_have_count(40)


def test_paper_says_how_many_segments_it_leaves_out(show, page):
    show(ROWS[:1], listed=lambda job: job * 2003)
    note = page.evaluate(
        """() => {
            dispatchEvent(new Event("beforeprint"));
            const drawn = document.querySelectorAll(".segment").length;
            dispatchEvent(new Event("afterprint"));
            return `${drawn} ${document.getElementById("printed").textContent}`;
        }"""
    )
    assert re.match(r"2000 Printed: 2,000 of 2,003 segments .* 3 more that match are left out", note)


def test_variables_and_tags_stay_whole_in_right_to_left_text(show, page):
    show([("Open <b>it</b> for %1$d days", "افتح <b>الملف</b> لمدة %2$d أيام")], target_lang="ar")
    seen = as_seen(page.locator(".text").last)
    assert 0 < seen.index("%2$d") < seen.index("</b>") < seen.index("<b>")


@pytest.mark.parametrize(("count", "listed"), [(3, list), (1, lambda job: job[:2])])
def test_a_bar_the_drop_down_and_the_list_have_one_count(show, page, count, listed):
    show([ROWS[0], ("The valve and the pump.", "Das Ding."), ROWS[1], ROWS[1]], listed=listed)
    page.get_by_role("button", name=f"misaligned {count}").click()
    expect(page.get_by_label("Finding").locator(":checked")).to_have_text(f"misaligned ({count})")
    expect(page.locator(".segment")).to_have_count(count)
    expect(page.get_by_text("have only 2 of the job's 4 segments")).to_have_count(int(count == 1))


def test_a_cap_is_not_shown_as_a_count(show, page, monkeypatch):
    for module in "html", "patterns":
        monkeypatch.setattr(f"qelens.reports.{module}.MOST_LISTED", 2)
    show([(source, translation) for source in ("One", "Two", "Three") for translation in ("Ja", "Nein")])
    expect(page.locator("summary", has_text="Sources")).to_contain_text("the first 2")


def test_the_report_says_when_terms_were_not_checked_and_rounds_no_score_up(show, page):
    page.set_viewport_size({"width": 360, "height": 700})
    show(ROWS[:1], listed=lambda job: [replace(job[0], quality=69.96)], glossary=None)
    expect(page.get_by_text("Terms were not checked")).to_be_visible()
    expect(page.locator(".scores strong")).to_have_text("69.9")
    assert off_screen(page) == []
