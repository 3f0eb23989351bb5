"""The main flow, from an upload to the corrected file, in Chromium and in Firefox."""

import os
import shutil
import time

import pytest
from marionette_driver import By
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from qelens import open_terms
from tests.server.reviewing import ROWS, Job, table


class Chromium:
    def __init__(self, page, downloads):
        self._page = page
        self.open, self.reload, self.click = page.goto, page.reload, page.click
        self.choose = page.set_input_files
        page.on("download", lambda download: download.save_as(downloads / download.suggested_filename))

    def type(self, keys):
        self._page.keyboard.type(keys)

    def run(self, script):
        return self._page.evaluate(script)


class Firefox:
    """Playwright drives only its own patched build, so this goes through Mozilla's protocol."""

    def __init__(self, driver):
        self._driver = driver
        self.open, self.reload = driver.navigate, driver.refresh

    def click(self, selector):
        self._driver.find_element(By.CSS_SELECTOR, selector).click()

    def choose(self, selector, path):
        self._driver.find_element(By.CSS_SELECTOR, selector).send_keys(str(path))

    def type(self, keys):
        self._driver.actions.sequence("key", "keyboard").send_keys(keys.replace("\n", Keys.RETURN)).perform()

    def run(self, script):
        return self._driver.execute_script(f"return {script}")


@pytest.fixture(params=["chromium", "firefox"])
def user(request, tmp_path):
    (downloads := tmp_path / "downloads").mkdir()
    if request.param == "chromium":
        yield Chromium(request.getfixturevalue("page"), downloads)
        return
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (firefox or os.environ.get("CI")):
        pytest.skip("Firefox is not installed")
    prefs = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    log = str(tmp_path / "firefox.log")
    driver = Marionette(
        bin=firefox, headless=True, port=0, workspace=str(tmp_path), gecko_log=log, prefs=prefs
    )
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()


def eventually(read, expected):
    deadline = time.monotonic() + 30
    while read() != expected and time.monotonic() < deadline:
        time.sleep(0.03)
    assert read() == expected


def test_a_job_is_finished_by_keyboard(user, client, graph_path, tmp_path):
    def shows(selector, *texts):
        shown = "node.checkVisibility() && !document.body.matches('.busy')"
        nodes = f"[...document.querySelectorAll('{selector}')].filter((node) => {shown})"
        eventually(lambda: user.run(f"{nodes}.map((node) => node.textContent)"), list(texts))

    rows = [
        ("Wait 15 seconds.", "Warten Sie 50 Sekunden."),
        *ROWS,
        ROWS[1],
        ("Fit 2 pumps.", "Bauen Sie 2 ein."),
    ]
    name, content = table(rows)
    (tmp_path / name).write_bytes(content)
    user.open(str(client.base_url))
    shows("#upload .primary", "Add the job")
    user.choose("#files", tmp_path / name)
    user.click("#upload .primary")
    shows("#segments .verdict", *["review"] * 6)
    job = Job(client, client.get("/api/jobs").json()["jobs"][0]["job"])

    user.type("d")
    shows("#current .kind", "number · dismissed")
    user.type("jt")
    shows("#editor mark.aligned", "Ventil")
    user.type("\n")
    shows("#current [data-key=c]", "Carry to 1 identical segmentc")
    user.type("c")
    shows("#segments .verdict", "settled", "corrected", "review", "review", "corrected", "review")

    user.type("a\n")
    shows("#current .verdict", "pass")
    user.type("jy")
    shows("#current .place", "job.tsv:9 · id 8")
    user.type("u")
    shows("#current mark.misaligned", "pump", "Aggregat")
    user.reload()
    shows("#current mark.misaligned", "pump", "Aggregat")
    user.type("\n Die Pumpe.")
    shows("#editor mark.aligned", "Pumpe")
    user.type("\n")
    shows("#current .place", "job.tsv:9 · id 8")
    user.type("y")
    shows("#job-progress", "5 done, 0 to review")

    user.click("#notices a")
    shows("#finish .primary", "Corrected files")
    user.click("#finish .primary")
    texts = [row[1] for row in rows]
    texts[2] = texts[6] = "Öffnen Sie die Ventil."
    texts[4] += " Die Pumpe."
    download = tmp_path / "downloads" / name
    _, expected = table(zip([row[0] for row in rows], texts, strict=True))
    eventually(lambda: user.run("1") and download.exists() and download.read_bytes(), expected)
    assert job.column("text") == texts
    assert job.column("approved") == [False, False, True, False, True, False, True, True]
    with open_terms(graph_path) as terms:
        assert [term.target for term in terms.lookup("valve")] == ["Ventil", "Klappen"]
