"""Read and write real files, and ask each format's own tools what is in them.

    python -m benchmarks.writing [FOLDER...]

With no folder it takes the public samples. Each file is written with no edit, and then with awkward text put
into every segment. It needs java, ruby, node with @fluent/bundle on NODE_PATH, gettext, xmllint, aapt2 and
Qt's lconvert, and the Python packages translate-toolkit and pysubs2.
"""

import json
import plistlib
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import polib
import pysubs2
from translate.storage import aresource, properties, resx, ts2

from benchmarks.common import data_path
from qelens.errors import InputError
from qelens.files.formats import format_found
from qelens.files.formats.document import Unwritable
from qelens.files.reading import InputFile, ReadOptions

AWKWARD = ['"so"', "it's", "a\\b", "x\ny", "a & b < c", "100%", "#1: =", "ü万😀", "]]", "@", "a\tb"]
JAVA = """import java.util.*; import java.io.*;
class Peer { public static void main(String[] paths) throws Exception { for (String path : paths) {
  var bundle = new PropertyResourceBundle(new FileInputStream(path));
  var texts = new StringJoiner(",", "[", "]");
  for (String key : bundle.keySet()) { var text = new StringBuilder("\\"");
    for (char c : bundle.getString(key).toCharArray()) text.append(String.format("\\\\u%04x", (int) c));
    texts.add(text + "\\""); }
  System.out.println(texts); } } }"""
RUBY = """def texts(x) =
  x.is_a?(Hash) ? texts(x.values) : x.is_a?(Array) ? x.flat_map { texts(_1) } : [x].grep(String)
ARGV.each { puts JSON.generate(texts(YAML.unsafe_load_file(_1))) }"""
NODE = """for (const path of process.argv.slice(1)) {
  const { body } = new (require("@fluent/bundle").FluentResource)(require("fs").readFileSync(path, "utf8"));
  const texts = (pattern) => [pattern].flat().reduce((starts, part) => starts.flatMap((start) =>
    (part.variants?.flatMap((variant) => texts(variant.value)) ?? [part.type ? part.value ?? "{" : part])
      .map((end) => start + end)), [""]);
  const patterns = body.flatMap((entry) =>
    [entry.value, ...(entry.id[0] === "-" ? [] : Object.values(entry.attributes))]);
  console.log(JSON.stringify(patterns.filter((pattern) => pattern !== null).flatMap(texts)));
}"""


def strings_in(value):
    if isinstance(value, dict | list):
        return [
            text
            for item in (value.values() if isinstance(value, dict) else value)
            for text in strings_in(item)
        ]
    return [value] if isinstance(value, str) else []


def by_program(*command):
    return lambda paths: map(json.loads, subprocess.check_output([*command, *paths], text=True).splitlines())


def by_function(texts):
    return lambda paths: map(texts, paths)


def by_toolkit(store):
    def texts(path):
        units = (unit for unit in store.parsestring(path.read_bytes()).units if not unit.isheader())
        return [
            str(text) for unit in units for text in getattr(unit.target, "strings", [unit.target]) if text
        ]

    return by_function(texts)


def by_java(paths):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Peer.java").write_text(JAVA)
        return list(by_program("java", f"{folder}/Peer.java")(paths))


def by_gettext(path):
    compiled = subprocess.run(["msgfmt", "--use-fuzzy", "-o", "-", path], capture_output=True).stdout
    entries = polib.mofile(compiled) if compiled else []
    return strings_in([[entry.msgstr, entry.msgstr_plural] for entry in entries])


def cues(path):
    subtitles = pysubs2.load(path, InputFile(path).encoding(), path.suffix[1:], keep_html_tags=True)
    return [cue.text.replace("\\N", "\n") for cue in subtitles]


def apple_strings(path):
    store = properties.stringsfile if b"\0" in path.read_bytes() else properties.stringsutf8file
    return [unit.source for unit in store.parsestring(path.read_bytes()).units]


# The texts that another reader finds in each of some files.
PEERS = {
    ".properties": by_java,
    ".yml": by_program("ruby", "-ryaml", "-rjson", "-rdate", "-Eutf-8", "-e", RUBY),
    ".ftl": by_program("node", "-e", NODE),
    ".strings": by_function(apple_strings),
    ".stringsdict": by_function(lambda path: strings_in(plistlib.loads(path.read_bytes()))),
    **dict.fromkeys(
        [".json", ".xcstrings"], by_function(lambda path: strings_in(json.loads(path.read_bytes())))
    ),
    **dict.fromkeys([".srt", ".vtt"], by_function(cues)),
    ".resx": by_toolkit(resx.RESXFile),
    ".ts": by_toolkit(ts2.tsfile),
    ".xml": by_toolkit(aresource.AndroidResourceFile),
    ".po": by_function(by_gettext),
}
XMLLINT = ["xmllint", "--noout", "--huge", "--nonet"]
LOADERS = {
    ".po": ["msgfmt", "-o", "/dev/null"],
    ".ts": ["lconvert", "-of", "qm", "-o", "/dev/null"],
    ".xml": ["aapt2", "compile", "-o", tempfile.gettempdir()],
    **dict.fromkeys([".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".tmx", ".resx", ".stringsdict"], XMLLINT),
}


def opened(path, content=None, options=None):
    file = InputFile(path, options or ReadOptions(), content)
    try:
        return format_found(file).open(file)
    except InputError as error:
        if options or not (offered := re.search(r"has the languages ([\w-]+), ([\w-]+)", str(error))):
            raise
        return opened(path, content, ReadOptions(source_lang=offered[1], target_lang=offered[2]))


def texts_of(document):
    return [slot.segment.translation for slot in document.slots]


def edit_all(path, copy, counts):
    """The texts of the file, and those of its edited copy."""
    document, chooser = opened(path), random.Random(path.name)
    counts["other bytes with no edit"] += document.write([]) != InputFile(path).content()
    wanted, edits = texts_of(document), []
    for index, slot in enumerate(document.slots):
        new = re.sub(
            r"(?<=\w) (?=\w+\W*\Z)", lambda _: f" {chooser.choice(AWKWARD)} ", wanted[index], count=1
        )
        try:
            edits += slot.translate(new) if new != wanted[index] else []
        except Unwritable as reason:
            counts[f"edits refused: {re.split('[,:]', str(reason))[0]}"] += 1
        else:
            counts["edits"] += new != wanted[index]
            wanted[index] = new
    copy.parent.mkdir(parents=True)
    copy.write_bytes(document.write(edits))
    for want, got in zip(wanted, texts_of(opened(copy)), strict=True):
        if want != got:
            counts["texts that read back otherwise"] += 1
            print(f"{path}: {want!r} reads back as {got!r}")
    # Where a key is repeated, programs take the last.
    last = {slot.segment.id: index for index, slot in enumerate(document.slots)}.values()
    return [[texts[index] for index in last] for texts in (texts_of(document), wanted)]


def loads(suffix, path):
    return subprocess.run([*LOADERS[suffix], path], capture_output=True).returncode == 0


def check(suffix, paths, scratch):
    counts, ours = Counter(), {}
    for number, path in enumerate(paths):
        copy = scratch / f"{suffix}{number}".lstrip(".") / path.parent.name / path.name.removesuffix(".gz")
        try:
            ours[path], ours[copy] = edit_all(path, copy, counts)
        except InputError as error:
            counts["files refused"] += 1
            print(error)
            continue
        counts.update(files=1, texts=len(ours[path]))
        if suffix in LOADERS and loads(suffix, path):
            counts["copies that load" if loads(suffix, copy) else "COPIES THAT DO NOT LOAD"] += 1
    for (path, texts), theirs in zip(
        ours.items(), PEERS[suffix](list(ours)) if suffix in PEERS else (), strict=False
    ):
        # The other reader of Fluent resolves variables, so only texts with none can be compared.
        compared = Counter(text for text in texts if text and not (suffix == ".ftl" and "{" in text))
        unknown = compared.keys() - set(theirs)
        counts["texts compared"] += compared.total()
        counts["that the other reader lacks"] += sum(compared[text] for text in unknown)
        if unknown:
            print(f"{path}: {len(unknown)} such as {min(unknown)!r:.150}")
    return counts


def main():
    by_suffix = defaultdict(list)
    for folder in map(Path, sys.argv[1:]) if sys.argv[1:] else [data_path("../formats")]:
        for path in filter(Path.is_file, sorted(folder.rglob("*"))):
            if path.stat().st_size and format_found(file := InputFile(path)):
                by_suffix[file.suffix].append(path)
    with tempfile.TemporaryDirectory() as scratch:
        results = {suffix: check(suffix, paths, Path(scratch)) for suffix, paths in sorted(by_suffix.items())}
    for suffix, counts in results.items():
        print(suffix, dict(counts))


if __name__ == "__main__":
    main()
