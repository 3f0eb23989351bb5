"""The models that can take part in a build: the encoder, term recognisers and the entity aligner."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from qelens.alignment.encoder_links import link_words
from qelens.alignment.symmetrise import Links
from qelens.errors import ModelError
from qelens.mining.chunks import Chunk, TextPair
from qelens.mining.corpus import Corpus
from qelens.mining.projection import tally_projections
from qelens.mining.selection import FEWEST_USES, term_occurrences
from qelens.mining.tallies import Array, Tally, Total, select
from qelens.mining.tokens import key_hash
from qelens.models.encoder import Encoder
from qelens.parallel import chunked
from qelens.progress import Progress
from qelens.records import Languages
from qelens.term_models.entity_aligner import EntityAligner
from qelens.term_models.recogniser import Recogniser
from qelens.text.analysis import analyser_for
from qelens.text.candidates import may_bound_translation
from qelens.text.languages import base_language

_PAIRS_TO_ENCODE = 200
_CHARACTERS_TO_RECOGNISE = 500_000


class TrainedModels(NamedTuple):
    source_recogniser: Recogniser | None
    target_recogniser: Recogniser | None
    aligner: EntityAligner | None


def open_models(languages: Languages, recognisers: Sequence[Path], aligner: Path | None) -> TrainedModels:
    """Each recogniser serves the side whose language it has."""
    bases = [base_language(tag) for tag in languages]
    memory = f"the memory is {' to '.join(languages)}"
    by_side: list[Recogniser | None] = [None, None]
    for directory in recognisers:
        recogniser = Recogniser(directory)
        sides = [
            side for side in (0, 1) if bases[side] == base_language(recogniser.language) and not by_side[side]
        ]
        if not sides:
            raise ModelError(
                f"{directory}: finds terms in {recogniser.language}, but {memory}. One --ner a side."
            )
        by_side[sides[0]] = recogniser
    entity_aligner = EntityAligner(aligner) if aligner else None
    if entity_aligner and [base_language(tag) for tag in entity_aligner.languages] != bases:
        raise ModelError(f"{aligner}: aligns {' to '.join(entity_aligner.languages)}, but {memory}.")
    return TrainedModels(by_side[0], by_side[1], entity_aligner)


def encoder_links(encoder: Encoder, corpus: Corpus, progress: Progress) -> list[Links]:
    """Each chunk's word links. They need no counts, so they hold for a word that occurs once."""
    analysers = [analyser_for(tag) for tag in corpus.languages]
    all_links = []
    done = 0
    for chunk, texts in zip(corpus, corpus.texts, strict=True):
        tokens = [np.empty((0, 2), np.int64)]
        for batch in chunked(enumerate(texts), _PAIRS_TO_ENCODE):
            progress("Linking words with the encoder", done, corpus.size)
            pairs = [
                (analysers[0].analyse(source), analysers[1].analyse(target)) for _, (source, target) in batch
            ]
            for (pair, _), linked in zip(batch, link_words(encoder, pairs), strict=True):
                starts = chunk.source.offsets[pair], chunk.target.offsets[pair]
                tokens.append(np.array(linked.links, np.int64).reshape(-1, 2) + starts)
            done += len(batch)
        sources, targets = np.concatenate(tokens).T
        all_links.append(Links(sources, targets, np.ones(len(sources), bool)))
    return all_links


def recognised_terms(recogniser: Recogniser, corpus: Corpus, side: int, progress: Progress) -> dict[int, str]:
    """The commonest type of each term found, by its hash. A large memory is sampled evenly."""
    analyser = analyser_for(corpus.languages[side])
    characters = sum(len(pair[side]) for texts in corpus.texts for pair in texts)
    stride = characters // _CHARACTERS_TO_RECOGNISE + 1
    sample = list(dict.fromkeys(pair[side] for texts in corpus.texts for pair in texts[::stride]))
    types: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for done, text in enumerate(sample):
        progress(f"Recognising terms in {corpus.languages[side]}", done, len(sample))
        analysis = analyser.analyse(text)
        for mention in recogniser.find(analysis):
            key = " ".join(analysis.words[index].key for index in analysis.words_in(mention.span))
            types[key_hash(key)[0]][mention.type] += 1
    return {term: counts.most_common(1)[0][0] for term, counts in types.items()}


def realigned(
    aligner: EntityAligner, corpus: Corpus, terms: Tally, counted: Tally, progress: Progress
) -> Tally:
    """The `counted` projections, with the aligner's for the terms that are too rare for counts.

    A commoner term keeps what all its uses say: a few answers of the aligner are a worse guide than that.
    """
    # A phrase that occurs once, and that nothing vouches for, is not worth the time.
    is_rare = (terms["count"] <= FEWEST_USES) & (terms["is_seed"] | (terms["count"] > 1))
    rare = select(terms, is_rare)
    projections = Total([select(counted, ~np.isin(counted["source"], rare["key"]))])
    done, total = 0, int(rare["count"].sum())
    for chunk, texts in zip(corpus, corpus.texts, strict=True):
        chosen = term_occurrences(rare, chunk.source)
        pairs = chunk.source.phrases.pair[chosen]
        spans = np.zeros((len(chosen), 2), np.int64)
        for pair in np.unique(pairs):
            progress("Aligning terms", done, total)
            rows = np.flatnonzero(pairs == pair)
            spans[rows] = list(_aligned_tokens(aligner, corpus.languages, chunk, texts, chosen[rows]))
            done += len(rows)
        projections.add(tally_projections(terms, chunk, chosen, spans, np.ones(len(spans))))
    return projections.result()


def _aligned_tokens(
    aligner: EntityAligner, languages: Languages, chunk: Chunk, texts: list[TextPair], occurrences: Array
) -> Iterator[tuple[int, int]]:
    """The occurrences are all in one pair, which is encoded once."""
    phrases = chunk.source.phrases
    pair = phrases.pair[occurrences[0]]
    source, target = (
        analyser_for(tag).analyse(text) for tag, text in zip(languages, texts[pair], strict=True)
    )
    firsts = phrases.first[occurrences] - chunk.source.offsets[pair]
    terms = list(map(source.span, firsts, firsts + phrases.length[occurrences]))
    start = chunk.target.offsets[pair]
    for span in aligner.align(source, terms, target):
        words = [
            index
            for index in (target.words_in(span) if span else ())
            if may_bound_translation(target.words[index])
        ]
        yield (start + words[0], start + words[-1] + 1) if words else (0, 0)
