"""What every check is given."""

from collections.abc import Sequence

from msgspec import Struct

from qelens.records import NO_CONTEXT, Context, Languages, Segment, Span
from qelens.text.analysis import Analysis, analyser_for


class Pair(Struct, frozen=True):
    source: Analysis
    translation: Analysis
    # Source spans that a glossary or a graph expects to stay as they are.
    kept: Sequence[Span] = ()
    context: Context = NO_CONTEXT

    @classmethod
    def of(cls, segment: Segment) -> "Pair":
        (source_lang, target_lang), context = segment.languages, segment.context
        source = analyser_for(source_lang).analyse(segment.source, context.protected)
        translation = analyser_for(target_lang).analyse(segment.translation, context.protected)
        return cls(source, translation, (), context)

    @property
    def languages(self) -> Languages:
        return self.source.language, self.translation.language
