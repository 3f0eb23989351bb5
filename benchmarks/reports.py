"""How `score` and its HTML report take a large job.

python -m benchmarks.reports GRAPH     GRAPH is built from the software memory as zh-en
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.common import QELENS, measure, write_rows
from benchmarks.serving import ZH_EN, memory_rows

# Up to the frame after the one that shows the change.
_TIMED_CHANGE = """async ([name, value]) => {
  const field = document.getElementById("filters").elements[name], started = performance.now();
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""


def time_page(report):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = perf_counter()
        page.goto(report.as_uri())
        page.locator(".segment").first.wait_for()
        print(f"The page, {report.stat().st_size / 1e6:.0f} MB, opens in {perf_counter() - started:.1f} s")
        for change in ("order", "terms"), ("kind", "aligned"), ("text", "fil"), ("text", "file"):
            print(f"  {'='.join(change)}: {page.evaluate(_TIMED_CHANGE, change):.0f} ms")


def main(graph):
    rows = memory_rows(50_000)
    with TemporaryDirectory() as folder:
        for times, output in (1, "out.jsonl"), (3, "out.jsonl"), (1, "out.html"):
            job = write_rows(Path(folder, "job.jsonl"), rows * times)
            options = ["--graph", graph, "--fast", "--jobs", "1", "-o", Path(folder, output), *ZH_EN]
            cost = measure(*QELENS, "score", job, *options)
            print(
                f"{len(rows) * times:,} segments to {output}: {cost.seconds:.0f} s, {cost.megabytes:.0f} MB"
            )
        time_page(Path(folder, "out.html"))


if __name__ == "__main__":
    main(sys.argv[1])
