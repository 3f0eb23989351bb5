"""Markdown links and emphasis that the translation breaks or loses."""

import re
from collections.abc import Iterator

from qelens.checks.pair import Pair
from qelens.checks.variables.faults import Fault, differences
from qelens.lazy import lazy_pattern
from qelens.records import Finding, Span
from qelens.text.markup import MASK
from qelens.text.words import Analysis

_TEXT = r"\[(?:[^\[\]]|\[[^\[\]\n]{0,300}+\]){0,300}+\]"
_TARGET = r"(?P<target>(?:[^\s()]|\([^\s()]{0,300}+\)){1,2000}+)"
_LINK = lazy_pattern(rf"""{_TEXT}\( ?{_TARGET}(?: ++(?:"[^"\n]{{0,300}}+"|'[^'\n]{{0,300}}+'))? ?\)""")
_REFERENCE = lazy_pattern(r"(?<![\w\]])\[[^\[\]\n]{1,300}+\]\[(?P<target>[^\[\]\n]{1,60}+)\](?=[\s.,]|$)")
# What is left of a link: a space or a full-width bracket has come in, or a bracket has gone.
_BROKEN_LINK = lazy_pattern(r"[\]】］]\s?[(（]|\]")
_PATH = lazy_pattern(r"[/#]|\w\.\w|\w:\w")
_EMPHASIS = {
    marker: re.compile(
        rf"(?<![A-Za-z0-9\\{sign}]){edge}(?=[^\s{sign}.,;:)/])[^{sign}\n]{{1,500}}+(?<![\s(/]){edge}(?![a-z0-9{sign}])"
    )
    for marker in ("**", "__", "~~", "*", "_")
    for sign, edge in [(marker[0], re.escape(marker))]
}


def check(pair: Pair) -> list[Finding]:
    source = pair.source.masked
    faults: list[Fault] = []
    if "]" in source and ("](" in source or "][" in source):
        faults += _links(pair.source, pair.translation, is_declared="md-text" in pair.context.flags)
    if "*" in source or "_" in source or "~~" in source:
        faults += _emphasis(pair.source, pair.translation)
    return [fault.finding() for fault in faults]


def _links(source: Analysis, translation: Analysis, *, is_declared: bool) -> Iterator[Fault]:
    """A target that is an address or a variable is compared as such, and so is masked here."""
    wanted = [link for link in _LINK.finditer(source.masked) if is_declared or _is_target(link["target"])]
    found = list(_LINK.finditer(translation.masked))
    if is_declared:
        wanted += _REFERENCE.finditer(source.masked)
        found += _REFERENCE.finditer(translation.masked)
    if len(found) < len(wanted):
        yield _broken_link(wanted, found, source, translation)
        return
    olds, news = (
        [Span(*link.span("target"), link["target"]) for link in links if MASK not in link["target"]]
        for links in (wanted, found)
    )
    old_texts, new_texts = {span.text for span in olds}, {span.text for span in news}
    lost, added = (
        [span for span in olds if span.text not in new_texts],
        [span for span in news if span.text not in old_texts],
    )
    # An anchor follows its heading, which may have been translated.
    is_anchor = all(span.text[0] == "#" for span in lost)
    yield from differences(lost, added, "link's target", "minor" if is_anchor else "major", None)


def _is_target(text: str) -> bool:
    """Not the "(s)" of "[file](s)", or a call such as "handlers[name](event)"."""
    return MASK in text or bool(_PATH.search(text))


def _broken_link(
    wanted: list[re.Match[str]], found: list[re.Match[str]], source: Analysis, translation: Analysis
) -> Fault:
    targets = {translation.text[slice(*link.span("target"))] for link in found}
    lost = next(
        (link for link in wanted if source.text[slice(*link.span("target"))] not in targets), wanted[-1]
    )
    link = Span.of(source.text, *lost.span())
    rest = _LINK.sub(lambda whole: " " * len(whole[0]), translation.masked)
    if broken := _BROKEN_LINK.search(rest):
        message = (
            "This Markdown link is broken. Write it as [text](target), with nothing between the brackets."
        )
        return Fault("major", message, link, Span.of(translation.text, *broken.span()))
    return Fault("major", "This Markdown link is missing from the translation.", link)


def _emphasis(source: Analysis, translation: Analysis) -> Iterator[Fault]:
    for marker, pattern in _EMPHASIS.items():
        if source.masked.count(marker) < 2 or not (first := pattern.search(source.masked)):
            continue
        # A name such as __init__ or _exit_ is no emphasis.
        if marker[0] == "_" and " " not in first[0] and not first[0].strip("_").istitle():
            continue
        emphasised = Span.of(source.text, *first.span())
        if (loose := _loose_marker(marker, translation.masked)) and not _loose_marker(marker, source.masked):
            message = f"This {marker} is shown as it is. It needs a partner, and no space on its inner side."
            yield Fault("major" if len(marker) == 2 else "minor", message, emphasised, loose)
        elif len(marker) == 2 and not any(each in translation.masked for each in (marker, "**", "__")):
            yield Fault(
                "minor", f"The emphasis of {emphasised.text} is missing from the translation.", emphasised
            )


def _loose_marker(marker: str, text: str) -> Span | None:
    """The first that opens or closes nothing."""
    sign = re.escape(marker[0])
    inside_word = r"(?!(?<=[^\W_]_)[^\W_])" if marker == "_" else ""
    runs = re.finditer(
        rf"(?<![\\{sign}])(?:{sign}{{{len(marker)}}}|{sign}{{3}}){inside_word}(?!{sign})", text
    )
    opener = None
    for run in runs:
        inner = text[run.start() - 1] if opener else text[run.end() : run.end() + 1]
        if not inner.strip():
            return Span(*run.span(), run[0])
        opener = None if opener else run
    return Span(*opener.span(), opener[0]) if opener else None
