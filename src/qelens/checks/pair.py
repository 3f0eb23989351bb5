"""What every check is given."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from qelens.records import NO_CONTEXT, Context, Languages, Segment, Span
from qelens.text.analysis import Analyser, Analysis, analyser_for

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
    def of(cls, segment: Segment, *, source_recurs: bool = False) -> "Pair":
        (source_lang, target_lang), context = segment.languages, segment.context.without_remarks
        analyse = (
            _remembered if source_recurs and len(segment.source) <= _LONGEST_REMEMBERED else Analyser.analyse
        )
        source = analyse(analyser_for(source_lang), segment.source, context.protected)
        translation = analyser_for(target_lang).analyse(segment.translation, context.protected)
        return cls(source, translation, (), context)

    @property
    def languages(self) -> Languages:
        return self.source.language, self.translation.language
