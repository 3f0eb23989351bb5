import subprocess
import sys

import pytest
from hypothesis import settings

from tests.tiny_encoder import build_tiny_encoder
from tests.tiny_reader import build_tiny_reader

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """With the tiny second reader inside it."""
    encoder = build_tiny_encoder(tmp_path_factory.mktemp("tiny-encoder"))
    build_tiny_reader(encoder)
    return encoder


@pytest.fixture(autouse=True)
def _offline(request, monkeypatch, tiny_encoder):
    """No test downloads anything unless it is marked to."""
    if not request.node.get_closest_marker("pretrained"):
        monkeypatch.setenv("QELENS_ENCODER", str(tiny_encoder))


@pytest.fixture(autouse=True)
def _in_own_folder(monkeypatch, tmp_path):
    """A relative path must not write to the checkout, or find what another test left."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def qelens(monkeypatch, capsys):
    """Run the command in this process, through its real entry point."""
    from qelens.cli.app import main

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["qelens", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return subprocess.CompletedProcess(arguments, stopped.value.code or 0, *capsys.readouterr())

    return run
