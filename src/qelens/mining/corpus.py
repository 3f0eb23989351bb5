"""A memory, read once and kept in chunks for the passes that follow."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO
from zlib import crc32

import numpy as np

from qelens.mining.chunks import Chunk, TextPair, analyse_chunk, count_candidates
from qelens.mining.spool import Spool
from qelens.mining.tallies import Array, Tally, Total
from qelens.parallel import IN_PROCESS, Workers
from qelens.progress import Progress
from qelens.records import MAX_SEGMENT_LENGTH, Languages, Segment

_CHUNK_CHARACTERS = 1_000_000
# One aligner is trained on this much at most, which bounds its memory. A larger memory has several.
_SHARD_TOKENS = 8_000_000
_SHARD_CELLS = 150_000_000
_HELD_OUT_SHARE = 0.25
_HELD_OUT_PAIRS = 4000
_HELD_OUT_CHARACTERS = 600_000
_SHORTEST_HELD_OUT = 40


class Corpus:
    def __init__(self, languages: Languages, file: IO[bytes]) -> None:
        self.languages = languages
        self.size = 0
        self.skipped: Counter[str] = Counter()
        self._candidates = Total()
        # The key that each word's hash stands for.
        self.keys: dict[int, str] = {}
        self.shards: list[list[int]] = [[]]
        self.texts: Spool[list[TextPair]] = Spool(file)
        self._chunks: Spool[Chunk] = Spool(file)
        self._lots: list[Array] = []
        self.characters = self._sentences = 0

    def read(self, segments: Iterable[Segment], workers: Workers, progress: Progress) -> None:
        tokens = cells = 0
        batches = self._batches(segments)
        first = list(islice(batches, 2))
        # Starting workers would cost more than one chunk does.
        workers = workers if len(first) > 1 else IN_PROCESS
        for chunk in workers.map(partial(analyse_chunk, self.languages), chain(first, batches)):
            self._candidates.add(count_candidates(chunk))
            for side in (chunk.source, chunk.target):
                self.keys.update(zip(side.vocabulary["hash"].tolist(), side.keys, strict=True))
            if tokens > _SHARD_TOKENS or cells > _SHARD_CELLS:
                # A shard is all in memory in any case, so the disk is of use only from the second on.
                self._chunks.move_to_disk()
                self.texts.move_to_disk()
                self.shards.append([])
                tokens = cells = 0
            self._chunks.append(chunk)
            self.shards[-1].append(chunk.number)
            tokens += len(chunk.source.words) + len(chunk.target.words)
            cells += int(np.diff(chunk.source.offsets) @ np.diff(chunk.target.offsets))
            self.size += len(chunk.held_out)
            progress("Reading the memory", self.size, None)

    def take_candidates(self) -> Tally:
        """The number of pairs that each candidate is in: the largest of all tallies, so it is not kept."""
        candidates, self._candidates = self._candidates, Total()
        return candidates.result()

    def __len__(self) -> int:
        return len(self._chunks)

    def __getitem__(self, number: int) -> Chunk:
        return self._chunks[number]._replace(held_out=self._held_out(number))

    def __iter__(self) -> Iterator[Chunk]:
        return map(self.__getitem__, range(len(self)))

    def held_out_pairs(self) -> list[TextPair]:
        return [
            texts[index]
            for number, texts in enumerate(self.texts)
            for index in np.flatnonzero(self._held_out(number))
        ]

    def _held_out(self, number: int) -> Array:
        """Drawn by a hash of the source, so that the translations of one source stay together."""
        share = min(
            _HELD_OUT_SHARE, _HELD_OUT_PAIRS / (self._sentences + 1), _HELD_OUT_CHARACTERS / self.characters
        )
        return self._lots[number] < share

    def _batches(self, segments: Iterable[Segment]) -> Iterator[tuple[int, list[TextPair]]]:
        pairs: list[TextPair] = []
        characters = 0
        for pair in self._distinct_pairs(segments):
            pairs.append(pair)
            characters += len(pair[0]) + len(pair[1])
            if characters >= _CHUNK_CHARACTERS:
                yield self._keep(pairs, characters)
                pairs, characters = [], 0
        if pairs:
            yield self._keep(pairs, characters)

    def _keep(self, pairs: list[TextPair], characters: int) -> tuple[int, list[TextPair]]:
        self.texts.append(pairs)
        lots = np.array([crc32(source.encode(errors="surrogatepass")) / 2**32 for source, _ in pairs])
        # Labels of a word or two seldom raise an alarm, and would flatter the rate.
        is_sentence = np.array([len(source) + len(target) >= _SHORTEST_HELD_OUT for source, target in pairs])
        self._lots.append(np.where(is_sentence, lots, 1).astype(np.float32))
        self._sentences += int(is_sentence.sum())
        self.characters += characters
        return len(self.texts) - 1, pairs

    def _distinct_pairs(self, segments: Iterable[Segment]) -> Iterator[TextPair]:
        seen: set[int] = set()
        for segment in segments:
            pair = segment.source, segment.translation
            if segment.state == "fuzzy":
                self.skipped["fuzzy"] += 1
            elif not (pair[0].strip() and pair[1].strip()):
                self.skipped["with a blank side"] += 1
            elif len(pair[0]) > MAX_SEGMENT_LENGTH or len(pair[1]) > MAX_SEGMENT_LENGTH:
                self.skipped[f"longer than {MAX_SEGMENT_LENGTH:,} characters"] += 1
            elif pair[0] == pair[1] and pair[0].count(" ") > 1:
                self.skipped["left untranslated"] += 1
            elif (digest := hash(pair)) in seen:
                # Saying the same thing again is no further evidence.
                self.skipped["repeated"] += 1
            else:
                seen.add(digest)
                yield pair
