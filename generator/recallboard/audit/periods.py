"""Reads the day on which a sentence says that it stops holding."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache

from recallboard.audit.comparing.gist import numerals
from recallboard.language import pattern, words

_REACH = 40
"""How far from a date the word that makes it an end can stand."""


def may_state_a_period(text: str) -> bool:
    """A quick test of lower-cased text, which most entries fail."""
    return bool(_any_cue().search(text))


def last_day(sentence: str, written: date | None) -> date | None:
    """None unless it speaks of the present and names an end. Of several ends, the latest holds."""
    text = sentence.lower()
    if pattern("audit", "past").search(text) or pattern("audit", "data_span").search(text):
        return None
    ends = [*_stated_ends(text, written), *(_counted_ends(text, written) if written else ())]
    return max(ends, default=None)


def _stated_ends(text: str, written: date | None) -> Iterator[date]:
    previous_end = None
    for start, end, day in _dates(text, written):
        closes_range = previous_end is not None and pattern("audit", "range").fullmatch(
            text[previous_end:start].strip()
        )
        if (
            _until().search(text[max(0, start - _REACH) : start])
            or pattern("audit", "until_after").match(text[end:].lstrip(" )）"))
            or (closes_range and pattern("audit", "holding").search(text))
        ):
            yield day
        previous_end = end


def _dates(text: str, written: date | None) -> Iterator[tuple[int, int, date]]:
    for found in re.finditer(r"\d{4}-\d\d-\d\d", text):
        try:
            yield found.start(), found.end(), date.fromisoformat(found.group())
        except ValueError:
            continue


def _counted_ends(text: str, written: date) -> Iterator[date]:
    for days, period in _periods():
        if (found := period.search(text)) and written.year < date.max.year - 10:
            times = (found[1] if period.groups else "").strip()
            yield written + timedelta(days * (int(times) if times.isdigit() else numerals().get(times, 1)))


@cache
def _periods() -> list[tuple[int, re.Pattern[str]]]:
    listed = (period.partition(" ") for period in words("audit", "periods"))
    return [(int(days), re.compile(source)) for days, _, source in listed]


@cache
def _until() -> re.Pattern[str]:
    until, gap = pattern("audit", "until").pattern, pattern("audit", "until_gap").pattern
    return re.compile(rf"(?:{until})(?:[\s:：,`(（]|{gap})*+$")


@cache
def _any_cue() -> re.Pattern[str]:
    listed = [pattern("audit", key).pattern for key in ("until", "until_after")]
    return re.compile(
        "|".join([*listed, r"\d\W{0,3}(?:to|and|[–—~〜～至到]|- |から)", *(p.pattern for _, p in _periods())])
    )
