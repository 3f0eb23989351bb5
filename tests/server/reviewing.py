"""A small job, and a client's handle on a stored one."""

import io
import re
import secrets
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager

import httpx

ROWS = [
    ("Close the valve.", "Schließen Sie das Ventil."),
    ("Open the valve.", "Öffnen Sie die Klappe."),
    ("Clean both valves.", "Reinigen Sie beide Klappen."),
    ("Start the pump.", "Starten Sie das Aggregat."),
    ("It is the Flux Capacitor.", "Es ist der Fluxkondensator."),
]


def catalogue(rows, language="de"):
    header = f"Language: {language}\\nX-Source-Language: en\\nContent-Type: text/plain; charset=UTF-8\\n"
    entries = "".join(f'\nmsgid "{source}"\nmsgstr "{translation}"\n' for source, translation in rows)
    return f'msgid ""\nmsgstr "{header}"\n{entries}'.encode()


def table(rows, languages=("en", "de")):
    return "job.tsv", "".join("\t".join(row) + "\n" for row in [languages, *rows]).encode()


def upload(client, *files, **fields):
    return client.post("/api/jobs", files=[("files", file) for file in files], data=fields)


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def segments_in(answer):
    """By number: the text, the alarms, and the work."""
    views = answer["views"]
    return {
        segment["number"]: {
            "text": "".join(run if isinstance(run, str) else run["text"] for run in segment["translation"]),
            "alarms": [
                finding["kind"]
                for finding in map(views["findings"].__getitem__, segment["findings"])
                if finding["severity"] not in ("none", "info")
            ],
            **answer["work"][str(segment["number"])],
        }
        for segment in views["segments"]
    }


class Job:
    def __init__(self, client, name):
        self.client, self.name, self.path = client, name, f"/api/jobs/{name}"

    @classmethod
    def uploaded(cls, client, *files, **fields):
        response = upload(client, *files, **fields)
        assert response.status_code == 202, response.text
        return cls(client, response.json()["job"]).scored()

    def get(self, route="", **query):
        response = self.client.get(f"{self.path}/{route}".rstrip("/"), params=query)
        assert response.is_success, response.text
        return response

    def scored(self):
        while self.get().json()["waiting"]:
            time.sleep(0.01)
        return self

    def listed(self, **filters):
        return self.scored().get("list", **filters).json()["numbers"]

    def column(self, name):
        return [segment[name] for segment in segments_in(self.get("segments").json()).values()]

    def segment(self, number):
        return segments_in(self.get("segments", numbers=number).json())[number]

    def write(self, *changes, name=None):
        return self.client.put(f"{self.path}/writes/{name or secrets.token_hex()}", json={"changes": changes})

    def change(self, number, name=None, **fields):
        response = self.write(
            {"segment": number, "version": self.segment(number)["version"], **fields}, name=name
        )
        assert response.is_success, response.text
        return segments_in(response.json())[number]

    def undo(self, name):
        return self.client.delete(f"{self.path}/writes/{name}")

    def address(self, view="review", more=""):
        return f"{self.client.base_url}/#{view}?job={self.name}{more}"


@contextmanager
def serving(*arguments, cwd=None):
    """The real command. It gives the process, a client and its job, if any, and ends as `kill -9` would."""
    command = [sys.executable, "-m", "qelens", "serve", *map(str, arguments), "--fast", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", cwd=cwd
    ) as process:
        try:
            started = re.search(
                r"(http://127\.0\.0\.1:\d+)/(?:#review\?job=(\w+))?", process.stdout.readline()
            )
            with httpx.Client(base_url=started[1], trust_env=False, timeout=60, verify=False) as client:
                yield process, client, started[2] and Job(client, started[2])
        finally:
            process.kill()
