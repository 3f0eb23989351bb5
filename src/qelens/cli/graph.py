"""The `qelens graph` commands that read or change what a graph holds."""

import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec

from qelens.cli.console import note, show
from qelens.cli.options import (
    Encoding,
    SourceLang,
    TargetLang,
    report_reading,
)
from qelens.cli.parameters import Argument, Option
from qelens.errors import UsageError
from qelens.printable import printable_json
from qelens.records import Languages, Term

if TYPE_CHECKING:
    from qelens.graph.terminology import Terminology

GraphFile = Annotated[Path, Argument(metavar="GRAPH", help="The graph file.")]
SourceTerm = Annotated[str, Argument(metavar="SOURCE", help="The source term.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON Lines, not a table.")]

_WORD_STATISTICS = (
    "An export lacks the build's word statistics and its vetting, so a graph made from one can give other "
    "verdicts on mined terms. To move a mined graph, copy its file."
)


def graph_import(
    path: GraphFile,
    file: Annotated[Path, Argument(help="A TBX, MultiTerm, xlsx, CSV, TSV or JSON Lines glossary.")],
    replace: Annotated[
        bool, Option("--replace", help="Also drop the imported terms that the file lacks.")
    ] = False,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
    encoding: Encoding = None,
) -> None:
    """Import a glossary: its translations replace earlier ones. The graph is made if it is missing."""
    from qelens.files.glossaries import ReadOptions, read_glossary

    fallback = only_pair(path)
    options = ReadOptions(
        source_lang=source_lang, target_lang=target_lang, encoding=encoding, fallback_languages=fallback
    )
    glossary = read_glossary(file, options)
    report_reading(glossary)
    with _terms(path, *(glossary.languages or (source_lang, target_lang)), create=True) as terminology:
        report = terminology.import_terms(glossary.terms, replace=replace)
        is_mined = terminology.build is not None
    note(
        f"Imported {len(glossary.terms):,} rows, {' to '.join(terminology.languages)}, into {path}. "
        f"Terms: {report.added:,} added, {report.replaced:,} replaced, {report.left:,} left as they were"
        + (f", {report.dropped:,} dropped." if replace else ".")
    )
    if report.kept:
        note(f"Imported earlier, not in this file, and still checked: {report.kept:,}. --replace drops them.")
    if not is_mined and any(term.origin == "mined" for term in glossary.terms):
        note(_WORD_STATISTICS)
    if report.decision:
        _say_how_to_undo(path, report.decision)


def export(
    path: GraphFile,
    output: Annotated[Path, Option("-o", "--output", help="A .jsonl, .csv, .tsv, .xlsx or .tbx file.")],
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """Write the terms of one language pair as a glossary."""
    from qelens.files.glossaries import write_glossary

    with _terms(path, source_lang, target_lang) as terminology:
        if output.exists() and output.samefile(path):
            raise UsageError(f"{output}: is the graph itself. Give another name to -o.")
        write_glossary(output, terminology.terms(), terminology.languages)
        is_mined = terminology.build is not None
    note(f"Wrote {output}.")
    if is_mined:
        note(_WORD_STATISTICS)


def lookup(
    path: GraphFile,
    term: Annotated[str, Argument(help="A source term or a translation, in any inflection.")],
    as_json: AsJson = False,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """Show a term's translations, with their counts and an example."""
    from qelens.reports.graph_tables import show_terms

    with _terms(path, source_lang, target_lang) as terminology:
        terms = terminology.lookup(term) or terminology.lookup_translation(term)
        if not terms:
            similar = ", ".join(entry[0].source for entry in terminology.search(term, 8))
            note(f"“{term}” is not in the graph." + (f" Similar terms: {similar}." if similar else ""))
    _print_json(terms) if as_json else show_terms(terms)


def add(
    path: GraphFile,
    source: SourceTerm,
    target: Annotated[str, Argument(help="Its translation; none for do-not-translate.")] = "",
    status: Annotated[
        Literal["preferred", "admitted", "forbidden", "do-not-translate"],
        Option(help="How the translation stands."),
    ] = "preferred",
    term_type: Annotated[str | None, Option("--type", help="The term's type, for its weight.")] = None,
    case_sensitive: Annotated[bool, Option("--case-sensitive", help="Match this letter case only.")] = False,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """Add a translation, or forbid one. The decision survives every rebuild."""
    with _terms(path, source_lang, target_lang, create=True) as terminology:
        decision = terminology.add(Term(source, target, status, case_sensitive, term_type))
    note(f"“{source}” → “{target or source}” is now {status}.")
    _say_how_to_undo(path, decision)


def reject(
    path: GraphFile,
    source: SourceTerm,
    target: Annotated[str, Argument(help="One translation to withdraw. Default: the whole term.")] = "",
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """Stop checking a term, or withdraw one translation. The decision survives every rebuild."""
    with _terms(path, source_lang, target_lang) as terminology:
        was_known = bool(terminology.lookup(source))
        decision = terminology.reject(source, target)
    note(
        f"“{target}” is no longer a translation of “{source}”."
        if target
        else f"“{source}” is no longer checked."
    )
    if not was_known:
        note(f"The graph did not have “{source}”, so check its spelling.")
    _say_how_to_undo(path, decision)


def resume(
    path: GraphFile, source: SourceTerm, source_lang: SourceLang = None, target_lang: TargetLang = None
) -> None:
    """Check a stopped term again, as it was before."""
    with _terms(path, source_lang, target_lang) as terminology:
        decision = terminology.resume(source)
    note(f"“{source}” is checked again.")
    _say_how_to_undo(path, decision)


def decisions(
    path: GraphFile,
    limit: Annotated[int, Option(min=1, help="How many decisions to list.")] = 20,
    as_json: AsJson = False,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """List the latest decisions, newest first, with the numbers that undo them."""
    from qelens.reports.graph_tables import show_decisions

    with _terms(path, source_lang, target_lang) as terminology:
        history = terminology.history(limit)
    if not history:
        note("There is no decision to undo.")
    _print_json(history) if as_json else show_decisions(history)


def undo(
    path: GraphFile,
    decision: Annotated[int, Argument(min=0, max=2**53, help="Its number: see `graph decisions`.")],
) -> None:
    """Take back one decision or one import, and leave every other as it is."""
    from qelens.graph import opening
    from qelens.graph.store import Graph

    with Graph(path) as opened:
        if not opening.undo(opened, decision):
            raise UsageError(f"{path}: has no decision {decision}. It may be undone already.")
    note(f"Decision {decision} is undone.")


def pending(
    path: GraphFile,
    limit: Annotated[int, Option(min=1, help="How many terms to list.")] = 100,
    as_json: AsJson = False,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """List the terms that jobs use and the graph lacks, commonest first."""
    from qelens.reports.graph_tables import show_pending
    from qelens.scoring.term_queue import pending_terms

    with _terms(path, source_lang, target_lang) as terminology:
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


def _terms(
    path: Path, source_lang: str | None, target_lang: str | None, *, create: bool = False
) -> AbstractContextManager["Terminology"]:
    from qelens.graph.opening import open_terms

    return open_terms(path, source_lang, target_lang, create=create, atomic=create)


def _say_how_to_undo(path: Path, decision: int) -> None:
    note(f"To take it back: qelens graph undo {path} {decision}")


def _print_json(rows: Iterable[object]) -> None:
    for row in rows:
        sys.stdout.buffer.write(printable_json(msgspec.json.encode(row)) + b"\n")
