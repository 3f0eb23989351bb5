import gzip
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from qelens.errors import UsageError
from qelens.files.annotate import Annotator
from qelens.files.jobs import open_job
from qelens.files.output import Deliveries
from qelens.records import Finding
from qelens.scoring.assessment import Assessment
from qelens.scoring.judge import judge
from qelens.settings import Settings
from tests.files.samples import MEMOQ, PO, SDLXLIFF, XLIFF_1, XLIFF_2, texts

COMMENT = "number (major): <b> & 万 changed"
FINDINGS = [
    Finding(kind="number", severity="major", message="<b> & 万\n\x01changed"),
    Finding(kind="out_of_kg", severity="info", message="no alarm"),
]
ADDED = re.compile(
    r'<note [^>]*"qelens".*?</note>|<mq:comments>.*?</mq:comments>|<doc-info.*?</doc-info>|# qelens:[^\n]*\n'
)


def annotate(path, directory, ids=None, alarms=FINDINGS):
    job = open_job(path)
    annotator = Annotator(job, directory)
    for segment in job:
        findings = alarms if ids is None or segment.id in ids else []
        annotator.add(judge(segment, Assessment(1, segment.key, "", findings=findings), Settings()))
    counts = job.passed_over
    annotator.write(deliveries := Deliveries())
    deliveries.raise_failures()
    assert job.passed_over == counts
    return deliveries.written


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
    root = etree.parse(annotate(once, tmp_path / "twice", ["1", "5"])[0]).getroot()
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


SAMPLES = [XLIFF_1, XLIFF_2, SDLXLIFF, MEMOQ, PO]


@pytest.mark.parametrize("content", SAMPLES, ids=len)
def test_comments_go_with_their_alarms(write, tmp_path, content):
    path = write("job", content.replace('mid="5" />', 'mid="5"></mrk>'))
    (commented,) = annotate(path, tmp_path / "once")
    (cleared,) = annotate(commented, tmp_path / "twice", ids=[])
    assert cleared.read_bytes() == path.read_bytes() != commented.read_bytes()


@given(st.sampled_from(SAMPLES), st.data())
def test_old_comments_make_no_difference_to_the_new_ones(tmp_path_factory, content, data):
    folder = tmp_path_factory.mktemp("rounds")
    original = path = folder / "job"
    path.write_text(content.replace('mid="5" />', 'mid="5"></mrk>'), encoding="utf-8")
    every_id = [segment.id for segment in open_job(path)]
    for number in range(3):
        ids = data.draw(st.sets(st.sampled_from(every_id)))
        messages = data.draw(st.sets(st.sampled_from(["first", "second"]), min_size=1))
        alarms = [Finding(kind="number", severity="major", message=message) for message in sorted(messages)]
        (path,) = annotate(path, folder / str(number), ids, alarms)
        found = re.findall(r"number \(major\): (\w+)", path.read_text(encoding="utf-8"))
        assert sorted(found) == sorted([*messages] * len(ids))
        assert texts(open_job(path)) == texts(open_job(original))
    assert annotate(path, folder / "cleared", [])[0].read_bytes() == original.read_bytes()


@pytest.mark.parametrize(
    ("content", "after", "remark"),
    [
        (XLIFF_1, "</note>", '<note from="reviewer">qelens is wrong</note>'),
        (XLIFF_2, "</note>", "<note>qelens is wrong</note>"),
        (SDLXLIFF, "</Comment>", '<Comment user="reviewer">qelens is wrong</Comment>'),
        (MEMOQ, "</mq:comment>", '<mq:comment creatoruser="reviewer">qelens is wrong</mq:comment>'),
        (PO, "changed\n", "# qelens: is wrong\n"),
    ],
    ids=["1.2", "2.0", "trados", "memoq", "po"],
)
def test_what_a_person_wrote_stays(write, tmp_path, content, after, remark):
    (copy,) = annotate(write("job", content), tmp_path / "once")
    answered = write("answered", copy.read_text(encoding="utf-8").replace(after, after + remark, 1))
    text = annotate(answered, tmp_path / "twice", ids=[])[0].read_text(encoding="utf-8")
    assert remark in text and "万 changed" not in text
    assert text.count("x-sdl-comment") == (content == SDLXLIFF)


def test_comments_go_from_a_file_that_has_nothing_left_to_score(write, tmp_path):
    locked = MEMOQ.replace('mq:status="Proofread"', 'mq:locked="locked"')
    (copy,) = annotate(write("a.mqxliff", MEMOQ), tmp_path / "once")
    write(
        "in/a.mqxliff",
        copy.read_text(encoding="utf-8").replace('mq:status="Proofread"', 'mq:locked="locked"'),
    )
    write("in/b.mqxliff", MEMOQ)
    assert annotate(tmp_path / "in", tmp_path / "twice")[0].read_text(encoding="utf-8") == locked


@pytest.mark.parametrize("other", [PO.replace("ru", "fr"), PO.replace("Открыть", "Открой"), "notes", "\0"])
def test_a_copy_never_replaces_another_file(qelens, write, other):
    job, victim = write("de/app.po", PO), write("fr/app.po", other)
    run = qelens("score", job, "--fast", "--annotate", victim.parent)
    assert (run.returncode, run.stdout) == (2, "")
    assert run.stderr.startswith(f"error: {victim}: is another file")
    assert victim.read_bytes() == other.encode()


def test_a_copy_replaces_an_earlier_one_until_somebody_edits_it(write, tmp_path):
    folder = tmp_path / "out"
    annotate(write("a.po", PO), folder)
    (copy,) = annotate(write("a.po", PO.replace("Открыть", "Открой")), folder)
    assert texts(open_job(folder)) == texts(open_job(tmp_path / "a.po"))

    # A folder from 0.1.0 has no record of its copies.
    (folder / ".qelens-copies.json").unlink()
    annotate(tmp_path / "a.po", folder, ids=[])
    assert copy.read_bytes() == (tmp_path / "a.po").read_bytes()

    copy.write_bytes(copy.read_bytes() + b"# checked\n")
    with pytest.raises(UsageError, match="has been edited"):
        annotate(tmp_path / "a.po", folder)
