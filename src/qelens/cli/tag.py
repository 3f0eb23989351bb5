"""`qelens tag`: mark the entities in sentences."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from qelens.cli.console import note, showing_progress
from qelens.cli.neural_options import options_for, read_texts
from qelens.cli.options import Encoding, TargetLang
from qelens.cli.parameters import Argument, Option
from qelens.errors import UsageError


def tag(
    file: Annotated[
        Path, Argument(help="Sentences: JSON Lines, CoNLL, one a line, or one side of a job or memory.")
    ],
    ner: Annotated[Path, Option(metavar="DIR", help="A recogniser, from `qelens train ner`.")],
    output: Annotated[Path, Option("-o", "--output", metavar="OUT.jsonl", help="One row a sentence.")],
    target_lang: TargetLang = None,
    encoding: Encoding = None,
) -> None:
    """Mark the terms or entities in sentences. Where the file has labels, report F1 against them."""
    from qelens.evaluation.entities import EntityTally
    from qelens.files.entities import Sentence, holds_sentences, read_sentences, write_sentences
    from qelens.files.reading import InputFile
    from qelens.term_models.recogniser import Recogniser

    if output.exists() and file.exists() and output.samefile(file):
        raise UsageError(f"{output}: is the input, and its labels would be lost. Give another -o.")
    if output.suffix.lower() != ".jsonl":
        raise UsageError(f"{output}: the rows are JSON Lines. Give a name that ends in .jsonl.")
    recogniser = Recogniser(ner)
    options = options_for(recogniser.language, target_lang, encoding)
    source, tally = InputFile(file, options), EntityTally()

    def tagged() -> Iterator[Sentence]:
        given = (
            read_sentences(source)
            if holds_sentences(source)
            else read_texts([file], recogniser.language, options)
        )
        for done, item in enumerate(given, 1):
            sentence = Sentence(recogniser.units(item)) if isinstance(item, str) else item
            entities = list(recogniser.tag(sentence.units))
            tally.add(sentence, entities)
            progress("Tagging", done, None)
            yield Sentence(sentence.units, entities)

    with showing_progress() as progress:
        write_sentences(output, tagged())
    note(f"Wrote {tally.found:,} entities to {output}.")
    if tally.labelled:
        scores = f"precision {tally.precision:.2f}, recall {tally.recall:.2f}, F1 {tally.f1:.2f}"
        note(f"Against the file's {tally.labelled:,} labels: {scores}.")
