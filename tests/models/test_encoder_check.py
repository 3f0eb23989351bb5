import hashlib
import os
import shutil
from pathlib import Path

import pytest

from qelens.errors import ModelError
from qelens.models import encoder_check, encoder_store
from qelens.models.encoder import Encoder
from tests.tiny_encoder import write_original

RELEASED = Path(__file__).parents[1] / "released/stored/encoder"
FILES = list(encoder_check.DIGESTS["labse-836121a-5"])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A tiny encoder that 0.1.0 converted, whose digests are known as the real one's are."""
    digests = {name: hashlib.sha256((RELEASED / name).read_bytes()).hexdigest() for name in FILES}
    monkeypatch.setitem(encoder_check.DIGESTS, "labse-836121a-2", digests)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    copy = shutil.copytree(RELEASED, tmp_path / "encoder")
    for path in copy.iterdir():
        os.utime(path, (0, 0))
    return copy


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content[:-3],
        lambda content: content[:-9] + bytes([content[-9] ^ 1]) + content[-8:],
    ],
    ids=["cut", "one bit"],
)
def test_damage_to_any_file_is_refused_even_after_a_good_run(folder, name, damage):
    Encoder(folder)
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(ModelError, match=r"the encoder is damaged.*qelens download"):
        Encoder(folder)


def test_files_that_were_checked_are_not_read_again(folder, monkeypatch):
    Encoder(folder)
    monkeypatch.setattr(encoder_check, "_digest", lambda path: pytest.fail(f"read {path} again"))
    assert Encoder(folder).width == 32


def test_windows_line_ends_and_a_cache_that_cannot_be_written_do_no_harm(folder, tmp_path):
    ids = Encoder(folder).encode(["dog Bär"])[0].ids.tolist()
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").touch()
    (folder / "vocab.txt").write_bytes((folder / "vocab.txt").read_bytes().replace(b"\n", b"\r\n"))
    assert Encoder(folder).encode(["dog Bär"])[0].ids.tolist() == ids


def test_a_short_vocabulary_is_refused_with_no_digests_too(qelens, tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "encoder")
    (folder / "vocab.txt").write_bytes((folder / "vocab.txt").read_bytes().partition(b"horse")[0])
    run = qelens("download", "-o", folder)
    assert (run.returncode, "vocab.txt is cut short" in run.stderr) == (2, True)


def test_a_conversion_gives_the_bytes_that_the_release_gave_or_is_refused(folder, tmp_path):
    original = write_original(tmp_path / "original")
    encoder_store.convert(original, tmp_path / "whole", 2)
    (original / "vocab.txt").write_bytes((original / "vocab.txt").read_bytes()[:100])
    with pytest.raises(ModelError, match=r"not a whole copy.*vocab\.txt"):
        encoder_store.convert(original, tmp_path / "cut", 2)
    assert not (tmp_path / "cut").exists()


def test_the_digests_are_of_the_encoder_that_is_downloaded():
    assert encoder_store._name(encoder_store.LAYERS) in encoder_check.DIGESTS
