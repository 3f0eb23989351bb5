import errno
import os
import stat
from pathlib import Path

import pytest

from qelens.errors import InputError
from qelens.files.output import check_writable, replacing

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX links and modes")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@posix
@pytest.mark.parametrize("old", [0o600, 0o640, 0o666])
def test_a_file_keeps_its_mode_from_the_first_byte(tmp_path, old):
    path = tmp_path / "out"
    path.touch()
    path.chmod(old)
    with replacing(path) as scratch:
        assert mode(scratch) == old
        scratch.write_text("new")
    assert (mode(path), path.read_text()) == (old, "new")


@posix
@pytest.mark.parametrize("exists", [True, False])
def test_a_link_stays_and_its_target_is_written(tmp_path, exists):
    (tmp_path / "elsewhere").mkdir()
    link, target = tmp_path / "link", tmp_path / "elsewhere/target"
    link.symlink_to("elsewhere/target")
    if exists:
        target.write_text("old")
    with replacing(link) as scratch:
        scratch.write_text("new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        with replacing(pipe) as scratch:
            scratch.write_text("new")
        assert (pipe.is_fifo(), reader.read()) == (True, "new")


@posix
@pytest.mark.parametrize("name", ["file/out", "loop", "x" * 250])
def test_a_path_that_cannot_work_is_named_beforehand(tmp_path, name):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(InputError, match=f"{name}: cannot be"):
        check_writable(tmp_path / name)


def test_checking_changes_nothing(tmp_path):
    check_writable(tmp_path / "new/folder/out")
    assert list(tmp_path.iterdir()) == []


def test_the_work_is_kept_if_the_old_file_is_opened_meanwhile(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    path = tmp_path / "out.xlsx"
    path.write_text("old")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(InputError, match="cannot be replaced") as error, replacing(path) as scratch:
        scratch.write_text("new")
    (kept,) = set(tmp_path.iterdir()) - {path}
    assert (path.read_text(), kept.read_text(), kept.suffix) == ("old", "new", ".xlsx")
    assert str(kept) in str(error.value)
