"""The `qelens graph` commands that read or change what a graph holds."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
import typer

from qelens.cli.console import note, show
from qelens.cli.options import (
    Encoding,
    SourceLang,
    TargetLang,
    report_reading,
)
from qelens.errors import UsageError
from qelens.printable import printable_json
from qelens.records import Languages, Term

if TYPE_CHECKING:
    from qelens.graph.terminology import Terminology

GraphFile = Annotated[Path, typer.Argument(metavar="GRAPH", help="The graph file.", show_default=False)]
SourceTerm = Annotated[str, typer.Argument(metavar="SOURCE", help="The source term.", show_default=False)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines, not a table.")]


def graph_import(
    path: GraphFile,
    file: Annotated[Path, typer.Argument(help="A TBX, MultiTerm, xlsx, CSV, TSV or JSON Lines glossary.")],
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
    encoding: Encoding = None,
) -> None:
    """Add a glossary, which outranks mined terms. The graph is made if it is missing."""
    from qelens.files.glossaries import ReadOptions, read_glossary

    fallback = only_pair(path)
    options = ReadOptions(
        source_lang=source_lang, target_lang=target_lang, encoding=encoding, fallback_languages=fallback
    )
    glossary = read_glossary(file, options)
    report_reading(glossary)
    with _editing(path, *(glossary.languages or (source_lang, target_lang))) as terminology:
        terminology.import_terms(glossary.terms)
    note(f"Imported {len(glossary.terms):,} rows, {' to '.join(terminology.languages)}, into {path}.")


def export(
    path: GraphFile,
    output: Annotated[Path, typer.Option("-o", "--output", help="A .jsonl, .csv, .tsv, .xlsx or .tbx file.")],
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """Write the terms of one language pair as a glossary."""
    from qelens.files.glossaries import write_glossary

    with _reading(path, source_lang, target_lang) as terminology:
        if output.exists() and output.samefile(path):
            raise UsageError(f"{output}: is the graph itself. Give another name to -o.")
        write_glossary(output, terminology.terms(), terminology.languages)
    note(f"Wrote {output}.")


def lookup(
    path: GraphFile,
    term: Annotated[str, typer.Argument(help="A source term or a translation, in any inflection.")],
    as_json: AsJson = False,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """Show a term's translations, with their counts and an example."""
    from qelens.reports.graph_tables import show_terms

    with _reading(path, source_lang, target_lang) as terminology:
        terms = terminology.lookup(term) or terminology.lookup_translation(term)
        if not terms:
            similar = ", ".join(entry[0].source for entry in terminology.search(term, 8))
            note(f"“{term}” is not in the graph." + (f" Similar terms: {similar}." if similar else ""))
    _print_json(terms) if as_json else show_terms(terms)


def add(
    path: GraphFile,
    source: SourceTerm,
    target: Annotated[str, typer.Argument(help="Its translation; none for do-not-translate.")] = "",
    status: Annotated[
        Literal["preferred", "admitted", "forbidden", "do-not-translate"],
        typer.Option(help="How the translation stands.", case_sensitive=False),
    ] = "preferred",
    term_type: Annotated[str | None, typer.Option("--type", help="The term's type, for its weight.")] = None,
    case_sensitive: Annotated[
        bool, typer.Option("--case-sensitive", help="Match this letter case only.")
    ] = False,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """Add a translation, or forbid one. The decision survives every rebuild."""
    with _editing(path, source_lang, target_lang) as terminology:
        terminology.add(Term(source, target, status, case_sensitive, term_type))
    note(f"“{source}” → “{target or source}” is now {status}.")


def reject(
    path: GraphFile,
    source: SourceTerm,
    target: Annotated[str, typer.Argument(help="One translation to withdraw. Default: the whole term.")] = "",
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """Stop checking a term, or withdraw one translation. The decision survives every rebuild."""
    with _reading(path, source_lang, target_lang) as terminology:
        was_known = bool(terminology.lookup(source))
        terminology.reject(source, target)
    note(
        f"“{target}” is no longer a translation of “{source}”."
        if target
        else f"“{source}” is no longer checked."
    )
    if not was_known:
        note(f"The graph did not have “{source}”, so check its spelling.")


def pending(
    path: GraphFile,
    limit: Annotated[int, typer.Option(min=1, help="How many terms to list.")] = 100,
    as_json: AsJson = False,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """List the terms that jobs use and the graph lacks, commonest first."""
    from qelens.reports.graph_tables import show_pending
    from qelens.scoring.unknown_terms import pending_terms

    with _reading(path, source_lang, target_lang) as terminology:
        queue = pending_terms(terminology, limit)
    if not queue:
        note("No term is pending. `qelens score` and `qelens serve` fill the queue under --record-unknown.")
    _print_json(queue) if as_json else show_pending(queue)


def stats(path: GraphFile, as_json: AsJson = False) -> None:
    """Show each language pair's size, how it was built, and the false alarms to expect."""
    from qelens.graph.store import Graph
    from qelens.graph.terminology import Terminology
    from qelens.reports.graph_tables import describe_pair

    with Graph(path) as opened:
        for languages in opened.pairs:
            terminology = Terminology(opened, languages)
            counts, build = terminology.counts(), terminology.build
            if as_json:
                _print_json(
                    [{"source_lang": languages[0], "target_lang": languages[1], **counts, "build": build}]
                )
            else:
                show(describe_pair(languages, counts, build))


def only_pair(path: Path) -> Languages | None:
    """The languages of an existing graph that holds one pair."""
    from qelens.graph.store import Graph

    if not path.exists():
        return None
    with Graph(path, create=True) as opened:
        return opened.pairs[0] if len(opened.pairs) == 1 else None


@contextmanager
def _reading(path: Path, source_lang: str | None, target_lang: str | None) -> Iterator["Terminology"]:
    from qelens.graph.store import Graph
    from qelens.graph.terminology import Terminology

    with Graph(path) as opened:
        yield Terminology(opened, opened.require_pair(source_lang, target_lang))


@contextmanager
def _editing(path: Path, source_lang: str | None, target_lang: str | None) -> Iterator["Terminology"]:
    """With both languages given, the graph and the pair are made if they are missing."""
    from qelens.graph.store import Graph
    from qelens.graph.terminology import Terminology
    from qelens.text.languages import normalise_tag

    if source_lang and target_lang:
        languages = normalise_tag(source_lang), normalise_tag(target_lang)
        with Graph(path, create=True) as opened, opened.writing():
            yield Terminology(opened, languages, create=True)
    elif path.exists():
        with _reading(path, source_lang, target_lang) as terminology:
            yield terminology
    else:
        raise UsageError(f"{path}: a new graph needs its languages. Give --source-lang and --target-lang.")


def _print_json(rows: Iterable[object]) -> None:
    for row in rows:
        sys.stdout.buffer.write(printable_json(msgspec.json.encode(row)) + b"\n")
