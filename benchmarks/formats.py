"""Read every public sample file, and compare units and text with translate-toolkit's reader.

Also annotates every XLIFF and PO sample with an alarm on each segment, and checks that the copy is the
original with text inserted, and reads the same.
"""

import re
import tempfile
from collections import Counter
from pathlib import Path

from translate.storage import po, tbx, tmx, xliff, xliff2

from benchmarks.common import data_path
from qelens.errors import InputError
from qelens.files.annotate import Annotator
from qelens.files.glossaries import read_glossary
from qelens.files.jobs import ReadOptions, open_job
from qelens.files.output import Deliveries
from qelens.files.reading import InputFile
from qelens.records import Finding
from qelens.scoring.assessment import Assessment
from qelens.scoring.judge import judge
from qelens.settings import Settings

XLIFF_1 = dict.fromkeys(["xliff12", "sdlxliff", "mqxliff"], xliff.xlifffile)
PEERS = {"tmx": tmx.tmxfile, "po": po.pofile, "xliff2": xliff2.Xliff2File, "tbx2008": tbx.tbxfile, **XLIFF_1}
ADDED = re.compile(
    r"# qelens: .*\n|<(\w+:)?note [^>]*qelens.*?note>|<(mq:comments|doc-info|cmt-defs)[ >].*?</\2>"
    r'|<mrk mtype="x-sdl-comment"[^>]*>|</mrk>|</?notes>|/(?=>)'
)


def our_pairs(path, options):
    if path.parent.name.startswith(("tbx", "glossary")):
        glossary = read_glossary(path, options)
        return [(term.source, term.target) for term in glossary.terms], glossary
    job = open_job(path, options)
    return [(segment.source, segment.translation) for segment in job], job


def read_any_pair(path):
    """A multilingual file is read in its first two languages, as the peer reads it."""
    try:
        return our_pairs(path, ReadOptions())
    except InputError as error:
        if not (offered := re.search(r"has the languages ([\w-]+), ([\w-]+)", str(error))):
            raise
        return our_pairs(path, ReadOptions(source_lang=offered[1], target_lang=offered[2]))


def peer_pairs(path):
    with InputFile(path).open() as stream:
        units = PEERS[path.parent.name].parsestring(stream.read()).units
    pairs = []
    for unit in units:
        if not unit.isheader() and not unit.isobsolete():
            sources, targets = (getattr(text, "strings", [text]) for text in (unit.source, unit.target))
            pairs += [(sources[min(n, len(sources) - 1)], text) for n, text in enumerate(targets) if text]
    return pairs


def comparable(pairs):
    """Without our codes and without space: the peer drops the one and folds the other."""
    return Counter(tuple(re.sub(r"</?[gx]\d+/?>|\s", "", str(text or "")) for text in pair) for pair in pairs)


def difference(path, pairs):
    if path.parent.name not in PEERS:
        return "no peer"
    try:
        theirs = comparable(peer_pairs(path))
    except Exception as error:
        return f"the peer fails: {str(error)[:60]}"
    only_ours, only_theirs = comparable(pairs) - theirs, theirs - comparable(pairs)
    if not only_ours and not only_theirs:
        return "same"
    ours, peer = (f"{only.total()} {str(next(iter(only), ''))[:110]}" for only in (only_ours, only_theirs))
    return f"differs: only ours {ours}; only theirs {peer}"


def copy_is_faithful(path, pairs):
    job = open_job(path)
    alarm = Finding(kind="number", severity="major", message="<&> 万")
    with tempfile.TemporaryDirectory() as folder:
        annotator = Annotator(job, Path(folder))
        for segment in job:
            annotator.add(judge(segment, Assessment(1, segment.key, "", findings=[alarm]), Settings()))
        annotator.write(deliveries := Deliveries())
        (copy,) = deliveries.written
        before, after = (file.read_bytes().replace(b"\0", b"").decode("latin-1") for file in (path, copy))
        commented = after.count("number (major)") == len(pairs)
        return (
            commented
            and ADDED.sub("", before) == ADDED.sub("", after)
            and our_pairs(copy, ReadOptions())[0] == pairs
        )


def main():
    outcomes = Counter()
    for path in sorted(data_path("../formats").glob("*/*")):
        name = f"{path.parent.name}/{path.name}"
        try:
            pairs, read = read_any_pair(path)
        except InputError as error:
            outcomes["refused"] += 1
            print(f"{name}: refused{str(error).removeprefix(str(path))}")
            continue
        verdict = difference(path, pairs)
        outcomes[verdict.partition(":")[0]] += 1
        if verdict not in ("same", "no peer"):
            print(f"{name}: {len(pairs)} read, passed over {dict(read.passed_over)}; {verdict}")
        if path.parent.name in ("po", "xliff2", *XLIFF_1):
            outcomes["faithful copies" if copy_is_faithful(path, pairs) else f"UNFAITHFUL {name}"] += 1
    print(dict(outcomes))


if __name__ == "__main__":
    main()
