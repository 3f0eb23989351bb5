import pytest
from playwright.sync_api import expect

from qelens.reports.html import write_html

ROWS = [
    ("Close the valve.", "Schließen Sie das Ventil."),
    ("😀 Start the pump.", "😀 Starten Sie das Ding."),
    ("Wait 15 seconds.", "Warten Sie 50 Sekunden."),
    ("Close the valve.", "Schließen Sie die Armatur."),
]


@pytest.fixture
def show(report_on, page, tmp_path):
    def open_report(rows, **options):
        path = tmp_path / "report.html"
        write_html(path, *report_on(rows, **options))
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
    expect(places).to_have_text(ids(5))
