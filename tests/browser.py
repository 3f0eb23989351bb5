"""Fixtures for the tests that drive a page in Chromium."""

import io
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium if there is one, and else Playwright's own."""
    installed = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(installed, None))


@pytest.fixture
def new_page(browser):
    """Pages on which a script error, or anything that the security policy blocks, fails the test."""
    pages, problems = [], []

    def open_page():
        pages.append(page := browser.new_page())
        # A page's first route takes effect a moment late, and would let a test's request slip past.
        page.route("**/never", lambda route: route.abort())
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and problems.append(line.text))
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert not problems, problems


@pytest.fixture
def page(new_page):
    return new_page()


def printed(page):
    """The text on paper."""
    return " ".join(
        " ".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages).split()
    )


def as_seen(locator):
    """The characters of an element's one line, from left to right."""
    return locator.evaluate(
        """element => {
            const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
            const found = [], range = new Range();
            while (walker.nextNode()) {
                [...walker.currentNode.data].forEach((character, at) => {
                    range.setStart(walker.currentNode, at);
                    range.setEnd(walker.currentNode, at + 1);
                    found.push({ character, left: range.getBoundingClientRect().left });
                });
            }
            return found.sort((a, b) => a.left - b.left).map(({ character }) => character).join("");
        }"""
    )


def off_screen(page):
    """The texts that reach past the side of the window."""
    return page.evaluate(
        """() => [...document.querySelectorAll("main :not(svg *)")]
            .filter((node) => node.checkVisibility() && node.getBoundingClientRect().right > innerWidth + 1)
            .map((node) => node.textContent.slice(0, 40))"""
    )
