"""`Scorer`: segments in, estimates out."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import msgpack

from qelens.detectors.lineup import line_up
from qelens.detectors.terms import TermDetector
from qelens.errors import ModelError
from qelens.graph.store import Graph
from qelens.parallel import IN_PROCESS, Workers, chunked, collector_paused
from qelens.records import Estimate, Languages, Segment, Term, digest
from qelens.scoring.assessment import FORMAT_VERSION, Assessment, Assessor
from qelens.scoring.judge import judge, pass_threshold
from qelens.scoring.languages import DefaultLanguages
from qelens.scoring.reuse import Reuse
from qelens.scoring.segments import SegmentLike, as_segment, batches
from qelens.settings import DEFAULT_CACHE_MEGABYTES, Settings

if TYPE_CHECKING:
    from qelens.scoring.arguments import ScorerArguments

PathName = str | PathLike[str]

_CHUNK_FOR_WORKER = 1000


class Scorer:
    """Scores translations against a graph, a glossary, both or neither.

    Languages may be left out where the segments name them or the graph holds one pair. A change to the graph,
    from any process, holds from the next call on. A pair that the graph or the glossary lacks is an error,
    unless `any_pair`: then the other checks run, and `notes` says so. With a `cache` folder, what is measured
    is kept there for later calls and later runs.
    """

    def __init__(
        self,
        source_lang: str | None = None,
        target_lang: str | None = None,
        *,
        graph: PathName | Graph | None = None,
        glossary: PathName | Iterable[Term] | None = None,
        model: PathName | None = None,
        ner: PathName | None = None,
        fast: bool = False,
        settings: Settings | None = None,
        encoding: str | None = None,
        any_pair: bool = False,
        cache: PathName | None = None,
        cache_megabytes: float = DEFAULT_CACHE_MEGABYTES,
    ) -> None:
        self.settings = Settings().updated(msgspec.structs.asdict(settings)) if settings else Settings()
        self.graph = graph if graph is None or isinstance(graph, Graph) else Graph(Path(graph))
        self.fast = fast
        terms = Path(glossary) if isinstance(glossary, str | PathLike) else glossary
        self._arguments: dict[str, Any] = {
            "graph": self.graph,
            "glossary": terms if terms is None or isinstance(terms, Path) else list(terms),
            "model": Path(model) if model else None,
            "ner": Path(ner) if ner else None,
            "fast": fast,
            "settings": self.settings,
            "encoding": encoding,
            "any_pair": any_pair,
        }
        self.terms = TermDetector(
            self.graph, self._arguments["glossary"], self._arguments["ner"], encoding, any_pair=any_pair
        )
        detectors = line_up(self.terms, self._arguments["model"], self.settings, fast=fast)
        self.assessor = Assessor(detectors, self.settings)
        trained_on = next(filter(None, (detector.trained_on for detector in detectors)), None)
        self.default_languages = DefaultLanguages((source_lang, target_lang), trained_on, self.graph)
        self._revision = self.graph.revision if self.graph else 0
        if source_lang and target_lang:
            self.assessor.prepare(self.default_languages.of(Segment("", "")))
        self._cache = None
        if cache:
            from qelens.scoring.assessment_cache import AssessmentCache

            self._cache = AssessmentCache(Path(cache), cache_megabytes)

    @property
    def languages(self) -> Languages | None:
        return self.default_languages.pair

    @property
    def model_name(self) -> str:
        """Stands for the models that give the scores, with digests of their files."""
        return self.assessor.model_name()

    @property
    def signature(self) -> str:
        """Everything that can move a score, for the languages scored so far."""
        parts = self.assessor.fingerprint(self.assessor.pairs)
        for name, value in msgspec.structs.asdict(self.settings).items():
            if name == "languages" and value:
                value = digest(repr({tag: {**table, "rules": None} for tag, table in sorted(value.items())}))
            elif isinstance(value, dict):
                value = ",".join(f"{key}={item}" for key, item in sorted(value.items()))
            # The rules name their own options.
            if value and name != "rules":
                parts[name] = str(value)
        parts["pass_threshold"] = f"{pass_threshold(self.settings, self.model_name):g}"
        return "|".join(f"{name}:{value}" for name, value in parts.items())

    @property
    def notes(self) -> list[str]:
        """Which of the pairs scored so far the graph or the glossary has no terms for."""
        return self.terms.notes

    def score(self, source: str, translation: str) -> Estimate:
        return next(self.score_all([(source, translation)]))

    def score_all(self, segments: Iterable[SegmentLike], workers: Workers = IN_PROCESS) -> Iterator[Estimate]:
        """One estimate a segment, lazily and in order. Pairs and dicts serve as segments too."""
        for segment, assessment in self.assess_all(self.prepare_all(segments), workers):
            yield judge(segment, assessment, self.settings)

    def prepare_all(self, segments: Iterable[SegmentLike]) -> Iterator[Segment]:
        """Each with an id and its languages, and so its key, and with nothing that a worker does not need."""
        self._follow_graph()
        given = (as_segment(segment, number) for number, segment in enumerate(segments, 1))
        for number, segment in enumerate(self.default_languages.checking_fit(given), 1):
            languages = self.default_languages.of(segment)
            self.assessor.prepare(languages)
            where = segment.file, segment.line, number if segment.id is None else segment.id
            yield Segment(
                segment.source, segment.translation, *where, segment.state, *languages, None, segment.context
            )

    def assess_all(
        self, prepared: Iterable[Segment], workers: Workers = IN_PROCESS
    ) -> Iterator[tuple[Segment, Assessment]]:
        """A segment that has come before, or that the cache has, is not assessed again."""
        if self._cache:
            self._follow_graph()
        reuse = Reuse(self.assessor, self._cache)
        if workers.executor is None:
            return reuse.assessed(batches(prepared), partial(map, self._assess))
        return reuse.assessed(chunked(prepared, _CHUNK_FOR_WORKER), partial(self._assess_by, workers))

    def is_valid(self, stored: Assessment, segment: Segment) -> bool:
        """Whether assessing this prepared segment now would give `stored`."""
        self._follow_graph()
        return stored.format_version == FORMAT_VERSION and stored.identity == self.assessor.identity(segment)

    def _assess_by(self, workers: Workers, chunks: Iterator[list[Segment]]) -> Iterator[list[Assessment]]:
        from qelens.scoring.arguments import ScorerArguments

        arguments = ScorerArguments(self._arguments, self.model_name, carry_files=workers.is_remote)
        for packed in workers.map(_assess_in_worker, map(msgpack.encode, chunks), arguments):
            yield msgpack.decode(packed, type=list[Assessment])

    def _assess(self, segments: list[Segment]) -> list[Assessment]:
        # Preparing a pair may write to the graph, so it cannot wait for the lock.
        for languages in dict.fromkeys(segment.languages for segment in segments):
            self.assessor.prepare(languages)
        with self.graph.reading() if self.graph and self.fast else nullcontext(), collector_paused():
            self._follow_graph()
            return self.assessor.assess(segments)

    def _follow_graph(self) -> None:
        if self.graph and (revision := self.graph.revision) != self._revision:
            self._revision = revision
            self.default_languages.forget()
            self.terms.forget()
            self.assessor.forget()


_worker_state = threading.local()


def _assess_in_worker(arguments: "ScorerArguments", packed: bytes) -> bytes:
    """Segments and assessments travel as MessagePack, which is ten times as fast as pickle for them."""
    if getattr(_worker_state, "identity", None) != arguments.identity:
        scorer = Scorer(**arguments.unpack())
        if (name := scorer.model_name) != arguments.model_name:
            raise ModelError(f"A worker has the models {name}, and this run has {arguments.model_name}.")
        vars(_worker_state).update(scorer=scorer, arguments=arguments, identity=arguments.identity)
    scorer = _worker_state.scorer
    chunks = batches(msgpack.decode(packed, type=list[Segment]))
    return msgpack.encode([assessment for chunk in chunks for assessment in scorer._assess(chunk)])
