"""Which sentences of a paragraph and of its translation belong together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby

from qelens.alignment.encoder_links import EncodedText, EncoderLinks
from qelens.text.sentences import sentences

Tie = tuple[int, int]

# Two sentences belong together when this share of the shorter one's content words is linked to the other.
_TIED = 0.25
# Equal sentences draw links from all over a text. Those that stray this far from the diagonal tie nothing.
_FARTHEST_TIE = 6
# Unlinked words beside a sentence may be its free translation, if they are this many and this share of it.
_ROOM_WORDS, _ROOM_SHARE = 2, 0.5


class _Sentences:
    def __init__(self, text: EncodedText, linked: Iterable[int]) -> None:
        self.text = text
        self.words = sentences(text.analysis)
        self.sentence_of = {
            word: number
            for number, words in enumerate(self.words)
            for word in words
            if text.analysis.words[word].role in ("content", "number")
        }
        self.sizes = Counter(self.sentence_of.values())
        self.content = Counter(
            number for word, number in self.sentence_of.items() if text.analysis.words[word].role == "content"
        )
        self.unlinked = Counter(self.sentence_of[word] for word in self.sentence_of.keys() - linked)

    def part(self, numbers: range) -> EncodedText:
        words = range(self.words[numbers[0]].start, self.words[numbers[-1]].stop) if numbers else range(0)
        return self.text.part(words)


def pair_sentences(links: EncoderLinks) -> list[EncoderLinks]:
    """The smallest runs of sentences that stand for each other, in order, with every word in one of them.

    Sentences with no counterpart are paired with an empty text.
    """
    source = _Sentences(links.source, (i for i, _ in links.links))
    translation = _Sentences(links.translation, (j for _, j in links.links))
    lengths = len(source.words), len(translation.words)
    if min(lengths) == 0 or max(lengths) == 1:
        return [links]
    counts = Counter(
        (source.sentence_of[i], translation.sentence_of[j])
        for i, j in links.links
        if i in source.sentence_of and j in translation.sentence_of
    )
    ties = [
        (i, j)
        for (i, j), count in counts.items()
        if count >= _TIED * min(source.sizes[i], translation.sizes[j])
        and abs(i / lengths[0] - j / lengths[1]) * min(lengths) <= _FARTHEST_TIE
    ]
    row_ties, lone_rows = _untied(ties, source, translation)
    column_ties, lone_columns = _untied([(j, i) for i, j in ties], translation, source)
    runs: list[tuple[range, range]] = []
    for rows, columns in _blocks([*ties, *row_ties, *((i, j) for j, i in column_ties)], *lengths):
        runs += zip(_trimmed(rows, lone_rows), _trimmed(columns, lone_columns), strict=True)
    parts = [(source.part(rows), translation.part(columns)) for rows, columns in runs if rows or columns]
    return [links] if len(parts) == 1 else [EncoderLinks(*part) for part in parts]


def _untied(ties: list[Tie], own: _Sentences, other: _Sentences) -> tuple[list[Tie], set[int]]:
    """Ties for the sentences that a neighbour's counterpart has room for, and those that stand alone."""
    partners = defaultdict(list)
    for number, partner in ties:
        partners[number].append(partner)
    more, alone = [], set()
    for is_tied, group in groupby(range(len(own.words)), lambda number: number in partners):
        run = list(group)
        before = max(partners.get(run[0] - 1, [-1]))
        after = min(partners.get(run[-1] + 1, [len(other.words)]))
        # Untied sentences at the same place on both sides are paired by their order.
        if is_tied or after - before > 1:
            continue
        for number in run:
            hosts = [host for host in (before, after) if 0 <= host < len(other.words)]
            host, size = max(hosts, key=other.unlinked.__getitem__), own.content[number]
            if size < _ROOM_WORDS or other.unlinked[host] >= max(_ROOM_WORDS, _ROOM_SHARE * size):
                more.append((number, host))
            else:
                alone.add(number)
    return more, alone


def _blocks(ties: list[Tie], rows: int, columns: int) -> Iterator[tuple[range, range]]:
    """Cuts as early and as often as no tie is cut through."""
    reach_of_row, reach_of_column = [0] * rows, [0] * columns
    for i, j in ties:
        reach_of_row[i], reach_of_column[j] = max(reach_of_row[i], j + 1), max(reach_of_column[j], i + 1)
    reach_of_row, reach_of_column = (list(accumulate(each, max)) for each in (reach_of_row, reach_of_column))
    top = left = 0
    while top < rows:
        bottom, right = top + 1, left + 1
        while reach_of_row[bottom - 1] > right or reach_of_column[right - 1] > bottom:
            bottom, right = max(bottom, reach_of_column[right - 1]), max(right, reach_of_row[bottom - 1])
        if bottom == rows or right == columns:
            bottom, right = rows, columns
        yield range(top, bottom), range(left, right)
        top, left = bottom, right


def _trimmed(numbers: range, alone: set[int]) -> tuple[range, range, range]:
    """The lone sentences at the start of a block, the rest of it, and those at its end."""
    rest = [number for number in numbers if number not in alone] or numbers
    return range(numbers.start, rest[0]), range(rest[0], rest[-1] + 1), range(rest[-1] + 1, numbers.stop)
