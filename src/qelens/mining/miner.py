"""From a corpus to its terms' translations, by counts and by whatever models the build was given."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from qelens.alignment.symmetrise import Links
from qelens.mining import selection
from qelens.mining.corpus import Corpus
from qelens.mining.edges import spell_out
from qelens.mining.lexicon import WordCounts
from qelens.mining.passes import Passes
from qelens.mining.tallies import Tally, select
from qelens.mining.tokens import key_hash
from qelens.parallel import Workers
from qelens.progress import Progress
from qelens.records import Languages, Term
from qelens.text.analysis import analyser_for

# Past this size, counts align words about as well as the encoder does, and a hundred times as fast.
_MOST_CHARACTERS_TO_ENCODE = 1_500_000


class Mined(NamedTuple):
    edges: Tally
    words: WordCounts
    keys: dict[int, str]
    # The part that each model played, and which one it was.
    models: dict[str, str]


class Miner:
    """Models are opened here, so that a wrong one is refused before the memory is read."""

    def __init__(
        self,
        languages: Languages,
        glossary: Sequence[Term],
        *,
        fast: bool,
        ner: Sequence[Path],
        aligner: Path | None,
        progress: Progress,
    ) -> None:
        self._glossary_terms = [key_hash(analyser_for(languages[0]).key(term.source))[0] for term in glossary]
        self._models = {"word links": "fast_align"}
        self._trained = None
        if ner or aligner:
            from qelens.mining.neural import open_models

            self._trained = open_models(languages, ner, aligner)
        self.encoder = None
        if not fast:
            from qelens.models.encoder_store import load_encoder

            encoder = load_encoder(progress)
            self.encoder = encoder if all(map(encoder.config.knows, languages)) else None

    def mine(self, corpus: Corpus, workers: Workers, progress: Progress) -> Mined:
        passes = Passes(corpus, workers, progress)
        types, target_terms = (self._recognise(corpus, side, progress) for side in (0, 1))
        seeds = np.array([*self._glossary_terms, *(types or ())], np.uint64)
        trusted = self._encoder_links(corpus, progress)
        terms = selection.frequent_terms(corpus.take_candidates(), seeds, trusted_links=bool(trusted))
        if types is not None:
            terms = select(terms, terms["is_seed"])
            # Where counts can judge a recognised term, they do. A seed keeps even its stray translations.
            in_glossary = np.isin(terms["key"], np.array(self._glossary_terms, np.uint64))
            terms["is_seed"] = in_glossary | (terms["count"] <= selection.FEWEST_USES)
        projections, words = passes.project(terms, trusted)
        aligner = self._trained and self._trained.aligner
        if aligner:
            from qelens.mining.neural import realigned

            self._models["aligner"] = aligner.fingerprint
            projections = realigned(aligner, corpus, terms, projections, progress)
        if target_terms is not None:
            projections = select(
                projections, np.isin(projections["target"], np.array(list(target_terms), np.uint64))
            )
        edges = selection.rank_translations(terms, projections, corpus.size, trusted_links=bool(trusted))
        meetings, unrivalled = passes.meetings(edges)
        edges = selection.without_junk(
            spell_out(selection.true_alternatives(edges, meetings, unrivalled), corpus)
        )
        edges["type"] = np.array([(types or {}).get(source) for source in edges["source"].tolist()], object)
        return Mined(edges | passes.outcomes(edges), words, corpus.keys, self._models)

    def _recognise(self, corpus: Corpus, side: int, progress: Progress) -> dict[int, str] | None:
        recogniser = (
            self._trained and (self._trained.source_recogniser, self._trained.target_recogniser)[side]
        )
        if not recogniser:
            return None
        from qelens.mining.neural import recognised_terms

        self._models[f"{corpus.languages[side]} recogniser"] = recogniser.fingerprint
        return recognised_terms(recogniser, corpus, side, progress)

    def _encoder_links(self, corpus: Corpus, progress: Progress) -> list[Links] | None:
        if not self.encoder or corpus.characters > _MOST_CHARACTERS_TO_ENCODE:
            return None
        from qelens.mining.neural import encoder_links

        self._models["word links"] = f"{self.encoder.config.name} and fast_align"
        return encoder_links(self.encoder, corpus, progress)
