"""Edits that leave a translation fluent and change what it says, and harmless ones to tell them from."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from qelens.alignment.encoder_links import EncoderLinks
from qelens.models.encoder import Encoder
from qelens.parallel import chunked
from qelens.records import Span
from qelens.training.estimator.examples import link_rows
from qelens.training.estimator.rows import Row
from qelens.training.estimator.spoiling import Spoiler, edit, sources_only_of
from qelens.training.reader import english

_SOUND_ROWS = 4600
_ROWS_OF_A_LANGUAGE = 600
_LONGEST = 170
_SHARE_TURNED_ROUND = 0.55
_SHARE_WITH_A_PLACEHOLDER = 0.25


def with_changed_meanings(rows: Sequence[Row], encoder: Encoder) -> Iterator[Row]:
    """Sound rows, and short fragments of them, each with its spoiled copies."""
    chance = random.Random(0)
    sound = list({row.source: row for row in rows if _is_sound(row)}.values())
    sound = [_into_english(row) for row in chance.sample(sound, min(len(sound), _SOUND_ROWS))]
    spoiler, planter = Spoiler(), Planter(chance)
    for chunk in chunked(sound, 256):
        linked = list(zip(chunk, link_rows(encoder, chunk), strict=True))
        short = [spoiler.fragment(row, links) for row, links in linked]
        fragments = [replace(row, flipped=False) for row in short if row]
        for row, links in [*linked, *zip(fragments, link_rows(encoder, fragments), strict=True)]:
            planted = planter.plant(row, links, spoiler.spoil(row, links, 1).spoiled)
            for each in [planted, *planter.harmless(row, links)]:
                yield _turned(each) if chance.random() < _SHARE_TURNED_ROUND else each


def with_wrong_words(rows: Sequence[Row], encoder: Encoder) -> Iterator[Row]:
    """Passable rows out of English, each with spoiled copies. Few rated rows show where those go wrong."""
    chance = random.Random(0)
    by_language = defaultdict(list)
    usable = (row for row in rows if _is_sound(row) or (row.is_passable and len(row.source) < _LONGEST / 2))
    for row in {row.source: row for row in usable}.values():
        out_of_english = _turned(_into_english(row)) if _is_sound(row) else replace(row, flipped=False)
        by_language[out_of_english.languages[1]].append(out_of_english)
    spoiler = Spoiler()
    for of_language in by_language.values():
        for chunk in chunked(chance.sample(of_language, min(len(of_language), _ROWS_OF_A_LANGUAGE)), 256):
            for row, links in zip(chunk, link_rows(encoder, chunk), strict=True):
                copies = spoiler.spoil(row, links, 2).spoiled
                yield replace(row, spoiled=[replace(copy, serious=copy.wrong) for copy in copies])


class Planter:
    """Edits English translations. Wrong names come from those that it has been shown before."""

    def __init__(self, chance: random.Random) -> None:
        self._random = chance
        self._names: list[str] = []

    def plant(self, row: Row, links: EncoderLinks, others: Sequence[Row] = ()) -> Row:
        """`row` with two spoiled copies if it can have them, and now and then one of the `others`."""
        bare = Row(source=row.source, translation=row.translation, languages=row.languages)
        kinds = {self._negate: 2.0, self._oppose: 4.0, self._rename: 2.0, self._drop_clause: 1.0}
        order = sorted(kinds, key=lambda kind: self._random.expovariate(kinds[kind]))
        copies = [copy for kind in order if (copy := kind(bare, links))][:2]
        if len(copies) < 2 or self._random.random() < 0.5:
            copies += others
        return replace(row, spoiled=copies)

    def harmless(self, row: Row, links: EncoderLinks) -> Iterator[Row]:
        """Sometimes the row in other words, and sometimes with a placeholder on both sides."""
        if (swap := self._swap(row.translation, english.ALIKE)) and self._random.random() < 0.4:
            yield replace(edit(row, *swap), wrong=[])
        source, translation = links.source.analysis, links.translation.analysis
        nouns = [
            (source.span(i, i + 1), translation.span(j, j + 1))
            for i, j in links.links
            if (word := translation.words[j]).role == "number" or (j and word.text.istitle())
        ]
        if nouns and self._random.random() < _SHARE_WITH_A_PLACEHOLDER:
            first, second = self._random.choice(nouns)
            masked = replace(edit(row, second.start, second.end, "{0}"), wrong=[])
            yield replace(masked, source=f"{row.source[: first.start]}{{0}}{row.source[first.end :]}")

    def _negate(self, row: Row, links: EncoderLinks) -> Row | None:
        for rules in (english.AFFIRMATIONS, english.NEGATIONS):
            found = [(match, new) for old, new in rules for match in re.finditer(old, row.translation)]
            if found:
                match, new = self._random.choice(found)
                return _flipped(row, links, *match.span(), match.expand(new))
        return None

    def _oppose(self, row: Row, links: EncoderLinks) -> Row | None:
        swap = self._swap(row.translation, english.OPPOSITES)
        return swap and _flipped(row, links, *swap)

    def _rename(self, row: Row, links: EncoderLinks) -> Row | None:
        if not (found := list(english.NAME.finditer(row.translation))):
            return None
        match = self._random.choice(found)
        self._names.append(match[0])
        name = self._random.choice(self._names)
        return None if name in row.translation else _flipped(row, links, *match.span(), name)

    def _drop_clause(self, row: Row, links: EncoderLinks) -> Row | None:
        text = row.translation
        cuts = [match.start() for match in english.CLAUSE_BREAK.finditer(text) if match.start() > 12]
        if not cuts:
            return None
        start = self._random.choice(cuts)
        end = self._random.choice([cut for cut in cuts if cut > start] + [len(text.rstrip(".!?"))])
        omitted = sources_only_of(links, links.translation.analysis.words_in(Span(start, end, "")))
        if len(omitted) < 2:
            return None
        whole = [(omitted[0][0], omitted[-1][1])]
        is_compact = whole[0][1] - whole[0][0] < 2 * sum(stop - first for first, stop in omitted)
        return replace(
            row, translation=text[:start] + text[end:], omitted=whole if is_compact else omitted, added=[]
        )

    def _swap(self, text: str, swaps: english.Swaps) -> tuple[int, int, str] | None:
        if not (found := list(swaps.pattern.finditer(text))):
            return None
        # The longer words are the rarer ones.
        (match,) = self._random.choices(found, [len(match[0]) ** 2 for match in found])
        return *match.span(), self._random.choice(swaps.others[match[0]])


def _flipped(row: Row, links: EncoderLinks, start: int, end: int, text: str) -> Row:
    """A removal is marked on the next word."""
    source, translation = links.source.analysis, links.translation.analysis
    words = translation.words_in(Span(start, end, ""))
    counterparts = [(source.starts[i], source.ends[i]) for i, j in links.links if j in words]
    copy = edit(row, start, end, text)
    wrong = copy.wrong if text else [(start, start + 3)]
    return replace(copy, flipped=True, wrong=wrong, serious=wrong, contradicted=counterparts or None)


def _is_sound(row: Row) -> bool:
    is_short = max(len(row.source), len(row.translation)) <= _LONGEST
    return is_short and row.omitted == [] == row.added and not row.major


def _into_english(row: Row) -> Row:
    sound = Row(
        source=row.source,
        translation=row.translation,
        languages=row.languages,
        quality=row.quality,
        flipped=False,
        serious=[],
        contradicted=[],
        omitted=[],
        added=[],
    )
    return sound if row.languages[1] == "en" else _turned(sound)


def _turned(row: Row) -> Row:
    """The other way round, so that the edits are in the source and the translation is as it was written."""
    return Row(
        source=row.translation,
        translation=row.source,
        languages=(row.languages[1], row.languages[0]),
        quality=row.quality,
        flipped=row.flipped,
        serious=row.contradicted,
        contradicted=row.serious,
        omitted=row.added,
        added=row.omitted,
        # A shuffled or repetitive source is no fault of the translation.
        spoiled=[_turned(copy) for copy in row.spoiled if copy.flipped or copy.omitted or copy.added],
    )
