"""What every check is given."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from qelens.records import NO_CONTEXT, Context, Languages, Segment, Span
from qelens.text.analysis import Analyser, analyser_for
from qelens.text.words import Analysis

_LONGEST_REMEMBERED = 200


# A project has each source once for every locale.
_remembered = lru_cache(maxsize=2048)(Analyser.analyse)


class Pair(Struct, frozen=True, gc=False):
    source: Analysis
    translation: Analysis
    # Source spans that a glossary or a graph expects to stay as they are.
    kept: Iterable[Span] = ()
    context: Context = NO_CONTEXT

    @classmethod
    def of(cls, segment: Segment) -> "Pair":
        return pairs_of([segment])[0]

    @property
    def languages(self) -> Languages:
        return self.source.language, self.translation.language


def pairs_of(segments: Sequence[Segment], *, sources_recur: bool = False) -> list[Pair]:
    sources = [
        (_remembered if sources_recur and len(each.source) <= _LONGEST_REMEMBERED else Analyser.analyse)(
            analyser_for(each.source_lang or ""), each.source, each.context.protected
        )
        for each in segments
    ]
    translations = [
        analyser_for(each.target_lang or "").analyse(each.translation, each.context.protected)
        for each in segments
    ]
    return [
        Pair(source, translation, (), segment.context.without_remarks)
        for source, translation, segment in zip(sources, translations, segments, strict=True)
    ]
