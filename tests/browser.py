"""Fixtures for the tests that drive a page in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium if there is one, and else Playwright's own."""
    installed = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(installed, None))


@pytest.fixture
def page(browser):
    """A page on which a script error, or anything that the security policy blocks, fails the test."""
    page = browser.new_page()
    problems = []
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("console", lambda line: "Security Policy" in line.text and problems.append(line.text))
    yield page
    page.context.close()
    assert not problems, problems
