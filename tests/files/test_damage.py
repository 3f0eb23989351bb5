"""A damaged file is read or refused. It never ends in a traceback."""

import gzip
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens.errors import InputError
from qelens.files.glossaries import read_glossary
from qelens.files.jobs import open_job, open_parallel
from tests.files import resource_samples, samples
from tests.files.test_tables import table, workbook
from tests.files.test_writing import FILES

BOOK = workbook(Terms=[["en", "de"], ["a", "b"], [1, True]])
JOBS = {
    "a.tmx": samples.TMX,
    "a.xlf": samples.XLIFF_1,
    "a.xliff": samples.XLIFF_2,
    "a.sdlxliff": samples.SDLXLIFF,
    "a.mqxliff": samples.MEMOQ,
    "a.po": samples.PO,
    "a.csv": table(),
    "a.tsv": table(delimiter="\t").encode("utf-16"),
    "a.jsonl": '{"source": "a", "translation": "ü", "target_lang": "de", "id": 1}\n' * 2,
    "a.tmx.gz": gzip.compress(samples.TMX.encode(), mtime=0),
    "a.xlsx": BOOK,
    "a.parquet": FILES["a.parquet"],
    **resource_samples.BILINGUAL,
}
GLOSSARIES = {
    "g.tbx": samples.TBX_DCT,
    "g.xml": samples.MULTITERM,
    "g.csv": "source,target,status,origin,rank\na,b,admitted,mined,1\n",
}
RESOURCES = {
    "de.json": '{"a": {"b": "c\\n", "d": ["e", 1]}}',
    "de.xml": '<resources><string name="a">\\u0041 <b>c</b></string></resources>',
    "de.txt": "eins\nzwei ü\n",
    **resource_samples.MONOLINGUAL,
}
SAMPLES = {
    name: content if isinstance(content, bytes) else content.encode()
    for name, content in (JOBS | GLOSSARIES | RESOURCES).items()
}
DEBRIS = st.sampled_from(
    [b"", b'"', b"<", b"&x;", b"\0", b"\n", b"\r", b"\\", b"\\u", b"\xff", b"-", b"9" * 30]
)
EDITS = st.lists(
    st.tuples(st.integers(0, 10_000), st.sampled_from([0, 1, 5, 40, 10_000]), DEBRIS | st.binary(max_size=3)),
    min_size=1,
    max_size=3,
)


def damaged(content, edits):
    for position, length, debris in edits:
        start = position % (len(content) + 1)
        content = content[:start] + debris + content[start + length :]
    return content


def read(path):
    if path.name in GLOSSARIES:
        return read_glossary(path).terms
    return list(open_parallel(path, path) if path.name in RESOURCES else open_job(path))


def assert_read_or_refused(path, content):
    path.write_bytes(content)
    try:
        assert read(path)
    except InputError as error:
        assert str(error).startswith(str(path))


@pytest.mark.parametrize("name", SAMPLES)
@given(edits=EDITS)
def test_readers_raise_only_their_own_errors(tmp_path_factory, name, edits):
    assert_read_or_refused(tmp_path_factory.getbasetemp() / name, damaged(SAMPLES[name], edits))


@pytest.mark.parametrize("part", ["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/workbook.xml"])
@given(edits=EDITS)
def test_damage_inside_a_sound_archive(tmp_path_factory, part, edits):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as sound, zipfile.ZipFile(content, "w") as copy:
        for name in sound.namelist():
            copy.writestr(name, damaged(sound.read(name), edits) if name == part else sound.read(name))
    assert_read_or_refused(tmp_path_factory.getbasetemp() / "a.xlsx", content.getvalue())


@pytest.mark.parametrize(
    "name", ["a.tmx", "a.xlf", "a.xliff", "a.sdlxliff", "a.tmx.gz", "a.xlsx", "g.tbx", "de.json"]
)
def test_a_file_cut_short_is_never_a_shorter_result(write, name):
    content = SAMPLES[name]
    for length in range(1, len(content) - 2, len(content) // 20):
        with pytest.raises(InputError):
            read(write(name, content[:length]))
