"""What to read in a folder, and what to leave out of it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from qelens.files.directions import is_reversed
from qelens.files.formats import FORMATS, TABLE, XLIFF, format_found, format_named
from qelens.files.layouts import readings, relatives
from qelens.files.locale_pairs import NO_SOURCE, LocalePair, pair_locales
from qelens.files.reading import InputFile, ReadOptions
from qelens.files.syntax import OWN_XLIFF, ascii_start
from qelens.files.walking import Patterns, Walk
from qelens.printable import counted

_ENDINGS = sorted({Path(name).suffix + gz for known in FORMATS for name in known.names for gz in ("", ".gz")})
_NAMES_LISTED = 3
_SOURCES_LISTED = 10


class Exclusions(NamedTuple):
    """What a search must not take, besides what git ignores."""

    patterns: Sequence[Patterns] = ()
    # The run's own glossary, baseline and outputs.
    files: Collection[Path] = ()


class Found(NamedTuple):
    # Files that hold their sources too.
    bilingual: list[Path]
    pairs: list[LocalePair]
    left_out: dict[str, list[Path]]

    def describe(self) -> Iterator[str]:
        if kinds := Counter(InputFile(path).suffix for path in self.bilingual):
            yield (
                "Found " + ", ".join(counted(n, f"{suffix} file") for suffix, n in kinds.most_common()) + "."
            )
        sources = Counter((pair.source, pair.source_lang) for pair in self.pairs if pair.exists)
        for (source, language), count in sources.most_common(_SOURCES_LISTED):
            yield f"Found {source} ({language}), with {counted(count, 'translation')}."
        if rest := sources.most_common()[_SOURCES_LISTED:]:
            translations = counted(sum(count for _, count in rest), "translation")
            yield f"Found {counted(len(rest), 'more source file')}, with {translations}."
        for reason, paths in self.left_out.items():
            more = f" and {len(paths) - _NAMES_LISTED:,} more" if len(paths) > _NAMES_LISTED else ""
            yield f"Left out, {reason}: {', '.join(map(str, sorted(paths)[:_NAMES_LISTED]))}{more}."


def search(folder: Path, options: ReadOptions, exclusions: Exclusions) -> Found:
    from qelens.files.table_kinds import OWN_OUTPUTS, why_not_a_job

    walk = Walk(folder, _ENDINGS, exclusions.patterns)
    in_use = {(path.name, path.resolve()) for path in exclusions.files}
    names_in_use = {name for name, _ in in_use}
    bilingual, monolingual = [], []
    left_out: defaultdict[str, list[Path]] = defaultdict(list)
    for path in sorted(walk, key=lambda path: path.parts):
        if not (named := format_named(path)):
            continue
        if path.name in names_in_use and (path.name, path.resolve()) in in_use:
            left_out["in other use by this run"].append(path)
        elif not named.bilingual:
            monolingual.append(path)
        elif named is TABLE and (reason := why_not_a_job(InputFile(path, options))):
            left_out[reason].append(path)
        elif named is XLIFF and OWN_XLIFF in ascii_start(InputFile(path)):
            left_out[OWN_OUTPUTS].append(path)
        elif format_found(InputFile(path, options)):
            bilingual.append(path)
    pairs, unpaired = _paired(monolingual, folder, options)
    taken = {path for pair in pairs for path in pair[:2]} | set(unpaired)
    for pair in pairs:
        if not _is_asked_for(pair, options):
            left_out["in other languages"] += [pair.translation] * pair.exists
    left_out[NO_SOURCE] = unpaired
    homes = {(pair.source.parent, pair.source.suffix) for pair in pairs}
    for path in monolingual:
        if path not in taken and path.suffix != ".xml":
            is_beside = (path.parent, path.suffix) in homes
            left_out[
                "beside a source file, but no translation of it" if is_beside else "not in a set of locales"
            ].append(path)
    for reason, path in walk.left_out:
        left_out[reason].append(path)
    asked = [pair for pair in pairs if _is_asked_for(pair, options)]
    return Found(bilingual, asked, {reason: paths for reason, paths in left_out.items() if paths})


def pairs_among(paths: Collection[Path], options: ReadOptions) -> list[LocalePair]:
    """For files in one language each, with the source or the translations that lie beside them."""
    pairs, _ = pair_locales(relatives(paths), options)
    pairs = [pair for pair in pairs if pair.exists and _is_asked_for(pair, options)]
    given = set(paths)
    sources = given - {pair.source for pair in pairs if pair.translation in given}
    return [pair for pair in pairs if pair.translation in given or pair.source in sources]


def _paired(paths: list[Path], folder: Path, options: ReadOptions) -> tuple[list[LocalePair], list[Path]]:
    """The folder of one locale, such as `locales/de`, has its sources outside it."""
    pairs, unpaired = pair_locales(paths, options)
    own = next((r for r in readings(folder / "a") if r.below == ("a",) and r.locale.is_sure), None)
    if own and not pairs and (pairs := pairs_among(paths, options)):
        unpaired = sorted(set(unpaired) - {path for pair in pairs for path in pair[:2]})
    return pairs, unpaired


def _is_asked_for(pair: LocalePair, options: ReadOptions) -> bool:
    return is_reversed(InputFile(pair.translation, options), None, pair.target_lang) is False
