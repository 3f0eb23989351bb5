"""SubRip and WebVTT. Cues are paired by when they are shown, since their numbers shift when one is cut."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, pairwise

from msgspec.structs import replace

from qelens.files.formats.document import Edit, Lines, Message, Unwritable, line_end_of
from qelens.files.formats.notes import noted
from qelens.files.reading import InputFile
from qelens.records import NO_CONTEXT

_TIME = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,:]\d{1,3})?"
_TIMING = re.compile(rf"[ \t]*({_TIME})[ \t]*-->[ \t]*({_TIME})(?:[ \t].*)?")
# Cues that are on screen together, such as a sign and a line of speech.
_MOST_AT_ONCE = 50


class Cue(Message, frozen=True, kw_only=True):
    # In milliseconds.
    start: int
    end: int


def messages(file: InputFile, text: str) -> Iterator[Cue]:
    starts = [*Lines(text).starts, len(text)]
    lines = [text[start:end].rstrip("\r\n") for start, end in pairwise(starts)]
    is_vtt, line_end = text.startswith("WEBVTT"), line_end_of(text)
    timings = [number for number, line in enumerate(lines) if "-->" in line and re.match(r"\s*-?\d", line)]
    if not timings and not is_vtt:
        raise file.error("has no subtitles: no line is like `00:00:01,000 --> 00:00:02,500`.")
    previous = 0
    for count, (number, following) in enumerate(pairwise([*timings, len(lines)]), 1):
        if not (timing := _TIMING.fullmatch(lines[number])):
            raise file.error(
                "has times that are not like `00:00:01,000 --> 00:00:02,500`. Mend them.", number + 1
            )
        body = _body(lines[number + 1 : following], is_vtt=is_vtt, is_last=following == len(lines))
        note = _note_above(lines[previous:number]) if is_vtt else None
        previous = number + len(body)
        # From the end of the times, so that a cue with no text has a place too.
        span = starts[number] + len(lines[number]), starts[previous] + len(lines[previous])
        yield Cue(
            str(count),
            "\n".join(line.rstrip(" \t") for line in body),
            number + 2,
            partial(_translate, *span, line_end),
            noted(note, NO_CONTEXT),
            start=_milliseconds(timing[1]),
            end=_milliseconds(timing[2]),
        )


def keyed_alike(originals: list[Cue], translated: list[Cue]) -> list[Message]:
    """The source's cues, under the keys of those that translate them."""
    if len(originals) == len(translated) and _has_the_same_rhythm(originals, translated):
        return list(originals)
    ordered = sorted(translated, key=lambda cue: cue.start)
    latest_ends = list(accumulate((cue.end for cue in ordered), max))
    joined: dict[str, Message] = {}
    for cue in originals:
        first = bisect_right(latest_ends, cue.start)
        shown = [other for other in ordered[first : first + _MOST_AT_ONCE] if _mostly_together(cue, other)]
        shown = [other for other in shown if (other.start, other.end) == (cue.start, cue.end)][:1] or shown
        if not shown:
            joined[f"source {cue.key}"] = replace(cue, key=f"source {cue.key}")
        for other in shown:
            before = joined.get(other.key)
            is_split = len(shown) > 1 or (before and before.left_out)
            joined[other.key] = replace(
                before or cue,
                key=other.key,
                text=f"{before.text}\n{cue.text}" if before else cue.text,
                left_out="cues that are cut otherwise than the source's" if is_split else None,
            )
    return list(joined.values())


def _has_the_same_rhythm(originals: list[Cue], translated: list[Cue]) -> bool:
    """True too of subtitles that are all shifted by one delay."""
    delays = [other.start - cue.start for cue, other in zip(originals, translated, strict=True)]
    return all(abs(later - earlier) <= 250 for earlier, later in pairwise(delays))


def _mostly_together(one: Cue, other: Cue) -> bool:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return 2 * shared > min(one.end - one.start, other.end - other.start)


def _body(lines: list[str], *, is_vtt: bool, is_last: bool) -> list[str]:
    """In WebVTT a blank line ends a cue. In SubRip it lasts until the next one's number."""
    if is_vtt:
        end = [*lines, ""].index("")
    else:
        end = len(lines) - (not is_last and bool(lines) and lines[-1].strip().isdigit())
    while end and not lines[end - 1].strip():
        end -= 1
    return lines[:end]


def _note_above(lines: list[str]) -> str | None:
    """The last block before a cue, which may start with its name."""
    *blocks, _ = re.split(r"\n\n+", "\n".join([*lines, "-->"]))
    return blocks[-1][4:] if blocks and re.match(r"NOTE\s", blocks[-1]) else None


def _milliseconds(time: str) -> int:
    clock, fraction = re.split(r"[.,]|(?<=\d\d:\d\d:\d\d):|$", time, maxsplit=1)
    seconds = sum(int(part) * 60**power for power, part in enumerate(reversed(clock.split(":"))))
    return 1000 * seconds + int(fraction.ljust(3, "0"))


def _translate(start: int, end: int, line_end: str, new: str) -> list[Edit]:
    lines = new.split("\n")
    if "-->" in new or "\r" in new or not all(line.strip() and line[-1] not in " \t" for line in lines):
        raise Unwritable("a cue cannot hold a blank line, `-->`, or a space at the end of a line")
    return [Edit(start, end, "".join(line_end + line for line in lines))]
