"""Finds the stretches of time that a text names: days, weeks, months and quarters, and words such as "tomorrow"."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from recallboard.text.dates import Mention, find_dates, month_numbers
from recallboard.text.lexicon import any_of, languages, pattern, table, words

_YEAR = r"(?P<y>20[0-9]{2})(?![0-9])"
_FORMS = (
    r"(?<![\w./-])(?P<either>[0-9]{1,2})/(?P<other>[0-9]{1,2})"
    r"(?:/(?P<yy>[23][0-9])(?![0-9/]|\.[0-9])|(?=[.,;)]?$|[.,;)] ))",
    r"(?<![\w./-])(?P<d>[0-3][0-9])\.(?P<m>[01][0-9])\.(?P<yy>[23][0-9])(?![0-9]|\.[0-9])",
    rf"(?<![0-9-]){_YEAR}(?:-(?P<m>[01][0-9])|-?w(?P<week>[0-5][0-9])|[- ]?q(?P<quarter>[1-4]))(?![0-9-])",
)
_LAST_OF_RANGE = re.compile(r" ?[-–~] ?([0-9]{1,2})(?:st|nd|rd|th)?(?:, (20[0-9]{2}))?(?![\w:%]|[.-][0-9])")
_DAYS_AHEAD = 300
_REACH = 48


class Period(NamedTuple):
    start: int
    """Takes in what only leads up to the date: "5pm on", "the end of", a weekday, `[[` or `@`."""
    end: int
    last: Mention
    """Its last day."""
    is_range: bool = False
    """Days of one month, as in "Feb 2-13"."""
    has_day: bool = True

    def last_day(self, near: date | None) -> date | None:
        """Of two readings, the later. Without a year, it is the one that follows `near`, or has just passed."""
        if self.last.year is None and near is None:
            return None
        readings = (self.last.resolve(near or date.min, day_first=first, ahead=_DAYS_AHEAD) for first in (True, False))
        return max(filter(None, readings), default=None)


class RelativeDate(NamedTuple):
    start: int
    end: int
    days: int
    """From the day of writing to the latest day that it can mean. Negative for the past."""

    def last_day(self, written: date) -> date:
        return written + timedelta(days=self.days)


def find_periods(text: str) -> list[Period]:
    """In order. Beyond `find_dates`, it reads forms such as `2/15/26` that are dates only where one is expected."""
    found = [_of_day(text, mention) for mention in find_dates(text)]
    for form in _forms():
        for match in form.finditer(text):
            is_free = all(match.end() <= other.start or other.end <= match.start() for other in found)
            if is_free and (last := _last_day(match)):
                found.append(
                    Period(match.start(), match.end(), last, has_day=bool({"d", "either"} & set(form.groupindex)))
                )
    return [period._replace(start=_led_from(text, period.start)) for period in sorted(found, key=lambda one: one.start)]


def find_relative(text: str) -> Iterator[RelativeDate]:
    """Words that name a day only for a reader who knows when they were written."""
    for form, days in _relative_forms():
        for found in form.finditer(text.lower()):
            count = next((int(word) for word in re.findall("[0-9]+", found[0])), 1)
            yield RelativeDate(found.start(), found.end(), days * count)


def _of_day(text: str, mention: Mention) -> Period:
    last = _LAST_OF_RANGE.match(text, mention.end) if mention.year is None else None
    if last and mention.day < int(last[1]) <= monthrange(2000, mention.month)[1]:
        closing = mention._replace(day=int(last[1]), year=int(last[2]) if last[2] else None)
        return Period(mention.start, last.end(), closing, is_range=True)
    return Period(mention.start, mention.end, mention)


def _last_day(match: re.Match[str]) -> Mention | None:
    parts = {name: value for name, value in match.groupdict().items() if value}
    number = {name: int(value) for name, value in parts.items() if name != "name"}
    year = number.get("y") or (2000 + number["yy"] if "yy" in number else None)
    month = month_numbers().get(parts.get("name", "").lower()) or number.get("m", 3 * number.get("quarter", 4))
    try:
        if "either" in number:
            month, day = sorted((number["either"], number["other"]))
            date(2000, month, day)
            return Mention(*match.span(), year, month, day, ambiguous=month < day <= 12)
        if "week" in number:
            last = date.fromisocalendar(number["y"], number["week"], 7)
            return Mention(*match.span(), last.year, last.month, last.day)
        last = date(year or 2001, month, number.get("d", monthrange(year or 2001, month)[1]))
    except ValueError:
        return None
    return Mention(*match.span(), year, last.month, last.day)


def _led_from(text: str, start: int) -> int:
    found = _lead_in().search(text, max(0, start - _REACH), start)
    return found.start() if found else start


@cache
def _lead_in() -> re.Pattern[str]:
    return re.compile(rf"(?:(?:{pattern('dates', 'lead_in').pattern}|[\[@`*])[ ,]{{0,2}})++\Z", re.IGNORECASE)


@cache
def _forms() -> list[re.Pattern[str]]:
    names = "|".join(sorted(month_numbers(), key=len, reverse=True))
    parts = {
        "{year}": _YEAR,
        "{month}": r"(?P<m>[0-9]{1,2})",
        "{month name}": rf"(?<![a-z])(?P<name>{names})(?![a-z])",
        "{quarter}": r"(?P<quarter>[1-4])",
    }
    listed = (re.sub(r"\{[a-z ]+\}", lambda part: parts[part[0]], form) for form in words("dates", "periods"))
    return [re.compile(form, re.IGNORECASE) for form in (*_FORMS, *listed)]


@cache
def _relative_forms() -> list[tuple[re.Pattern[str], int]]:
    listed: dict[int, list[str]] = {}
    for language in languages():
        for days, phrases in table("dates", language).get("relative", {}).items():
            listed.setdefault(int(days), []).extend(phrases)
    return [(any_of(phrases), days) for days, phrases in listed.items()]
