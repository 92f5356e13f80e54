"""Reads the day on which a sentence says that it stops holding."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache, lru_cache

from recallboard.rules.comparing.claim_terms import numerals
from recallboard.text.dates import find_dates
from recallboard.text.lexicon import pattern, words
from recallboard.text.periods import find_periods

_CODE = re.compile(r"`[^`\d][^`]*+`")
_RANGE_CUE = r"\d日?\W{0,3}(?:to|and|[–—~〜～至到]|- |から)| \d\d?-\d"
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
    if _is_record(text):
        return None
    return max([*_stated_ends(text, near), *(_counted_ends(text, written) if written else ())], default=None)


def _is_record(text: str) -> bool:
    """Whether its main clause tells what was, or how far some data reach."""
    claim = pattern("claims", "reason").split(text, maxsplit=1)[0]
    first = next(find_dates(claim), None)
    if first and (aside := pattern("expiry", "side_clause").search(claim, first.end)):
        claim = claim[: aside.start()]
    data, binding = (pattern("expiry", key).search(claim) for key in ("data_span", "binding"))
    return bool(pattern("narrative", "past").search(claim) or (data and not binding))


def _stated_ends(text: str, near: date | None) -> Iterator[date]:
    """A month or a quarter counts only where no day is named."""
    periods = find_periods(text)
    previous = None
    for period in [period for period in periods if period.has_day] or periods:
        between = text[previous : period.start].strip() if previous is not None else ""
        closes_range = period.is_range or pattern("expiry", "range").fullmatch(between)
        if (
            _until().search(text[max(0, period.start - _REACH) : period.start])
            or pattern("expiry", "until_after").match(text[period.end :].lstrip(" )）]"))
            or (closes_range and pattern("expiry", "holding").search(text))
        ):
            comes_round = period.last.year is None and pattern("expiry", "yearly").search(text)
            yield date.max if comes_round else period.last_day(near) or date.max
        previous = period.end


def _counted_ends(text: str, written: date) -> Iterator[date]:
    for days, period in _periods():
        if (found := period.search(text)) and written.year < date.max.year - 10:
            times = (found[1] if period.groups else "").strip()
            yield written + timedelta(days * (int(times) if times.isdigit() else numerals().get(times, 1)))


@cache
def _periods() -> list[tuple[int, re.Pattern[str]]]:
    listed = (period.partition(" ") for period in words("expiry", "periods"))
    return [(int(days), re.compile(source)) for days, _, source in listed]


@cache
def _until() -> re.Pattern[str]:
    until, gap = pattern("expiry", "until").pattern, pattern("expiry", "until_gap").pattern
    return re.compile(rf"(?:{until})(?:[^\w.;。；|·]|{gap})*+$")


@cache
def _any_cue() -> re.Pattern[str]:
    listed = [pattern("expiry", key).pattern for key in ("until", "until_after")]
    return re.compile("|".join([*listed, _RANGE_CUE, *(p.pattern for _, p in _periods())]))
