"""The options that every scoring command shares, and the Scorer that they describe."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from qelens.cli.console import showing_progress
from qelens.cli.options import Reading
from qelens.cli.parameters import Option
from qelens.errors import UsageError
from qelens.settings import DEFAULT_CACHE_MEGABYTES, Settings, load_settings

if TYPE_CHECKING:
    from qelens.scoring.scorer import Scorer

_PANEL = "Evidence and settings"

GraphOption = Annotated[
    Path | None,
    Option("--graph", help="A term graph, from `qelens graph build`.", panel=_PANEL),
]
GlossaryOption = Annotated[
    Path | None,
    Option("--glossary", help="A glossary: TBX, MultiTerm, xlsx, CSV or TSV.", panel=_PANEL),
]
ModelOption = Annotated[
    Path | None,
    Option("--model", help="A model folder, from `qelens train`.", panel=_PANEL),
]
NerOption = Annotated[
    Path | None,
    Option("--ner", help="A term recogniser, from `qelens train ner`.", panel=_PANEL),
]
FastOption = Annotated[
    bool,
    Option("--fast", help="Terms and rules only: no encoder, no download.", panel=_PANEL),
]
ConfigOption = Annotated[
    Path | None,
    Option("--config", help="A settings file.", show_default="qelens.toml", panel=_PANEL),
]
CheckOption = Annotated[
    list[str] | None,
    Option(
        "--check",
        metavar="KIND=LEVEL",
        help="Switch a check off or set its severity, as in number=off or added=minor. Repeatable.",
        panel=_PANEL,
    ),
]
CacheOption = Annotated[
    Path | None,
    Option(
        "--cache",
        metavar="DIR",
        help="Keep what is measured here, so that a rerun measures only what changed. It quotes your text.",
        panel=_PANEL,
    ),
]
CacheSizeOption = Annotated[
    int,
    Option("--cache-size", metavar="MB", min=1, help="The cache's limit.", panel=_PANEL),
]
ThresholdOption = Annotated[
    float | None,
    Option("--pass-threshold", help="The lowest quality that passes.", panel=_PANEL),
]


class ScorerOptions(NamedTuple):
    graph: GraphOption = None
    glossary: GlossaryOption = None
    model: ModelOption = None
    ner: NerOption = None
    fast: FastOption = False
    config: ConfigOption = None
    checks: CheckOption = None
    cache: CacheOption = None
    cache_size: CacheSizeOption = DEFAULT_CACHE_MEGABYTES

    @property
    def files(self) -> list[Path | None]:
        return [self.graph, self.glossary, self.config]


def make_scorer(
    scoring: ScorerOptions, reading: Reading, pass_threshold: float | None = None, *, any_pair: bool = False
) -> "Scorer":
    settings = _settings_from(scoring.config, scoring.checks or (), pass_threshold)

    from qelens.scoring.scorer import Scorer

    scorer = Scorer(
        reading.source_lang,
        reading.target_lang,
        graph=scoring.graph,
        glossary=scoring.glossary,
        model=scoring.model,
        ner=scoring.ner,
        fast=scoring.fast,
        settings=settings,
        encoding=reading.encoding,
        any_pair=any_pair,
        cache=scoring.cache,
        cache_megabytes=scoring.cache_size,
    )
    if not scoring.fast:
        from qelens.models.encoder_store import install_encoder
        from qelens.models.reader_store import find_reader

        # The Scorer would fetch them too, but with nothing to show for the wait.
        with showing_progress() as progress:
            install_encoder(progress=progress)
            if "mistranslated" not in settings.switched_off:
                find_reader(progress)
    return scorer


def refuse_overwriting(written: Sequence[Path | None], read: Sequence[Path | None]) -> None:
    taken = [path for path in read if path and path.exists()]
    for path in filter(None, written):
        for other in taken:
            if (
                path.samefile(other)
                if path.exists() and other.exists()
                else path.resolve() == other.resolve()
            ):
                raise UsageError(
                    f"{path}: this run also uses it as an input or output. Give it another name."
                )
        taken.append(path)


def _settings_from(config: Path | None, checks: Sequence[str], pass_threshold: float | None) -> Settings:
    """The settings file, with the options laid over it."""
    settings = load_settings(config)
    for check in checks:
        kind, equals, level = check.lower().partition("=")
        if not equals:
            raise UsageError(f"--check {check}: give a kind and a level, as in --check number=off.")
        settings = settings.updated({"checks": {kind.strip(): level.strip()}}, "--check")
    if pass_threshold is not None:
        settings = settings.updated({"pass_threshold": pass_threshold}, "--pass-threshold")
    return settings
