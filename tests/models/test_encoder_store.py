from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import pytest

from qelens.errors import ModelError
from qelens.models import encoder_store
from qelens.models.encoder import Encoder
from qelens.models.encoder_store import install_encoder, load_encoder
from tests.tiny_encoder import write_original


@pytest.fixture
def requests(tmp_path, monkeypatch):
    """A machine with no encoder yet, whose hub serves the tiny one. Lists what was asked of the hub."""
    original = write_original(tmp_path / "original")
    asked = []

    def download(repository, name, revision, tqdm_class):
        asked.append((name, revision))
        tqdm_class(total=9_000_000, initial=2_000_000).update(3_000_000)
        return original / name

    monkeypatch.delenv("QELENS_ENCODER", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(encoder_store, "LAYERS", 2)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return asked


def test_runs_at_the_same_time_fetch_the_pinned_revision_once(requests):
    with ThreadPoolExecutor(3) as pool:
        (folder,) = set(pool.map(lambda _: install_encoder(), range(3)))
    assert len(requests) == len(set(requests))
    assert {revision for _, revision in requests} == {encoder_store.ORIGINAL.revision}
    assert Encoder(folder).config.layers == 2


def test_the_download_reports_megabytes_and_counts_what_it_resumed(requests):
    reports = []
    install_encoder(progress=lambda stage, *counts: reports.append(counts) if "Download" in stage else None)
    assert reports[0] == (5, 9)


def test_an_interrupted_conversion_leaves_nothing_that_is_taken_for_an_encoder(requests, tmp_path):
    def interrupt(stage, done, total):
        if stage.startswith("Converting"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        install_encoder(progress=interrupt)
    assert not list((tmp_path / "cache").rglob("model.json"))
    killed_run = tmp_path / "cache" / "qelens" / ".0123abcd.labse-836121a-2"
    killed_run.mkdir()
    assert len(load_encoder().encode(["a dog"])[0].ids) == 2
    assert not killed_run.exists()


def test_a_failed_download_says_why_and_mentions_fast(requests, monkeypatch, qelens, tmp_path):
    def refuse(*_, **__):
        raise ConnectionError("the proxy refused the connection")

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    job = tmp_path / "job.csv"
    job.write_text("en,de\nThe dog,Der Hund\n", encoding="utf-8")
    run = qelens("score", job)
    assert (run.returncode, run.stdout) == (2, "")
    assert "the proxy refused" in run.stderr and "--fast" in run.stderr


def test_a_folder_serves_a_machine_with_no_network(requests, monkeypatch, qelens, tmp_path):
    assert qelens("download", "--from", tmp_path / "original", "-o", tmp_path / "copy").returncode == 0
    monkeypatch.setenv("QELENS_ENCODER", str(tmp_path / "copy"))
    assert load_encoder().directory == tmp_path / "copy"
    assert requests == []


def test_a_mistyped_folder_is_not_turned_into_a_download(requests, monkeypatch, tmp_path):
    monkeypatch.setenv("QELENS_ENCODER", str(tmp_path / "nowhere"))
    with pytest.raises(ModelError, match="holds no encoder"):
        load_encoder()
    assert requests == []


@pytest.mark.parametrize("folder", ["original", "other-model"])
def test_a_folder_that_holds_something_else_is_left_alone(requests, qelens, tmp_path, folder):
    (tmp_path / "other-model").mkdir()
    (tmp_path / "other-model" / "model.json").write_text(
        '{"format_version": 1, "kind": "features", "config": {}}'
    )
    assert qelens("download", "-o", tmp_path / folder).returncode == 2
    assert requests == []


def test_a_cut_off_checkpoint_is_refused(requests, qelens, tmp_path):
    weights = tmp_path / "original" / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:5000])
    run = qelens("download", "--from", tmp_path / "original")
    assert run.returncode == 2 and "not a whole copy" in run.stderr
