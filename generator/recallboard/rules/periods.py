"""Reads the day on which a sentence says that it stops holding."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache, lru_cache

from recallboard.rules.comparing.gist import numerals
from recallboard.text.dates import find_dates
from recallboard.text.lexicon import pattern, words

_CODE = re.compile(r"`[^`\d][^`]*+`")
_RANGE_CUE = r"\d日?\W{0,3}(?:to|and|[–—~〜～至到]|- |から)| \d\d?-\d"
_DAYS_AHEAD = 300
_REACH = 40
"""How far from a date the word that makes it an end can stand."""


@lru_cache(maxsize=50_000)
def may_state_a_period(text: str) -> bool:
    """A quick test, which most entries fail."""
    return bool(_any_cue().search(text.lower()))


def last_day(sentence: str, written: date | None, near: date | None) -> date | None:
    """None unless it speaks of the present and names an end. Of several ends, the latest holds.

    A time such as "two weeks" is counted from `written`; a date without a year is read as close to `near`.
    """
    text = _CODE.sub(" ", sentence).lower()
    for form in _forms("day_ranges"):
        text = form.sub(r"\g<0>\g<month>", text)
    if _is_record(text):
        return None
    return max([*_stated_ends(text, near), *(_counted_ends(text, written) if written else ())], default=None)


def _is_record(text: str) -> bool:
    """Whether its main clause tells what was, or how far some data reach."""
    claim = pattern("comparing", "reason").split(text, maxsplit=1)[0]
    first = next(find_dates(claim), None)
    if first and (aside := pattern("audit", "side_clause").search(claim, first.end)):
        claim = claim[: aside.start()]
    past, data, binding = (pattern("audit", key).search(claim) for key in ("past", "data_span", "binding"))
    return bool(past or (data and not binding))


def _stated_ends(text: str, near: date | None) -> Iterator[date]:
    previous = None
    for start, end, day in _dates(text, near):
        closes_range = previous is not None and pattern("audit", "range").fullmatch(text[previous:start].strip())
        if (
            _until().search(text[max(0, start - _REACH) : start])
            or pattern("audit", "until_after").match(text[end:].lstrip(" )）"))
            or (closes_range and pattern("audit", "holding").search(text))
        ):
            yield day
        previous = end


def _dates(text: str, near: date | None) -> Iterator[tuple[int, int, date]]:
    """A date that can be read in two ways counts as the later, and a month as its last day."""
    mentions = list(find_dates(text))
    for mention in mentions:
        readings = (mention.resolve(near or date.max, day_first=first, ahead=_DAYS_AHEAD) for first in (True, False))
        yield (
            mention.start,
            mention.end,
            max(filter(None, readings), default=date.max) if mention.year or near else date.max,
        )
    if not mentions:
        for form in _forms("months"):
            for found in form.finditer(text):
                year, month = int(found["year"]), _last_month(found.groupdict())
                if 1 <= month <= 12:
                    yield found.start(), found.end(), date(year, month, monthrange(year, month)[1])


def _last_month(parts: dict[str, str]) -> int:
    if "quarter" in parts:
        return 3 * int(parts["quarter"])
    month = parts["month"]
    return int(month) if month.isdigit() else next((found.month for found in find_dates(f"{month} 1, 2000")), 0)


@cache
def _forms(key: str) -> list[re.Pattern[str]]:
    return [re.compile(form) for form in words("audit", key)]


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
    return re.compile("|".join([*listed, _RANGE_CUE, *(p.pattern for _, p in _periods())]))
