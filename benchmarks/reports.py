"""How `score` and its HTML report take a large job.

python -m benchmarks.reports GRAPH [memory|page]     GRAPH is built from the software memory as zh-en
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.common import QELENS, measure, write_rows
from benchmarks.serving import ZH_EN, memory_rows

_CHANGE_AND_DRAW = """async ([name, value]) => {
  const field = document.getElementById("filters").elements[name];
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""


def time_page(report):
    """In CPU time of the page's main thread, which other work on the machine does not stretch."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy():
            metrics = devtools.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

        page.goto(report.as_uri(), timeout=120_000)
        page.evaluate(_CHANGE_AND_DRAW, ("order", "worst"))
        print(f"The page, {report.stat().st_size / 1e6:.0f} MB, opens in {busy():.1f} s")
        for change in ("order", "terms"), ("kind", "misaligned"), ("text", "fil"), ("text", "file"):
            before = busy()
            page.evaluate(_CHANGE_AND_DRAW, change)
            print(f"  {'='.join(change)}: {busy() - before:.2f} s")


def score(graph, rows, output):
    job = write_rows(output.with_name("job.jsonl"), rows)
    cost = measure(*QELENS, "score", job, "--graph", graph, "--fast", "--jobs", "1", "-o", output, *ZH_EN)
    print(f"{len(rows):,} segments to {output.name}: {cost.seconds:.0f} s, {cost.megabytes:.0f} MB")


def main(graph, *parts):
    with TemporaryDirectory() as folder:
        if "page" not in parts:
            # The same rows over again, since new words fill caches, which have limits of their own.
            for times in 1, 10:
                score(graph, memory_rows(10_000) * times, Path(folder, "out.jsonl"))
        if "memory" not in parts:
            score(graph, memory_rows(50_000), Path(folder, "out.html"))
            time_page(Path(folder, "out.html"))


if __name__ == "__main__":
    main(*sys.argv[1:])
