"""What every check is given."""

from collections.abc import Sequence

from msgspec import Struct

from qelens.records import NO_CONTEXT, Context, Languages, Span
from qelens.text.analysis import Analysis


class Pair(Struct, frozen=True):
    source: Analysis
    translation: Analysis
    # Source spans that a glossary or a graph expects to stay as they are.
    kept: Sequence[Span] = ()
    context: Context = NO_CONTEXT

    @property
    def languages(self) -> Languages:
        return self.source.language, self.translation.language
