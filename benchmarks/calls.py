"""What programs and the workbench call, through Python and HTTP, on a small and a large job, under `--fast`.

python -m benchmarks.calls [--languages de zh ja] [--sizes 100 3000]

The jobs are those of `benchmarks.commands`, and both processes have scored them before. A large job's figure
is also given as a multiple of the first row's.
"""

import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path
from time import sleep

import httpx

from benchmarks.commands import print_table, write_inputs
from benchmarks.common import QELENS, cpu_seconds_of, seconds
from benchmarks.serving import serving
from qelens import Scorer, open_terms
from qelens.parallel import chunked

UPLOADS = ("job.jsonl", "job.tmx", "out.csv", "out.xlsx", "out.xlf", "job.po")
VIEWS = ("list", "list?text=file", "segments", "segments/1", "overview", "lessons", "finish")
DOWNLOADS = ("corrected", "annotated", "xlsx", "html", "baseline", "labels")


def in_python(pairs, language):
    scorer = Scorer(graph="terms.db", fast=True)
    list(scorer.score_all(pairs))
    yield "`score_all`", seconds(list, scorer.score_all(pairs))
    yield "`score`, in a loop", seconds(lambda: [scorer.score(*pair) for pair in pairs])
    with open_terms("terms.db") as mined, open_terms("imported.db", "en", language, create=True) as terms:
        glossary = list(mined.terms())
        yield "`import_terms`", seconds(terms.import_terms, glossary)
        yield "`lookup` of each term", seconds(list, (terms.lookup(term.source) for term in glossary))


def over_http(pairs, language):
    with serving("terms.db", "--fast") as (_, port), httpx.Client(timeout=600) as client:

        def send(method, path, **content):
            return client.request(method, f"http://127.0.0.1:{port}/api/{path}", **content).raise_for_status()

        def score():
            for batch in chunked(({"source": source, "translation": text} for source, text in pairs), 1000):
                send("POST", "score", json={"segments": batch}).json()

        def upload(job, name):
            form = {"job": job, "source_lang": "en", "target_lang": language}
            send("POST", "jobs", data=form, files={"files": (name, Path(name).read_bytes())})
            while not send("GET", f"jobs/{job}").json()["finished"]:
                sleep(0.02)

        score()
        yield "`/api/score`", seconds(score)
        for job, name in enumerate(UPLOADS):
            yield f"uploading {Path(name).suffix}, to the last score", seconds(upload, job, name)
        changes = [
            {"segment": number, "version": 0, "translation": f"{text}!", "approved": True}
            for number, (_, text) in enumerate(pairs, 1)
        ][::10]
        write = partial(send, "PUT", f"jobs/{job}/writes/1", json={"changes": changes})
        yield "correcting every tenth segment", seconds(write)
        for route in VIEWS:
            yield f"`{route}`", seconds(send, "GET", f"jobs/{job}/{route}")
        for route in DOWNLOADS:
            yield f"downloading `{route}`", seconds(send, "GET", f"jobs/{job}/{route}")
        yield "searching the terms", seconds(send, "GET", "cards/terms?text=file")


def timings(segments, language):
    pairs = [(segment.source, segment.translation) for segment in segments]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_inputs(segments, language)
        cpu_seconds_of(*QELENS, "graph", "build", "job.jsonl", "--fast", "-o", "terms.db")
        cpu_seconds_of(*QELENS, *"score job.jsonl --fast -o out.csv -o out.xlsx -o out.xlf".split())
        return dict(in_python(pairs, language)) | dict(over_http(pairs, language))


if __name__ == "__main__":
    print_table(timings, __doc__)
