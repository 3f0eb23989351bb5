"""The cost of reading: speed beside translate-toolkit, memory on a 1 GB TMX, and files past a limit."""

import gzip
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from itertools import cycle
from pathlib import Path
from xml.sax.saxutils import escape

from translate.storage import factory

from benchmarks.common import data_path, measure
from qelens.files.jobs import ReadOptions, open_job
from qelens.files.reading import NOT_XML

MEMORY = "memory/software.en-de.tsv.gz"
READ = "import sys; from qelens.files.jobs import open_job; sum(1 for _ in open_job(sys.argv[1]))"
CAPPED = "import resource; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)); "
XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en" target-language="de"><body>
"""


def write_tmx(path, pairs, size=0):
    units = [
        f'<tu><tuv xml:lang="en"><seg>{a}</seg></tuv><tuv xml:lang="de"><seg>{b}</seg></tuv></tu>\n'.encode()
        for a, b in pairs
    ]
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
    return [folder / name for name in ("big.po.gz", "line.jsonl.gz", "big.xlsx", "deep.xlf", "entities.tmx")]


def main(parts):
    memory = open_job(data_path(MEMORY), ReadOptions(source_lang="en", target_lang="de"))
    pairs = [(segment.source, segment.translation) for segment in memory]
    escaped = [[escape(NOT_XML.sub("", text)) for text in pair] for pair in pairs]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "speed" in parts:
            print(f"{len(pairs):,} pairs. .tsv.gz: {cpu_seconds(lambda: sum(1 for _ in memory)):.2f} s")
            compare_speed(folder, pairs, escaped)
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
    main(sys.argv[1:] or ["speed", "limits", "memory"])
