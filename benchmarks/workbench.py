"""The workbench on a job of 50,000 segments, in Chromium: how soon it shows, and how soon an edit is stored.

python -m benchmarks.workbench GRAPH     GRAPH is built from the software memory as zh-en
"""

import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.common import seconds, write_rows
from benchmarks.service import percentiles
from benchmarks.serving import ZH_EN, Client, memory_rows, serving

SEGMENTS = 50_000
EDITS = 100
# Between typing and saving. The draft is checked meanwhile, as it is for a person.
PAUSE_MS = 300

# Both are timed in the page, up to the frame that shows the result.
_WATCH = """
const drawn = (test) => new Promise((done) => {
  const observer = new MutationObserver(() => {
    if (!test()) return;
    observer.disconnect();
    requestAnimationFrame(() => done(performance.now()));
  });
  observer.observe(document, { childList: true, subtree: true });
});
globalThis.firstRows = drawn(() => document.querySelector("#after .segment"));
globalThis.timeSaving = async () => {
  document.getElementById("status").replaceChildren();
  const confirmed = drawn(() => document.getElementById("status").textContent.startsWith("Corrected"));
  const started = performance.now();
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", cancelable: true }));
  return (await confirmed) - started;
};
"""


def new_page(browser):
    page = browser.new_page()
    page.set_default_timeout(300_000)
    page.add_init_script(_WATCH)
    return page


def first_rows(browser, address):
    page = new_page(browser)
    page.goto(address)
    return page, page.evaluate("firstRows") / 1000


def edit(page, service, goes_on=lambda: True):
    """From Enter to the confirmation on the screen. CPU times are of a round: open, type, save and move."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(m["value"] for m in metrics if m["name"] == "ThreadTime"), sum(service.cpu_times()[:2])

    times, before = [], cpu()
    while len(times) < EDITS and goes_on():
        page.wait_for_selector("body:not(.busy) #current .editable")
        page.keyboard.press("Enter")
        page.keyboard.insert_text(" now")
        page.wait_for_timeout(PAUSE_MS)
        times.append(page.evaluate("timeSaving()") / 1000)
        page.keyboard.press("j")
    in_page, in_service = (
        1000 * (late - early) / len(times) for early, late in zip(before, cpu(), strict=True)
    )
    spent = f"page {in_page:.0f} ms, service {in_service:.0f} ms"
    return f"{len(times)} edits: {percentiles(times)}; CPU a round: {spent}"


def main(graph):
    print(f"Load before: {psutil.getloadavg()[0]:.1f}")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        graph = shutil.copy(graph, Path(folder, "terms.db"))
        upload = write_rows(Path(folder, "job.jsonl"), memory_rows(SEGMENTS))
        with serving(graph, "--fast", *ZH_EN) as (process, port):
            client, page = Client(port), new_page(browser)
            page.goto(f"http://127.0.0.1:{port}/")
            page.set_input_files("#files", upload)
            started = time.perf_counter()
            page.click("#upload .primary")
            page.evaluate("firstRows")
            print(f"From the upload to the first rows: {time.perf_counter() - started:.2f} s")
            job = client.send("GET", "jobs")[1]["jobs"][0]["job"]

            def is_scoring():
                return client.send("GET", f"jobs/{job}")[1]["waiting"]

            print("While it is being scored,", edit(page, psutil.Process(process.pid), is_scoring))
            while is_scoring():
                time.sleep(0.5)
            cpu = sum(psutil.Process(process.pid).cpu_times()[:2])
            print(f"Scored after {time.perf_counter() - started:.0f} s, and {cpu:.0f} s of the service's CPU")
            page.close()

        with serving(graph, "--fast", *ZH_EN) as (process, port):
            for show in "todo", "all":
                page, opened = first_rows(browser, f"http://127.0.0.1:{port}/#review?job={job}&show={show}")
                print(f"After a restart, the first rows of {page.inner_text('[name=count]')}: {opened:.2f} s")
            print("Then", edit(page, psutil.Process(process.pid)))
            client = Client(port)
            for route in "list?text=file", "overview", "lessons", "finish":
                print(f"{route}: {seconds(client.send, 'GET', f'jobs/{job}/{route}'):.2f} s")
            stored = sum(path.stat().st_size for path in Path(folder).glob(".qelens-workspace/*"))
            memory = psutil.Process(process.pid).memory_info().rss
            print(f"The workspace has {stored / 1e6:.0f} MB, and the service {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
