"""Finds dates in text and in file names."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from recallboard.text.lexicon import languages, table, words

_YEAR = r"(?:19|20)[0-9]{2}"
_NUMERIC = (
    rf"(?P<y>{_YEAR})(?P<mark>[-/._])(?P<m>[0-9]{{1,2}})(?P=mark)(?P<d>[0-9]{{1,2}})(?![0-9])",
    r"(?P<y>20[0-9]{2})(?P<m>[01][0-9])(?P<d>[0-3][0-9])(?![0-9])",
    rf"(?P<d>[0-9]{{1,2}})\.(?P<m>[0-9]{{1,2}})\.(?P<y>{_YEAR})(?![0-9])",
    rf"(?P<either>[0-9]{{1,2}})(?P<mark>[-/])(?P<other>[0-9]{{1,2}})(?P=mark)(?P<y>{_YEAR})(?![0-9])",
)
_PARTS = {
    "{year}": rf"(?P<y>{_YEAR})(?![0-9])",
    "{month}": r"(?P<m>[0-9]{1,2})",
    "{day}": r"(?P<d>[0-9]{1,2})(?![0-9]|[:.,][0-9]{2}(?![0-9])|%)",
}
_WORD_BEFORE = re.compile(r"(?<![^\W\d_])[^\W\d_]{3,12}\.? ?\Z")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９／－．", "0123456789/-.")
_WIDE_DIGIT = re.compile("[０-９]")
_DAYS_AHEAD = 90


class Mention(NamedTuple):
    start: int
    end: int
    year: int | None
    month: int
    day: int
    day_first: bool | None = None
    """What a form like 25/3/2026 shows of its writer's habit."""
    ambiguous: bool = False
    """5/3/2026: `month` and `day` are read month first, and may be the other way round."""

    def resolve(self, near: date, *, day_first: bool | None = None, ahead: int = _DAYS_AHEAD) -> date | None:
        """Without a year, take the last occurrence up to `ahead` days after `near`."""
        if self.ambiguous and day_first is None:
            return None
        month, day = (self.day, self.month) if self.ambiguous and day_first else (self.month, self.day)
        if self.year is not None:
            return _date(self.year, month, day)
        options = (_date(near.year + shift, month, day) for shift in (1, 0, -1))
        return next((option for option in options if option and (option - near).days <= ahead), None)


def find_dates(text: str) -> Iterator[Mention]:
    """Every date has a digit, so the forms are tried only where a number starts."""
    if not text.isascii() and _WIDE_DIGIT.search(text):
        text = text.translate(_WIDE_DIGITS)
    digit_led, name_led, likely_number = _forms()
    months = month_numbers()
    taken = 0
    for number in likely_number.finditer(text):
        start = number.start()
        if start < taken:
            continue
        mention = None
        if number["leads"] is not None and not _inside_token(text, start):
            mention = _first_mention(digit_led, text, start)
        # In "Feb 2-Mar 13", the day belongs to the month before it.
        if (mention is None or mention.year is None) and number.end() - start <= 2:
            word = _WORD_BEFORE.search(text, max(taken, start - 14), start)
            if word and word.group().rstrip(". ").lower() in months:
                mention = _first_mention(name_led, text, word.start()) or mention
        if mention:
            taken = mention.end
            yield mention


@lru_cache(maxsize=65_536)
def date_in_name(path: str) -> date | None:
    """The day that a file is named for, also as `2026/03/05.md` or `2026-03/05.md`."""
    name = path.rpartition("/")[2]
    in_folders = re.search(rf"({_YEAR})[-/]([01][0-9])/([0-3][0-9])(?![0-9])[^/]*\Z", path)
    digits = re.search(r"(?<![0-9])(20[0-9]{2})([-_.]?)([01][0-9])\2([0-3][0-9])(?:[0-9]{4}|[0-9]{6})?(?![0-9])", name)
    if digits and (day := _date(int(digits[1]), int(digits[3]), int(digits[4]))):
        return day
    for mention in find_dates(name):
        if mention.year and not mention.ambiguous:
            return _date(mention.year, mention.month, mention.day)
    return _date(*map(int, in_folders.groups())) if in_folders else None


def _inside_token(text: str, start: int) -> bool:
    """Part of a hash, a version or a decimal number."""
    before = text[max(0, start - 2) : start]
    if not before or not before[-1].isascii():
        return False
    return before[-1].isalpha() or (before[:-1].isdigit() and before[-1] == ".")


def _first_mention(forms: tuple[re.Pattern[str], ...], text: str, start: int) -> Mention | None:
    for form in forms:
        if (found := form.match(text, start)) and (mention := _mention(found)):
            return mention
    return None


def _mention(found: re.Match[str]) -> Mention | None:
    parts = found.groupdict()
    year = int(parts["y"]) if parts.get("y") else None
    day_first, ambiguous = None, False
    if "either" in parts:
        month, day = int(parts["either"]), int(parts["other"])
        if month > 12:
            month, day, day_first = day, month, True
        elif day > 12:
            day_first = False
        ambiguous = day_first is None and month != day
    elif name := parts.get("name"):
        if year is None and name.islower() and name in words("dates", "also_words"):
            return None
        month, day = month_numbers().get(name.lower(), 0), int(parts["d"])
    else:
        month, day = int(parts["m"]), int(parts["d"])
    if _date(year or 2000, month, day) is None:
        return None
    return Mention(found.start(), found.end(), year, month, day, day_first, ambiguous)


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


@cache
def month_numbers() -> dict[str, int]:
    listed = (table("dates", language).get("months", ()) for language in languages())
    return {name: number for months in listed for number, names in enumerate(months, 1) for name in names.split()}


@cache
def _forms() -> tuple[tuple[re.Pattern[str], ...], tuple[re.Pattern[str], ...], re.Pattern[str]]:
    """Forms that start with a digit, forms that start with a month's name, and the numbers that either could hold."""
    names = "|".join(sorted(month_numbers(), key=len, reverse=True))
    parts = _PARTS | {"{month name}": rf"(?P<name>{names})(?![a-z])"}
    digit_led, name_led = list(_NUMERIC), list[str]()
    for form in words("dates", "forms"):
        expanded = re.sub(r"\{[a-z ]+\}", lambda part: parts[part.group()], form)
        (name_led if form.startswith("{month name}") else digit_led).append(expanded)
    unnamed = (re.sub(r"\(\?P<\w+>", "(?:", form).replace("(?P=mark)", ".") for form in digit_led)
    endings = "|".join(sorted({name[-3:] for name in month_numbers() if len(name) >= 3}))
    after_name = "|".join(f"(?<=(?:{endings}){gap})" for gap in ("", "[. ]", r"\. "))
    # A pattern that opens with a digit is searched far faster, so the tests look back from that digit.
    likely_number = rf"[0-9](?<![0-9].)(?<=(?=(?:{'|'.join(unnamed)})(?P<leads>)|{after_name}).)[0-9]*"
    return (
        tuple(re.compile(form, re.IGNORECASE) for form in digit_led),
        tuple(re.compile(form, re.IGNORECASE) for form in name_led),
        re.compile(likely_number, re.IGNORECASE),
    )
