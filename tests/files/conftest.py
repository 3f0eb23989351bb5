import pytest

from qelens.files.jobs import ReadOptions, open_job


@pytest.fixture
def write(tmp_path):
    def write_file(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write_file


@pytest.fixture
def job(write):
    def open_written(name, content, **options):
        return open_job(write(name, content), ReadOptions(**options))

    return open_written
