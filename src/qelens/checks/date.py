"""Another month, weekday or half of the day, and a day and month that have changed places."""

import re
from collections.abc import Iterator
from itertools import islice

from qelens.checks.pair import Pair
from qelens.records import Finding, Severity, Span
from qelens.text.dates import Series, calendar_of
from qelens.text.words import Analysis

_NUMERIC_DATE = re.compile(r"\d[./-] ?\d{1,2}[./-] ?\d|\d ?[月월]")
_TIME_SIGN = re.compile(
    r"\d(?: ?[aApP]\.? ?[mM]\b|[:：]\d\d| ?(?:h\b|h\d|Uhr|uur|o.clock|heure|[点點时時시]|बजे|час))"
)
_MOST = 50


def check(pair: Pair) -> list[Finding]:
    source, text = pair.source.masked, pair.translation.masked
    has_name = bool(calendar_of(pair.source.language).sign.search(source))
    findings: list[Finding] = []
    if pair.source.has_digit:
        if has_name or _NUMERIC_DATE.search(source) or _NUMERIC_DATE.search(text):
            findings += _swapped_day_and_month(pair)
            has_name = not findings
        if _TIME_SIGN.search(source) or _TIME_SIGN.search(text):
            findings += _other_half_of_the_day(pair)
    if has_name:
        findings += [*_other_name(pair, "months"), *_other_name(pair, "days")]
    return findings


def _other_name(pair: Pair, series: Series) -> Iterator[Finding]:
    """It takes one that is lost and one that is new, since "May" and "March" are other words too."""
    source, translation = pair.source, pair.translation
    if not (olds := calendar_of(source.language).named_in(series, source)):
        return
    news = calendar_of(translation.language).named_in(series, translation)
    lost = [olds[number] for number in olds if _lacks(translation, news, series, number)]
    added = [news[number] for number in news if _lacks(source, olds, series, number)]
    for old, new in zip(lost, added, strict=False):
        yield _finding(old, new, "major")


def _lacks(text: Analysis, named: dict[int, Span], series: Series, number: int) -> bool:
    """The names of others are no mention of it, though "juillet" starts like "juin"."""
    rest = text.masked
    for span in named.values():
        rest = rest.replace(span.text, " ")
    if number in named or (
        series == "months" and re.search(rf"(?<!\d)0?{number}/|[./-]0?{number}[./-]", rest)
    ):
        return False
    return not calendar_of(text.language).may_mention(series, number, rest)


def _swapped_day_and_month(pair: Pair) -> Iterator[Finding]:
    texts = pair.source, pair.translation
    olds, news = (
        {date[:2]: date for date in calendar_of(each.language).dates(each.masked)} for each in texts
    )
    for (month, day), old in olds.items():
        if (month, day) not in news and (day, month) not in olds and (new := news.get((day, month))):
            if max(month, day) > 12:
                continue
            was, now = Span.of(texts[0].text, old.start, old.end), Span.of(texts[1].text, new.start, new.end)
            message = (
                f"“{was.text}” is day {day} of month {month}, and “{now.text}” is day {month} of month {day}."
            )
            yield _finding(was, now, "major" if old.is_sure and new.is_sure else "minor", message)


def _other_half_of_the_day(pair: Pair) -> Iterator[Finding]:
    source, translation = pair.source, pair.translation
    calendar = calendar_of(translation.language)
    olds = list(islice(calendar_of(source.language).times(source.masked), _MOST))
    news = list(islice(calendar.times(translation.masked), _MOST))
    for old in olds:
        if not old.is_time or len(old.hours) != 1:
            continue
        (hour,) = old.hours
        alike = [new for new in news if new.hour % 12 == hour % 12]
        if any(new.hours == old.hours for new in alike):
            continue
        for new in alike:
            spans = Span.of(source.text, old.start, old.end), Span.of(translation.text, new.start, new.end)
            if not new.is_time or any(each is not old and each.hours & new.hours for each in olds):
                continue
            if len(new.hours) == 1:
                yield _finding(*spans, "critical")
            # Where clocks have 24 hours, a bare 7:00 is in the morning.
            elif hour > 12 and calendar.has_24_hours and not calendar.speaks_of(hour, translation.masked):
                yield _finding(*spans, "minor")
            break


def _finding(old: Span, new: Span, severity: Severity, message: str = "") -> Finding:
    message = message or f"The source has “{old.text}” where the translation has “{new.text}”."
    return Finding(kind="number", severity=severity, source=old, translation=new, message=message)
