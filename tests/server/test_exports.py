"""What a reviewed job gives back, read by the commands that it is for."""

import gzip
import json

import pytest

from qelens import Scorer, open_terms
from qelens.evaluation import agreement
from qelens.files.baseline import Baseline
from tests.files.resource_samples import BILINGUAL
from tests.labelled_rows import make_rows
from tests.server.reviewing import ROWS, Job, catalogue, table, unzipped

CORRECTED = "Öffnen Sie das Ventil."


def saved(job, export, path):
    path.write_bytes(job.get(export).content)
    return path


def test_the_corrected_file_is_what_apply_makes_of_the_sheet(job, job_path, qelens, tmp_path):
    assert job.client.get(f"{job.path}/corrected").status_code == 422
    job.change(2, translation=CORRECTED)
    expected = job_path.read_bytes().replace(ROWS[1][1].encode(), CORRECTED.encode())
    assert job.get("corrected").content == expected
    assert qelens("apply", saved(job, "xlsx", tmp_path / "review.xlsx")).returncode == 0
    assert job_path.read_bytes() == expected


@pytest.mark.parametrize("name", BILINGUAL)
def test_other_formats_come_back_as_themselves(client, name):
    content = BILINGUAL[name]
    languages = {"source_lang": "en", "target_lang": "pl" if name == "a.ts" else "de"}
    job = Job.uploaded(
        client, (name, content if isinstance(content, bytes) else content.encode()), **languages
    )
    job.change(1, translation=job.segment(1)["text"] + " neu")
    again = Job.uploaded(client, (name, job.get("corrected").content), **languages)
    assert again.column("text") == job.column("text")


def test_only_changed_files_come_back_with_their_folders_and_packing(client):
    files = {"app/de/a.po.gz": gzip.compress(catalogue(ROWS)), "app/fr/a.po": catalogue(ROWS, "fr")}
    job = Job.uploaded(client, *files.items())
    job.change(2, translation=CORRECTED)
    ((name, content),) = unzipped(job.get("corrected").content).items()
    assert (name, CORRECTED.encode() in gzip.decompress(content)) == ("app/de/a.po.gz", True)


def test_a_correction_that_its_file_cannot_take_is_named_before_the_download(client):
    job = Job.uploaded(client, ("a.po", catalogue([("Hello %s", "Hallo %s"), ROWS[1]])))
    job.change(1, translation="Hallo")
    job.change(2, translation=CORRECTED)
    (refusal,) = job.get("finish").json()["refusals"]
    assert (refusal["segment"], "variable would break" in refusal["reason"]) == (1, True)
    assert job.get("corrected").content == catalogue([("Hello %s", "Hallo %s"), (ROWS[1][0], CORRECTED)])


def test_the_annotated_file_has_the_corrections_and_only_open_alarms(job):
    job.change(2, translation=CORRECTED)
    job.change(3, approved=True)
    text = job.get("annotated").text
    assert (CORRECTED in text, text.count("# qelens:"), "Pumpe" in text) == (True, 1, True)


def test_the_baseline_lets_a_gate_pass_just_what_was_overruled(
    start, job, job_path, graph_path, qelens, tmp_path
):
    def failing(baseline):
        options = "--graph", graph_path, "--fast", "--baseline", baseline, "-o", "-"
        rows = map(json.loads, qelens("score", job_path, *options).stdout.splitlines())
        return [row["id"] for row in rows if row["verdict"] == "review"]

    job.change(2, dismiss={"kind": "misaligned", "source": "valve", "translation": "Klappe"})
    job.change(3, approved=True)
    baseline = saved(job, "baseline", tmp_path / "baseline.jsonl")
    assert failing(baseline) == [4]
    assert json.loads(baseline.read_text(encoding="utf-8").splitlines()[0])["files"] == ["Gerät.po"]

    client = start(Scorer(graph=graph_path, fast=True), baseline=Baseline(baseline))
    later = Job.uploaded(client, (job_path.name, job_path.read_bytes()))
    assert later.listed(show="todo") == [4]
    later.change(4, approved=True)
    assert failing(saved(later, "baseline", tmp_path / "both.jsonl")) == []


def test_evaluate_calibrate_train_and_graph_build_read_the_labels_as_they_are(
    client, qelens, tmp_path, monkeypatch
):
    monkeypatch.setattr(agreement, "RESAMPLES", 50)
    rows = [row | {"translation": row["translation"].replace("chien", "cabot")} for row in make_rows(120)]
    job = Job.uploaded(client, table([(row["source"], row["translation"]) for row in rows], ("en", "fr")))
    changes = [
        {"segment": at, "version": 0, "translation": row["postedit"]} for at, row in enumerate(rows, 1)
    ]
    assert job.write(*(change | {"approved": True} for change in changes[:-1])).is_success
    labels = saved(job, "labels", tmp_path / "labels.jsonl")
    exported = list(map(json.loads, labels.read_text(encoding="utf-8").splitlines()))
    assert [(row["translation"], row["postedit"]) for row in exported] == [
        (row["translation"], row["postedit"]) for row in rows[:-1]
    ]
    for command in ["evaluate", "--fast"], ["calibrate", "--fast"], ["train", "features", "-o", "model"]:
        result = qelens(*command, labels, "--label", "postedit")
        assert result.returncode == 0, result.stderr
    assert qelens("graph", "build", labels, "-o", "new.db", "--fast", "--jobs", "1").returncode == 0
    with open_terms("new.db") as terms:
        assert [term.target for term in terms.lookup("dog")] == ["chien"]


def test_each_pair_has_its_own_labels_and_sample(client):
    job = Job.uploaded(client, ("de.po", catalogue(ROWS[:1])), ("fr.po", catalogue([("Yes", "Oui")], "fr")))
    job.write(*({"segment": number, "version": 0, "approved": True} for number in (1, 2)))
    files = unzipped(job.get("labels").content)
    assert {name: json.loads(row)["sampled"] for name, row in files.items()} == {
        "labels.en_de.jsonl": True,
        "labels.en_fr.jsonl": True,
    }
    lessons = job.get("lessons", language="en>fr").json()
    assert (lessons["passed"], lessons["sample"], lessons["at_most"]) == (1, {"read": 1, "changed": 0}, 0)
    assert job.get().json()["title"] == "de.po and 1 more"


def test_agreement_counts_each_way_of_answering_an_alarm(client):
    wrong = [(f"Wait {number} seconds.", "Warten Sie 99 Sekunden.") for number in range(11, 15)]
    job = Job.uploaded(client, table([*wrong, ROWS[1], ROWS[3]]))
    job.change(1, translation="Warten Sie 11 Sekunden.")
    job.change(2, dismiss={"kind": "number", "source": "12", "translation": "99"})
    job.change(3, approved=True)
    client.post("/api/terms", json={"source": "valve", "target": "Klappe", "status": "admitted"})
    assert job.scored().get("lessons").json()["alarms"] == {
        "number": {"agreed": 1, "overruled": 2, "open": 1},
        "misaligned": {"agreed": 0, "overruled": 1, "open": 1},
    }


def test_only_an_unbroken_run_of_the_random_order_is_a_sample(client):
    job = Job.uploaded(client, table([(f"Step {number}", f"Schritt {number}") for number in range(100)]))
    drawn = job.listed(show="sample")
    assert sorted(drawn) == list(range(1, 101)) != drawn
    job.write(*({"segment": number, "version": 0, "approved": True} for number in drawn[:59]))
    job.change(drawn[70], translation="Anders")
    lessons = job.get("lessons").json()
    assert (lessons["checked"], lessons["sample"]) == ({"read": 60, "changed": 1}, {"read": 59, "changed": 0})
    assert lessons["at_most"] == pytest.approx(1 - 0.05 ** (1 / 59))
    assert job.listed(show="sample") == drawn
    assert sum(json.loads(line)["sampled"] for line in job.get("labels").text.splitlines()) == 59
