"""`Scorer`: segments in, estimates out."""

import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import msgpack

from qelens.checks.pair import Pair
from qelens.errors import ModelError, UsageError
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.parallel import IN_PROCESS, Workers, chunked
from qelens.records import Estimate, Finding, Languages, Segment, Term
from qelens.scoring.inspector import Inspector
from qelens.scoring.recipe import Recipe
from qelens.scoring.scores import (
    FAST_PASS_THRESHOLD,
    PASS_THRESHOLD,
    lowered,
    share_left,
    term_score,
    verdict,
)
from qelens.scoring.segments import SegmentLike, as_segment, batches
from qelens.settings import Settings
from qelens.text.languages import base_language, normalise_tag
from qelens.version import __version__

if TYPE_CHECKING:
    from qelens.files.glossaries import Glossary
    from qelens.scoring.appraiser import Appraiser

PathName = str | PathLike[str]

# So few that a writer to the graph hardly waits for them.
_FEW_SEGMENTS = 32
_CHUNK_FOR_WORKER = 1000


class Scorer:
    """Scores translations against a graph, a glossary, both or neither.

    Languages may be left out where the segments name them or the graph holds one pair. A change to the graph,
    from any process, holds from the next call on.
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
    ) -> None:
        self.settings = Settings().updated(msgspec.structs.asdict(settings)) if settings else Settings()
        self.graph = graph if graph is None or isinstance(graph, Graph) else Graph(Path(graph))
        self.fast = fast
        self._source_lang = normalise_tag(source_lang) if source_lang else None
        self._target_lang = normalise_tag(target_lang) if target_lang else None
        self._glossary = _glossary_from(glossary)
        # The glossary file as it was read for each pair, with its notes and the rows passed over.
        self.glossaries: list[Glossary] = []
        self._encoding = encoding
        self._model = Path(model) if model else None
        self._appraiser = None
        if self._model or not fast:
            from qelens.scoring.appraiser import Appraiser

            self._appraiser = Appraiser(self._model, fast=fast)
        self._trained_on = self._appraiser.languages if self._appraiser else None
        self._ner = Path(ner) if ner else None
        self._recogniser = None
        if self._ner:
            from qelens.models.recogniser import Recogniser

            self._recogniser = Recogniser(self._ner)
        self._revision = self.graph.revision if self.graph else 0
        self._resolved: dict[tuple[str | None, str | None], Languages] = {}
        self._inspectors: dict[Languages, Inspector] = {}
        if self._source_lang and self._target_lang:
            self._inspector((self._source_lang, self._target_lang))

    @property
    def languages(self) -> Languages | None:
        """The pair for segments that name none, if there is one."""
        try:
            return self.languages_of(Segment("", ""))
        except UsageError:
            return None

    @property
    def pass_threshold(self) -> float:
        if self.settings.pass_threshold is not None:
            return self.settings.pass_threshold
        usual = PASS_THRESHOLD if self._appraiser else FAST_PASS_THRESHOLD
        return self.settings.calibrated.get(self.model_name, usual)

    @property
    def model_name(self) -> str:
        """Stands for the models that give the scores, with digests of their files."""
        return self._appraiser.name if self._appraiser else "fast"

    @property
    def signature(self) -> str:
        """Everything that can move a score, for the languages scored so far."""
        parts = {"qelens": __version__, "model": self.model_name}
        for languages, inspector in self._inspectors.items():
            parts |= {
                tag: analyser.signature for tag, analyser in zip(languages, inspector.analysers, strict=True)
            }
            if self._glossary is not None:
                parts[f"glossary.{'>'.join(languages)}"] = inspector.terminologies[-1].graph.stamp
        parts["pairs"] = ",".join(">".join(languages) for languages in self._inspectors)
        parts["graph"] = self.graph.stamp if self.graph else "none"
        if self._recogniser:
            parts["ner"] = self._recogniser.fingerprint
        for name, value in msgspec.structs.asdict(self.settings).items():
            if isinstance(value, dict):
                value = ",".join(f"{key}={item}" for key, item in sorted(value.items()))
            if value and name != "calibrated":
                parts[name] = str(value)
        parts["pass_threshold"] = f"{self.pass_threshold:g}"
        return "|".join(f"{name}:{value}" for name, value in parts.items())

    def score(self, source: str, translation: str) -> Estimate:
        return next(self.score_all([(source, translation)]))

    def score_all(self, segments: Iterable[SegmentLike], workers: Workers = IN_PROCESS) -> Iterator[Estimate]:
        """One estimate a segment, lazily and in order. Pairs and dicts serve as segments too."""
        prepared = (self._prepared(segment, number) for number, segment in enumerate(segments, 1))
        results: Iterator[list[Estimate]]
        if workers.executor is None:
            chunks = chunked(prepared, _FEW_SEGMENTS) if self.fast else batches(prepared)
            results = map(self._score_chunk, chunks)
        else:
            recipe = Recipe(self._arguments(), self.model_name, carry_files=workers.is_remote)
            packed = workers.map(
                _score_in_worker, map(msgpack.encode, chunked(prepared, _CHUNK_FOR_WORKER)), recipe
            )
            results = (msgpack.decode(estimates, type=list[Estimate]) for estimates in packed)
        for estimates in results:
            yield from estimates

    def languages_of(self, segment: Segment) -> Languages:
        named = segment.source_lang or self._source_lang, segment.target_lang or self._target_lang
        if named not in self._resolved:
            source_lang, target_lang = (normalise_tag(tag) if tag else None for tag in named)
            if self._trained_on:
                source_lang, target_lang = (
                    source_lang or self._trained_on[0],
                    target_lang or self._trained_on[1],
                )
            if not (source_lang and target_lang) and self.graph:
                stored = self.graph.require_pair(source_lang, target_lang)
                source_lang, target_lang = source_lang or stored[0], target_lang or stored[1]
            if not (source_lang and target_lang):
                where = (
                    f"{segment.file}: the file does not name its languages"
                    if segment.file
                    else "No languages"
                )
                raise UsageError(
                    f"{where}. Give --source-lang and --target-lang (source_lang and target_lang)."
                )
            self._resolved[named] = source_lang, target_lang
        return self._resolved[named]

    def inspector(self, languages: Languages) -> Inspector:
        """The checks for one pair, in step with the graph."""
        self._follow_graph()
        return self._inspector(languages)

    def evidence(self, source_text: str, languages: Languages) -> list[Term]:
        """What the graph and the glossary hold for a source term, best translation first."""
        inspector = self._inspector(languages)
        entry = inspector.terms and inspector.terms.matcher.entry(inspector.analysers[0].key(source_text))
        return entry.ranked_terms() if entry else []

    def without(self, estimate: Estimate, dismissed: Collection[Finding]) -> Estimate:
        """`estimate` as it stands once a person has dismissed some of its alarms, which stay as `info`."""
        findings = [
            msgspec.structs.replace(finding, severity="info") if finding in dismissed else finding
            for finding in estimate.findings
        ]
        segment = Segment(estimate.source, estimate.translation, estimate.file, estimate.line, estimate.id)
        cost = lowered(1, [finding for finding in estimate.findings if finding in dismissed])
        if not (self._appraiser and cost):
            return self._estimate(segment, findings)
        return self._estimate(segment, findings, min(estimate.quality / cost, 100), estimate.effort)

    def _prepared(self, given: SegmentLike, number: int) -> Segment:
        """A segment with its languages settled, and nothing that a worker does not need."""
        segment = as_segment(given, number)
        languages = self.languages_of(segment)
        self._inspector(languages)
        identifier = number if segment.id is None else segment.id
        return Segment(
            segment.source,
            segment.translation,
            segment.file,
            segment.line,
            identifier,
            segment.state,
            *languages,
        )

    def _score_chunk(self, segments: list[Segment]) -> list[Estimate]:
        if self._appraiser:
            self._follow_graph()
            return [e for batch in batches(segments) for e in self._appraise(batch, self._appraiser)]
        return [e for few in chunked(segments, _FEW_SEGMENTS) for e in self._inspect(few)]

    def _inspect(self, segments: list[Segment]) -> list[Estimate]:
        inspectors = list(map(self._inspector_of, segments))
        with self.graph.reading() if self.graph else nullcontext():
            self._follow_graph()
            return [
                self._estimate(segment, inspector.inspect(segment.source, segment.translation))
                for segment, inspector in zip(segments, inspectors, strict=True)
            ]

    def _appraise(self, segments: list[Segment], appraiser: "Appraiser") -> Iterator[Estimate]:
        reads = [
            self._inspector_of(segment).read(segment.source, segment.translation) for segment in segments
        ]
        all_links = iter(appraiser.link([read for read in reads if isinstance(read, Pair)]))
        for segment, read in zip(segments, reads, strict=True):
            if not isinstance(read, Pair):
                yield self._estimate(segment, read)
                continue
            inspector = self._inspector_of(segment)
            draft = inspector.begin(read)
            meaning = appraiser.understand(next(all_links), draft.rule_findings)
            checked = inspector.finish(draft, meaning)
            findings, prediction = appraiser.appraise(read, meaning, checked)
            findings = inspector.settle(findings)
            if prediction is None:
                yield self._estimate(segment, findings)
                continue
            # The estimator's own findings are in its score already.
            others = [f for f in findings if f.kind not in ("omitted", "added") or f in checked]
            yield self._estimate(segment, findings, lowered(prediction.quality, others), prediction.effort)

    def _estimate(
        self,
        segment: Segment,
        findings: list[Finding],
        quality: float | None = None,
        effort: float | None = None,
    ) -> Estimate:
        quality = round(100 * share_left(findings) if quality is None else quality, 2)
        return Estimate(
            source=segment.source,
            translation=segment.translation,
            file=segment.file,
            line=segment.line,
            id=segment.id,
            term_score=term_score(findings, self.settings),
            quality=quality,
            effort=None if effort is None else round(effort, 4),
            verdict=verdict(quality, findings, self.pass_threshold),
            findings=findings,
        )

    def _inspector_of(self, segment: Segment) -> Inspector:
        return self._inspector(self.languages_of(segment))

    def _follow_graph(self) -> None:
        if self.graph and (revision := self.graph.revision) != self._revision:
            self._revision = revision
            self._resolved.clear()
            for inspector in list(self._inspectors.values()):
                inspector.forget_terms()

    def _inspector(self, languages: Languages) -> Inspector:
        if languages not in self._inspectors:
            trained = self._trained_on
            if trained and list(map(base_language, trained)) != list(map(base_language, languages)):
                raise ModelError(
                    f"{self._model}: was trained on {'>'.join(trained)}, but the segments are "
                    f"{'>'.join(languages)}. Leave out --model, or train one for this pair."
                )
            recogniser = self._recogniser
            if recogniser and base_language(recogniser.language) != base_language(languages[0]):
                raise ModelError(
                    f"{self._ner}: finds terms in {recogniser.language}, but the source is {languages[0]}."
                )
            terminologies = [Terminology(self.graph, languages)] if self.graph else []
            if self._glossary is not None:
                terminologies.append(self._glossary_terms(self._glossary, languages))
            self._inspectors[languages] = Inspector(languages, terminologies, self.settings, recogniser)
        return self._inspectors[languages]

    def _glossary_terms(self, glossary: Path | list[Term], languages: Languages) -> Terminology:
        if isinstance(glossary, Path):
            from qelens.files.glossaries import ReadOptions, read_glossary

            options = ReadOptions(source_lang=languages[0], target_lang=languages[1], encoding=self._encoding)
            self.glossaries.append(read_glossary(glossary, options))
            glossary = self.glossaries[-1].terms
        terminology = Terminology(Graph(None), languages, create=True)
        terminology.import_terms(glossary)
        return terminology

    def _arguments(self) -> dict[str, Any]:
        return {
            "graph": self.graph,
            "glossary": self._glossary,
            "model": self._model,
            "ner": self._ner,
            "fast": self.fast,
            "settings": self.settings,
            "encoding": self._encoding,
        }


_worker_state = threading.local()


def _score_in_worker(recipe: Recipe, segments: bytes) -> bytes:
    """Segments and estimates travel as MessagePack, which is ten times as fast as pickle for them."""
    if getattr(_worker_state, "identity", None) != recipe.identity:
        scorer = Scorer(**recipe.unpack())
        if scorer.model_name != recipe.model_name:
            raise ModelError(
                f"A worker has the models {scorer.model_name}, and this run has {recipe.model_name}."
            )
        _worker_state.scorer, _worker_state.recipe, _worker_state.identity = scorer, recipe, recipe.identity
    return msgpack.encode(_worker_state.scorer._score_chunk(msgpack.decode(segments, type=list[Segment])))


def _glossary_from(glossary: PathName | Iterable[Term] | None) -> Path | list[Term] | None:
    if glossary is None:
        return None
    return Path(glossary) if isinstance(glossary, str | PathLike) else list(glossary)
