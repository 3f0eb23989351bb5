"""The totals of a scored job, kept in memory that does not grow with its segments."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from string import punctuation

from msgspec import Struct

from qelens.lazy import lazy_pattern
from qelens.records import Estimate, Finding, Kind, Languages, Severity
from qelens.text.markup import MASK, find_markup, mask_markup

HISTOGRAM_BINS = 20

# As CAT tools count: each Han character or kana is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_WORD = lazy_pattern(rf"[{_UNSPACED}]|\w[^\s{_UNSPACED}]*")
# That takes milliseconds to compile.
_SPACED_WORD = lazy_pattern(r"\w\S*")
# With these gone from ASCII text, spaces part the same words, in a quarter of the time.
_SIGNS = punctuation.replace("_", "").encode()


class Workload(Struct):
    """Segments and their source words: all of them, and those to review."""

    segments: int = 0
    words: int = 0
    review_segments: int = 0
    review_words: int = 0


class LanguageTotals(Workload):
    alarms: int = 0
    quality_sum: float = 0.0
    # Keys with no translation, and the forms that translated plurals lack.
    missing: int = 0
    missing_forms: int = 0

    @property
    def mean_quality(self) -> float | None:
        return round(self.quality_sum / self.segments, 1) if self.segments else None


class Summary:
    def __init__(self) -> None:
        self.files: defaultdict[str, Workload] = defaultdict(Workload)
        self.languages: defaultdict[Languages, LanguageTotals] = defaultdict(LanguageTotals)
        self.alarms: Counter[tuple[Kind, Severity]] = Counter()
        self.alarmed_segments: Counter[Kind] = Counter()
        self.histogram = {"pass": [0] * HISTOGRAM_BINS, "review": [0] * HISTOGRAM_BINS}
        self._quality_sum = 0.0
        self._term_score_sum = 0.0
        self._term_scores = 0

    def add(self, estimate: Estimate) -> None:
        words = count_words(estimate.source)
        language = self.languages[estimate.languages]
        for workload in self.files[estimate.file or ""], language:
            workload.segments += 1
            workload.words += words
            if estimate.verdict == "review":
                workload.review_segments += 1
                workload.review_words += words
        language.quality_sum += estimate.quality
        earlier_alarms = language.alarms
        for finding in estimate.findings:
            if finding.kind == "aligned":
                continue
            if finding.is_alarm:
                self.alarms[finding.kind, finding.severity] += 1
                language.alarms += 1
            if finding.kind == "plural":
                language.missing_forms += len(finding.expected)
        if language.alarms > earlier_alarms:
            self.alarmed_segments.update(sorted({alarm.kind for alarm in estimate.alarms}))
        self.histogram[estimate.verdict][quality_band(estimate.quality)] += 1
        self._quality_sum += estimate.quality
        if estimate.term_score is not None:
            self._term_score_sum += estimate.term_score
            self._term_scores += 1

    @property
    def by_language(self) -> list[tuple[str, Languages, LanguageTotals]]:
        """Each pair under its name, which says the source language too if the job has several."""
        one_source = len({source for source, _ in self.languages}) == 1
        return [
            (pair[1] if one_source else " to ".join(pair), pair, self.languages[pair])
            for pair in sorted(self.languages)
        ]

    @property
    def total(self) -> Workload:
        files = self.files.values()
        return Workload(*(sum(getattr(file, name) for file in files) for name in Workload.__struct_fields__))

    @property
    def mean_quality(self) -> float:
        # Rounded, so that the error of a long sum cannot fail a gate that the mean just meets.
        return round(self._quality_sum / max(self.total.segments, 1), 6)

    @property
    def mean_term_score(self) -> float | None:
        return self._term_score_sum / self._term_scores if self._term_scores else None

    @property
    def alarms_by_kind(self) -> list[tuple[Kind, int]]:
        kinds: Counter[Kind] = Counter()
        for (kind, _), count in self.alarms.items():
            kinds[kind] += count
        return kinds.most_common()


def quality_band(quality: float) -> int:
    return min(int(quality * HISTOGRAM_BINS / 100), HISTOGRAM_BINS - 1)


def kinds_of(findings: Iterable[Finding]) -> list[str]:
    """What a page's filter lists a segment under. Only an alarm counts for its kind."""
    kinds = (
        finding.kind if finding.is_alarm or finding.kind == "out_of_kg" else "remark"
        for finding in findings
        if finding.kind != "aligned"
    )
    return list(dict.fromkeys(kinds))


def count_words(text: str) -> int:
    if "<" in text:
        text = mask_markup(text, find_markup(text)).replace(MASK, ".")
    if text.isascii():
        return len(text.encode().translate(None, _SIGNS).split())
    return len((_SPACED_WORD if max(text) < _UNSPACED[0] else _WORD).findall(text))


def worst_first(estimate: Estimate) -> tuple[bool, float]:
    """The sort key of every report."""
    return estimate.verdict == "pass", estimate.quality
