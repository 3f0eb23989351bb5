import gzip
import re

import pytest
from lxml import etree

from qelens.errors import UsageError
from qelens.files.annotate import Annotator
from qelens.files.jobs import open_job
from qelens.records import Estimate, Finding
from tests.files.samples import MEMOQ, PO, SDLXLIFF, XLIFF_1, XLIFF_2, texts

COMMENT = "number (major): <b> & 万 changed"
FINDINGS = [
    Finding(kind="number", severity="major", message="<b> & 万\n\x01changed"),
    Finding(kind="out_of_kg", severity="info", message="no alarm"),
]
ADDED = re.compile(
    r'<note [^>]*"qelens".*?</note>|<mq:comments>.*?</mq:comments>|<doc-info.*?</doc-info>|# qelens:[^\n]*\n'
)


def annotate(path, directory, ids=None):
    job = open_job(path)
    annotator = Annotator(job, directory)
    for segment in job:
        place = {name: getattr(segment, name) for name in ("source", "translation", "file", "line", "id")}
        findings = FINDINGS if ids is None or segment.id in ids else []
        annotator.add(
            Estimate(**place, term_score=None, quality=0, effort=None, verdict="review", findings=findings)
        )
    counts = job.passed_over
    copies = annotator.write()
    assert job.passed_over == counts
    return copies


def named(element):
    return [etree.QName(child).localname for child in element]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "content"), [("a.xlf", XLIFF_1), ("a.mqxliff", MEMOQ), ("a.po", PO)], ids=len
)
def test_nothing_but_the_comments_changes(write, tmp_path, name, content, encoding):
    path = write(name, content.replace("encoding='UTF-8'", "").replace("\n", "\r\n"), encoding)
    (copy,) = annotate(path, tmp_path / "out")
    text = copy.read_bytes().decode(encoding)
    assert text.count("万 changed") == len(texts(open_job(path)))
    assert "no alarm" not in text
    assert ADDED.sub("", text).encode(encoding) == path.read_bytes()


@pytest.mark.parametrize("content", [XLIFF_1, XLIFF_2, SDLXLIFF, MEMOQ, PO], ids=len)
def test_a_copy_reads_the_same_and_is_not_commented_twice(write, tmp_path, content):
    path = write("job", content)
    (copy,) = annotate(path, tmp_path / "once")
    (again,) = annotate(copy, tmp_path / "twice")
    assert texts(open_job(copy)) == texts(open_job(path))
    assert again.read_bytes() == copy.read_bytes() != path.read_bytes()


def test_a_version_1_note_follows_its_target_in_any_encoding(write, tmp_path):
    path = write("a.xlf", XLIFF_1.replace("UTF-8", "ISO-8859-1"), "latin-1")
    unit = etree.parse(annotate(path, tmp_path / "out", ["1"])[0]).find(".//{*}trans-unit")
    assert named(unit) == ["source", "target", "note", "alt-trans"]
    assert unit[2].text == COMMENT


def test_version_2_notes_go_where_the_schema_puts_them(write, tmp_path):
    _, new, old = etree.parse(annotate(write("a.xlf", XLIFF_2), tmp_path / "out")[0]).iter("{*}unit")
    assert named(new)[:3] == ["matches", "notes", "segment"]
    assert [note.text for note in new[1]] == [f"[u/a] {COMMENT}", f"[u/3] {COMMENT}"]
    assert [note.text for note in old[0]] == ["Be brief.", COMMENT]


def test_trados_comments_are_defined_once_at_the_top(write, tmp_path):
    (once,) = annotate(write("a.sdlxliff", SDLXLIFF), tmp_path / "once", ["5"])
    root = etree.parse(annotate(once, tmp_path / "twice", ["1"])[0]).getroot()
    sdl = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
    defined = {d.get("id"): d[0][0].text for d in root.iterfind(f"{sdl}doc-info/{sdl}cmt-defs/{sdl}cmt-def")}
    marks = root.xpath("//*[@mtype='x-sdl-comment']")
    assert (named(root), named(root[0])) == (["doc-info", "file"], ["cmt-defs"])
    assert {mark.getparent().get("mid"): defined[mark.get(f"{sdl}cid")] for mark in marks} == dict.fromkeys(
        "15", COMMENT
    )


def test_a_po_comment_heads_its_entry(write, tmp_path):
    text = annotate(write("a.po", PO), tmp_path / "out", [1, "2[1]"])[0].read_text(encoding="utf-8")
    assert f"\n\n# qelens: {COMMENT}\n#: main.c:1\n" in text
    assert f'\n\n# qelens: msgstr[1]: {COMMENT}\nmsgid "One file"' in text


def test_copies_keep_their_subfolders_and_compression(write, tmp_path):
    write("in/a/x.po", PO)
    write("in/b/x.po.gz", gzip.compress(PO.encode()))
    plain, packed = annotate(tmp_path / "in", tmp_path / "out", ids=[])
    assert (plain, packed) == (tmp_path / "out/a/x.po", tmp_path / "out/b/x.po.gz")
    assert gzip.decompress(packed.read_bytes()) == plain.read_bytes() == PO.encode()


def test_refusals_come_before_any_work(job, tmp_path):
    with pytest.raises(UsageError, match="would replace it"):
        Annotator(job("a.po", PO), tmp_path)
    with pytest.raises(UsageError, match="the job has none"):
        Annotator(job("a.csv", "en,de\na,b\n"), tmp_path / "out")
