"""The languages of a segment that does not name both."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from qelens.errors import UsageError
from qelens.graph.store import Graph
from qelens.records import Languages, Segment
from qelens.text.fit import is_other_language
from qelens.text.languages import normalise_tag

Tags = tuple[str | None, str | None]

_SAMPLE = 200
_FEW = 10


class DefaultLanguages:
    """A segment's own tags hold, then the user's, then their model's pair, then the graph's only pair."""

    def __init__(
        self, given: Tags = (None, None), trained_on: Languages | None = None, graph: Graph | None = None
    ) -> None:
        self._given = _filled(given, (None, None))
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

    def checking_fit(self, segments: Iterable[Segment]) -> Iterator[Segment]:
        """The same segments. A file that takes its languages from the graph or the model must fit them."""
        for file, group in groupby(segments, lambda segment: segment.file):
            first = next(group)
            stated = _filled((first.source_lang, first.target_lang), self._given)
            sample = [first]
            if file and not all(stated):
                sample += islice(group, _SAMPLE)  # noqa: B031
                self._require_fit(sample, stated)
            yield from chain(sample, group)  # noqa: B031

    def _require_fit(self, sample: list[Segment], stated: Tags) -> None:
        languages = self.of(sample[0])
        translations = [segment.translation for segment in sample if segment.translation != segment.source]
        # A few translations in another language are faults of the job, and get alarms.
        sides = [segment.source for segment in sample], translations if len(translations) >= _FEW else []
        for name, texts, language, tag in zip(
            ("sources", "translations"), sides, languages, stated, strict=True
        ):
            if not tag and is_other_language(texts, language):
                raise UsageError(
                    f"{sample[0].file}: does not name its languages, and its text does not fit the "
                    f"{' to '.join(languages)} of the graph or the model: the {name} are not in {language}. "
                    "Give --source-lang and --target-lang."
                )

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
