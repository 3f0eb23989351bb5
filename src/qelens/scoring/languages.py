"""The languages of a segment that does not name both."""

from collections.abc import Sequence

from qelens.errors import UsageError
from qelens.graph.store import Graph
from qelens.records import Languages, Segment
from qelens.text.languages import normalise_tag

Tags = tuple[str | None, str | None]


class DefaultLanguages:
    """A segment's own tags hold, then the user's, then their model's pair, then the graph's only pair."""

    def __init__(
        self, given: Tags = (None, None), trained_on: Languages | None = None, graph: Graph | None = None
    ) -> None:
        self._defaults = _filled(given, trained_on or (None, None))
        self._graph = graph
        self._resolved: dict[Tags, Languages] = {}

    @property
    def pair(self) -> Languages | None:
        """The pair for segments that name none, if there is one."""
        try:
            return self.of(Segment("", ""))
        except UsageError:
            return None

    def fill(self, source_lang: str | None, target_lang: str | None) -> Tags:
        """As far as that goes without asking the graph."""
        return _filled((source_lang, target_lang), self._defaults)

    def of(self, segment: Segment) -> Languages:
        named = segment.source_lang, segment.target_lang
        if named not in self._resolved:
            tags = self.fill(*named)
            if self._graph and not all(tags):
                tags = _filled(tags, self._graph.require_pair(*tags))
            if not (tags[0] and tags[1]):
                where = (
                    f"{segment.file}: the file does not name its languages"
                    if segment.file
                    else "No languages"
                )
                raise UsageError(
                    f"{where}. Give --source-lang and --target-lang (source_lang and target_lang)."
                )
            self._resolved[named] = tags[0], tags[1]
        return self._resolved[named]

    def forget(self) -> None:
        """Call it when the graph has changed."""
        self._resolved = {}


def one_pair(segments: Sequence[Segment]) -> Languages:
    """That of rows to train on, which must all name it."""
    pair, *others = {segment.languages for segment in segments}
    if others or not all(pair):
        raise UsageError(
            f"{segments[0].file}: does not name one language pair. Give --source-lang and --target-lang."
        )
    return pair


def _filled(tags: Tags, defaults: Tags) -> Tags:
    source_lang, target_lang = (
        normalise_tag(tag) if tag else default for tag, default in zip(tags, defaults, strict=True)
    )
    return source_lang, target_lang
