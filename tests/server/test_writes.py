"""Corrections, approvals and dismissals: each stored once, refused if stale, and undone exactly."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx
import pytest

from qelens import open_terms
from tests.server.reviewing import ROWS, Job, segments_in, serving, table

CORRECT = {"segment": 2, "version": 0, "translation": "Öffnen Sie das Ventil."}
TWO_FAULTS = ("Open the valve for 15 seconds.", "Öffnen Sie die Klappe für 50 Sekunden.")
NUMBER = {"kind": "number", "source": "15", "translation": "50"}


def test_a_write_that_is_sent_again_is_stored_once(job):
    assert [segments_in(job.write(CORRECT, name="a").json())[2]["version"] for _ in "12"] == [1, 1]
    assert job.write(CORRECT | {"translation": "Anders."}, name="a").status_code == 422
    assert [job.undo("a").status_code for _ in "12"] == [200, 200]
    assert job.write(CORRECT, name="a").is_success
    assert (job.segment(2)["text"], job.segment(2)["version"]) == (ROWS[1][1], 2)
    assert [edit["undone"] for edit in job.get("segments/2").json()["history"]] == [True]


def test_a_stale_write_is_refused_whole_with_the_newer_state(job):
    job.write(CORRECT)
    refusal = job.write({"segment": 1, "version": 0, "approved": True}, CORRECT | {"translation": "Auf."})
    assert refusal.status_code == 409
    assert segments_in(refusal.json())[2]["text"] == CORRECT["translation"]
    assert job.column("version") == [0, 1, 0, 0, 0]


def test_an_undo_never_takes_back_a_later_write(job):
    job.change(2, "first", translation="Eins.")
    job.change(2, "second", translation="Zwei.")
    assert (job.undo("first").status_code, job.undo("none").status_code) == (409, 404)
    assert job.segment(2)["text"] == "Zwei."
    assert [segments_in(job.undo(name).json())[2]["text"] for name in ("second", "first")] == [
        "Eins.",
        ROWS[1][1],
    ]


def test_a_correction_is_done_only_once_no_alarm_is_left(client):
    job = Job.uploaded(client, table([TWO_FAULTS]))
    half = job.change(1, translation="Öffnen Sie die Klappe für 15 Sekunden.")
    assert (half["standing"], half["alarms"]) == ("todo", ["misaligned"])
    assert job.change(1, translation="Öffnen Sie das Ventil für 15 Sekunden.")["approved"]


def test_a_dismissal_is_of_one_alarm_in_one_segment_and_outlives_an_edit(client):
    job = Job.uploaded(client, table([TWO_FAULTS] * 2))
    assert job.change(1, dismiss=NUMBER)["alarms"] == ["misaligned"]
    assert job.change(1, translation="Öffnen Sie das Ventil für 50 Sekunden.")["alarms"] == []
    assert job.column("alarms") == [[], ["number", "misaligned"]]
    assert job.change(1, restore=NUMBER)["alarms"] == ["number"]


def test_a_draft_is_checked_and_not_stored(client, job):
    draft = client.post(f"{job.path}/segments/2/draft", json={"translation": CORRECT["translation"]})
    assert segments_in(draft.json())[2]["alarms"] == []
    assert (job.segment(2)["alarms"], job.get().json()["version"]) == (["misaligned"], 0)


def test_a_correction_is_shown_word_by_word(client):
    job = Job.uploaded(
        client, table([("Wait {days} days, or 8 hours.", "Warte {day} Tage, oder 9 Stunden.")])
    )
    job.change(1, translation="Warte {days} Tage, oder 8 Stunden.")
    pieces = [(piece["change"], *piece["text"]) for piece in job.get("segments/1").json()["difference"]]
    changed = [("removed", "{day}"), ("added", "{days}"), ("removed", "9"), ("added", "8")]
    assert [piece for piece in pieces if piece[0] != "kept"] == changed


def test_a_correction_is_offered_to_identical_segments_of_the_same_sense(client):
    entry = 'msgid "Open the valve."\nmsgstr "Öffnen Sie die Klappe."\n\n'
    header = 'msgid ""\nmsgstr "Language: de\\nContent-Type: text/plain; charset=UTF-8\\n"\n\n'
    files = [(f"{name}.po", (header + entry).encode()) for name in "abc"]
    job = Job.uploaded(client, *files, ("d.po", f'{header}msgctxt "heart"\n{entry}'.encode()))
    job.change(3, approved=True)
    job.change(1, translation=CORRECT["translation"])
    assert job.get("segments/1").json()["alike"] == [{"segment": 2, "version": 0}]


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ([CORRECT | {"translation": " "}], 422),
        ([CORRECT] * 2, 422),
        ([CORRECT | {"segment": 9}], 404),
        ([], 422),
    ],
)
def test_a_write_that_makes_no_sense_changes_nothing(job, changes, status):
    assert (job.write(*changes).status_code, job.get().json()["version"]) == (status, 0)


@pytest.mark.parametrize("seed", range(3))
def test_undoing_any_sequence_passes_back_through_each_state(client, seed):
    chance, job = random.Random(seed), Job.uploaded(client, table([TWO_FAULTS, ROWS[0]]))
    choices = [{"dismiss": NUMBER}, {"restore": NUMBER}, {"approved": True}, {"approved": False}]
    choices += [{"translation": text} for text in (TWO_FAULTS[1], ROWS[0][1], "Ventil 15")]

    def state():
        return [job.column(name) for name in ("text", "alarms", "standing", "dismissed")], job.listed(
            show="todo"
        )

    states = []
    for step in range(8):
        states.append(state())
        job.change(chance.randint(1, 2), f"w{step}", **chance.choice(choices))
    for step in reversed(range(8)):
        assert job.undo(f"w{step}").is_success
        assert state() == states[step]


def test_eight_clients_and_a_kill_lose_nothing_and_repeat_nothing(graph_path, job_path):
    """Each write adds a word of its own to a segment, so the text says what was applied, and how often."""
    confirmed, in_doubt, enough = [], [], threading.Event()

    def review(number, address, name):
        chance = random.Random(number)
        with httpx.Client(base_url=address, trust_env=False, timeout=60, verify=False) as client:
            try:
                for turn in count():
                    word, segment, request = f"w{number}x{turn}", chance.randint(1, 5), None
                    if turn % 3:
                        seen = Job(client, name).segment(segment)
                        change = {"segment": segment, "version": seen["version"]}
                        body = {"changes": [change | {"translation": f"{seen['text']} {word}"}]}
                        request = "PUT", f"/api/jobs/{name}/writes/{word}", body
                    else:
                        body = {"source": word, "target": "Wort", "decision": 10**11 + 1000 * number + turn}
                        request = "POST", "/api/terms", body
                    response = client.request(*request[:2], json=request[2])
                    assert response.status_code in (200, 409), response.text
                    confirmed.extend([(word, request)] * response.is_success)
                    if len(confirmed) >= 60:
                        enough.set()
            except httpx.TransportError:
                in_doubt.extend([(word, request)] * bool(request))
            finally:
                enough.set()

    with ThreadPoolExecutor(8) as threads, serving(job_path, "--graph", graph_path) as (_, client, job):
        clients = [threads.submit(review, number, client.base_url, job.name) for number in range(8)]
        assert enough.wait(60)
    for each in clients:
        each.result()

    def applied():
        with open_terms(graph_path) as terms:
            decided = [decision.source for decision in terms.history(1000) if decision.source]
        return sorted(
            decided + [word for text in again.column("text") for word in text.split(".")[1].split()]
        )

    with serving(job_path, "--graph", graph_path) as (_, client, again):
        survived = applied()
        assert (again.name, len(confirmed) >= 60, len(set(survived))) == (job.name, True, len(survived))
        assert {word for word, _ in confirmed} <= set(survived) <= {word for word, _ in confirmed + in_doubt}
        # Everything is sent again, as by clients that never heard an answer.
        answers = {
            word: client.request(*request[:2], json=request[2]) for word, request in confirmed + in_doubt
        }
        assert applied() == sorted(word for word, answer in answers.items() if answer.is_success)
        assert again.get().json()["version"] == sum(again.column("version"))
