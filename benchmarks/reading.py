"""The cost of reading: speed beside translate-toolkit, growth, memory on a 1 GB TMX, and the limits."""

import gzip
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from itertools import cycle
from pathlib import Path
from xml.sax.saxutils import escape

import pyarrow as pa
from pyarrow import parquet
from translate.storage import factory

from benchmarks.common import data_path, measure
from qelens.files.formats import format_of
from qelens.files.jobs import ReadOptions, open_job, open_parallel
from qelens.files.reading import NOT_XML, InputFile
from qelens.parallel import collect_garbage_seldom

MEMORY = "memory/software.en-de.tsv.gz"
READ = "import sys; from qelens.files.jobs import open_job; sum(1 for _ in open_job(sys.argv[1]))"
CAPPED = "import resource; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)); "
XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en" target-language="de"><body>
"""


def write_tmx(path, pairs, size=0, language="de"):
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="{}"><seg>{}</seg></tuv></tu>\n'
    units = [unit.format(source, language, translation).encode() for source, translation in pairs]
    with path.open("wb") as file:
        file.write(b'<tmx version="1.4"><header srclang="en"/><body>\n')
        for block in cycle([b"".join(units)]):
            file.write(block)
            if file.tell() >= size:
                break
        file.write(b"</body></tmx>")


def cpu_seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def compare_speed(folder, pairs, escaped):
    write_tmx(folder / "a.tmx", escaped)
    units = (
        f'<trans-unit id="{n}"><source>{a}</source><target>{b}</target></trans-unit>\n'
        for n, (a, b) in enumerate(escaped)
    )
    (folder / "a.xlf").write_text(XLIFF + "".join(units) + "</body></file></xliff>", encoding="utf-8")
    quoted = ([json.dumps(text, ensure_ascii=False) for text in pair] for pair in pairs)
    (folder / "a.po").write_text("".join(f"msgid {a}\nmsgstr {b}\n\n" for a, b in quoted), encoding="utf-8")
    for path in folder / "a.tmx", folder / "a.xlf", folder / "a.po":
        ours = cpu_seconds(lambda path: [(s.source, s.translation) for s in open_job(path)], path)
        peer = cpu_seconds(
            lambda path: [(u.source, u.target) for u in factory.getobject(str(path)).units], path
        )
        print(f"{path.suffix}: {ours:.2f} s, translate-toolkit {peer:.2f} s: {peer / ours:.1f}x")


def clock(seconds):
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.000"


def cue(n, text):
    return f"{n}\n{clock(n)} --> {clock(n + 1)}\n{text}\n\n"


# What comes before the entries, each entry from its number and its text, and what comes after.
LAYOUTS = {
    "json": ('{"a": 0', lambda n, text: f',\n"k{n}": {json.dumps(text, ensure_ascii=False)}', "}"),
    "xml": ("<resources>", '<string name="k{}">{}</string>\n'.format, "</resources>"),
    "properties": ("", "# Note\nk{}={}\n".format, ""),
    "strings": ("", '/* Note */\n"k{}" = "{}";\n'.format, ""),
    "stringsdict": ("<plist><dict>", "<key>k{}</key><string>{}</string>\n".format, "</dict></plist>"),
    "resx": ("<root>", '<data name="k{}"><value>{}</value></data>\n'.format, "</root>"),
    "yml": ("de:\n", '  k{}: "{}"\n'.format, ""),
    "ftl": ("", "k{} = {}\n".format, ""),
    "srt": ("", cue, ""),
    "vtt": ("WEBVTT\n\n", cue, ""),
    "ts": (
        '<TS language="de"><context><name>A</name>',
        "<message><source>k {}</source><translation>{}</translation></message>\n".format,
        "</context></TS>",
    ),
    "xcstrings": (
        '{"sourceLanguage": "en", "strings": {"": {}',
        lambda n, text: (
            f',\n"k{n}": ' + json.dumps({"localizations": {"de": {"stringUnit": {"value": text}}}})
        ),
        "}}",
    ),
    "sdlppx": (
        XLIFF,
        '<trans-unit id="{}"><source>a</source><target>{}</target></trans-unit>'.format,
        "</body></file></xliff>",
    ),
}


def write_layout(path, texts):
    if path.suffix == ".parquet":
        return parquet.write_table(pa.table({"en": texts, "de": texts}), path)
    before, entry, after = LAYOUTS[path.suffix[1:]]
    content = before + "".join(entry(n, text) for n, text in enumerate(texts)) + after
    if path.suffix != ".sdlppx":
        return path.write_text(content, encoding="utf-8")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        return archive.writestr("de/a.sdlxliff", content)


def read_all(path):
    return sum(
        1 for _ in (open_job(path) if format_of(InputFile(path)).bilingual else open_parallel(path, path))
    )


def edit_all(path):
    document = format_of(file := InputFile(path)).open(file)
    document.write([edit for slot in document.slots for edit in slot.translate("Neu")])


def growth(folder, pairs):
    """A monolingual file is read twice, as the source and as the translation."""
    texts = [text for _, text in pairs if re.fullmatch(r"\w[\w ,.]*\w", text)][:5000]
    for ending in *LAYOUTS, "parquet":
        path, seconds = folder / f"de.{ending}", []
        for times in 1, 10:
            write_layout(path, texts * times)
            assert read_all(path) == len(texts) * times
            seconds.append([min(cpu_seconds(work, path) for _ in range(2)) for work in (read_all, edit_all)])
        (read, edit), (read_more, edit_more) = seconds
        print(f"| `.{ending}` | {read:.2f} | {read_more / read:.1f} | {edit:.2f} | {edit_more / edit:.1f} |")


def files_past_limits(folder):
    block = b"# " + b"x" * 999_997 + b"\n"
    with gzip.open(folder / "big.po.gz", "wb", 1) as file:
        file.writelines([block] * 1001)
    with gzip.open(folder / "line.jsonl.gz", "wb", 1) as file:
        file.writelines([block[:-1]] * 1001)
    with (
        zipfile.ZipFile(folder / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w") as sheet,
    ):
        sheet.writelines([block] * 1001)
    (folder / "deep.xlf").write_text(XLIFF + "<group>" * 1_000_000, encoding="utf-8")
    entities = "".join(f"<!ENTITY e{n + 1} {f'&e{n};' * 10!r}>" for n in range(10))
    (folder / "entities.tmx").write_text(
        f'<!DOCTYPE tmx [<!ENTITY e0 "a">{entities}]><tmx>&e10;</tmx>', encoding="utf-8"
    )
    shutil.copy(folder / "big.xlsx", folder / "big.sdlppx")
    aliases = "".join(f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 10)}]\n" for n in range(10))
    others = {
        "aliases.yml": f"k0: &k0 [a]\n{aliases}",
        "deep.yml": "[" * 1_000_000,
        "deep.ftl": "a = " + "{" * 1_000_000,
        "deep.xcstrings": '{"a":' * 1_000_000,
        "deep.stringsdict": "<plist>" + "<dict>" * 1_000_000,
        "deep.resx": "<root>" + "<a>" * 1_000_000,
        "entities.ts": f'<!DOCTYPE TS [<!ENTITY e0 "a">{entities}]><TS>&e10;</TS>',
    }
    for name, content in others.items():
        (folder / name).write_text(content, encoding="utf-8")
    names = "big.po.gz", "line.jsonl.gz", "big.xlsx", "deep.xlf", "entities.tmx", "big.sdlppx", *others
    return [folder / name for name in names]


def main(parts):
    # As the command does.
    collect_garbage_seldom()
    memory = open_job(data_path(MEMORY), ReadOptions(source_lang="en", target_lang="de"))
    pairs = [(segment.source, segment.translation) for segment in memory]
    escaped = [[escape(NOT_XML.sub("", text)) for text in pair] for pair in pairs]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "speed" in parts:
            print(f"{len(pairs):,} pairs. .tsv.gz: {cpu_seconds(lambda: sum(1 for _ in memory)):.2f} s")
            compare_speed(folder, pairs, escaped)
        if "growth" in parts:
            growth(folder, pairs)
        if "limits" in parts:
            for path in files_past_limits(folder):
                started = time.perf_counter()
                run = subprocess.run(
                    [sys.executable, "-c", CAPPED + READ, path], capture_output=True, text=True
                )
                print(
                    f"{time.perf_counter() - started:.1f} s, {run.stderr.splitlines()[-1].replace(name, '')}"
                )
        if "memory" in parts:
            write_tmx(folder / "big.tmx", escaped, size=10**9)
            print(f"1 GB TMX: {measure(sys.executable, '-c', READ, folder / 'big.tmx').megabytes:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1:] or ["speed", "growth", "limits", "memory"])
