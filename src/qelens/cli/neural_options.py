"""The options that `train ner`, `train aligner` and `train encoder` share."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace

from qelens.cli.console import note
from qelens.cli.options import report_reading
from qelens.cli.parameters import Option

if TYPE_CHECKING:
    from qelens.files.reading import ReadOptions
    from qelens.records import Term

_PANEL = "Training"

Output = Annotated[Path, Option("-o", "--output", metavar="DIR", help="The model folder to write.")]
Encoder = Annotated[
    str | None,
    Option(
        metavar="NAME|DIR",
        help="A Hugging Face encoder, or a folder from `train encoder`.",
        show_default="by language",
        panel=_PANEL,
    ),
]
Layers = Annotated[int, Option(min=1, help="Cut the encoder after this layer.", panel=_PANEL)]
TrainedLayers = Annotated[
    int,
    Option(min=0, help="How many of its top layers learn. Each one adds much time.", panel=_PANEL),
]
Epochs = Annotated[int, Option(min=1, help="Passes over the data.", panel=_PANEL)]
Fgm = Annotated[bool, Option("--fgm", help="Adversarial training: twice the time a pass.", panel=_PANEL)]
Seed = Annotated[
    int,
    Option(min=0, max=2**32, help="The same seed gives the same model.", panel=_PANEL),
]
Device = Annotated[str, Option(help="Where to train, such as cuda or mps.", panel=_PANEL)]

_GLOSSARY = "Learning from a glossary"
Glossary = Annotated[Path | None, Option(help="Make examples from this glossary's terms.", panel=_GLOSSARY)]
Graph = Annotated[Path | None, Option(help="Make examples from this graph's terms.", panel=_GLOSSARY)]
PerTerm = Annotated[int, Option(min=1, help="Sentences to take for each term.", panel=_GLOSSARY)]


def options_for(language: str, target_lang: str | None, encoding: str | None) -> "ReadOptions":
    """Files with two sides have `language` as their source, unless --target-lang says it is their target."""
    from qelens.files.reading import ReadOptions

    options = ReadOptions(target_lang=target_lang, encoding=encoding)
    return options if _is_target(language, options) else replace(options, source_lang=language)


def read_texts(paths: Sequence[Path], language: str, options: "ReadOptions") -> Iterator[str]:
    """Text in `language`: lines, sentence rows, or that side of a memory."""
    from qelens.files.entities import holds_sentences, read_sentences
    from qelens.files.jobs import open_job
    from qelens.files.reading import InputFile
    from qelens.term_models.recogniser import join_units

    is_target = _is_target(language, options)
    for path in paths:
        file = InputFile(path, options)
        if path.is_dir() or not holds_sentences(file):
            job = open_job(path, options)
            yield from (segment.translation if is_target else segment.source for segment in job)
            report_reading(job)
        else:
            yield from (text if isinstance(text, str) else join_units(text) for text in read_sentences(file))


def read_terms(
    glossary: Path | None, graph: Path | None, language: str, options: "ReadOptions"
) -> "list[Term]":
    """The terms to make examples from, with `language` as their source side."""
    from qelens.files.glossaries import read_glossary
    from qelens.training.term_models.known_terms import graph_terms, turned_round, usable

    is_target = _is_target(language, options)
    terms = graph_terms(graph, language, None if is_target else options.target_lang) if graph else []
    if glossary:
        read = read_glossary(glossary, options)
        report_reading(read)
        terms += turned_round(usable(read.terms)) if is_target else usable(read.terms)
    return terms


def report_scores(measure: str, scores: Sequence[float], output: Path) -> None:
    note(f"{measure} by epoch: {', '.join(f'{score:.1f}' for score in scores)}.")
    note(f"Wrote the best, {max(scores):.1f}, to {output}.")
    if not max(scores):
        note("It has learnt nothing yet. Give more examples or more --epochs.")


def _is_target(language: str, options: "ReadOptions") -> bool:
    return options.languages == (None, language)
