"""A memory of many language pairs as one memory for each, read once and kept on disk."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, permutations
from pathlib import Path
from tempfile import TemporaryFile

from msgspec import msgpack
from msgspec.structs import replace

from qelens.graph.store import Graph
from qelens.parallel import Workers
from qelens.progress import Progress
from qelens.records import Languages, Segment
from qelens.scoring.languages import DefaultLanguages
from qelens.text.languages import base_language, narrower_tag

_CHUNK = 500
_SEGMENTS_WORTH_WORKERS = 15_000
_DECODER = msgpack.Decoder(list[Segment])


@contextmanager
def split_by_pair(
    memory: Iterable[Segment], fallback: Languages | None, progress: Progress
) -> Iterator[dict[Languages, Iterator[Segment]]]:
    """Among several pairs, one such as `en` to `en-GB` is left out: it has no terms to learn."""
    defaults = DefaultLanguages(trained_on=fallback)
    waiting: defaultdict[Languages, list[Segment]] = defaultdict(list)
    chunks: defaultdict[Languages, list[tuple[int, int]]] = defaultdict(list)
    with TemporaryFile() as scratch:

        def store(pair: Languages) -> None:
            chunks[pair].append((scratch.tell(), scratch.write(msgpack.encode(waiting.pop(pair)))))

        def stored(pair: Languages) -> Iterator[Segment]:
            for start, length in chunks[pair]:
                scratch.seek(start)
                yield from _DECODER.decode(scratch.read(length))

        for done, segment in enumerate(defaults.checking_fit(memory)):
            pair = defaults.of(segment)
            waiting[pair].append(Segment(segment.source, segment.translation, context=segment.context))
            if len(waiting[pair]) == _CHUNK:
                store(pair)
                progress("Reading the files", done, None)
        for pair in list(waiting):
            store(pair)
        foreign = [pair for pair in chunks if base_language(pair[0]) != base_language(pair[1])]
        yield {pair: stored(pair) for pair in sorted(foreign or chunks)}


def as_one_pair(memory: Iterable[Segment]) -> dict[Languages, Iterator[Segment]]:
    """For one file whose languages the user has named. It can be mined as it is read."""
    segments = iter(memory)
    first = list(islice(segments, _SEGMENTS_WORTH_WORKERS + 1))
    return {DefaultLanguages().of(first[0]): chain(first, segments)} if first else {}


def starting_workers(memory: Iterable[Segment], workers: Workers) -> Iterator[Segment]:
    """The same segments. If they are many, the workers get ready while the rest is read."""
    segments = iter(memory)
    yield from islice(segments, _SEGMENTS_WORTH_WORKERS)
    for segment in islice(segments, 1):
        workers.start_ahead("qelens.mining.chunks")
        yield segment
    yield from segments


def with_postedits(memory: Iterable[Segment]) -> Iterator[Segment]:
    """Where a row has a `postedit` beside the machine's translation, that is the one to learn from."""
    for segment in memory:
        postedit = segment.fields and segment.fields.get("postedit")
        is_corrected = isinstance(postedit, str) and postedit.strip()
        yield replace(segment, translation=postedit) if is_corrected else segment


def keep_apart(path: Path, pairs: Sequence[Languages]) -> None:
    """A graph takes `pt` and `pt-BR` for one pair, and the second build would replace the first."""
    alike = {first for first, second in permutations(pairs, 2) if all(map(narrower_tag, first, second))}
    if alike:
        with Graph(path, create=True) as graph:
            for pair in sorted(alike):
                graph.ensure_pair(pair, apart=True)
