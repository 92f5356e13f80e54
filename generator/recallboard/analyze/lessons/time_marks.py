"""Finds the dates and versions that place an entry in time."""

import re

from recallboard.analyze.lessons.features import statements
from recallboard.analyze.stated_dates import OPEN_YEAR
from recallboard.model.document import Entry
from recallboard.text.lexicon import words
from recallboard.text.periods import find_periods

_VERSION = re.compile(
    r"""(?<![\w./])[vV]\d{1,4}(?:\.\d{1,4}){0,3}(?![\w])
      | (?<![\d.])\d{1,4}\.\d{1,3}\.\d{1,3}(?!\.?\d)
      | \b(?P<name>[A-Z][A-Za-z.]{1,20})[ ]?\d{1,2}(?:\.\d{1,2}\+?|(?<=[ ]\d)|(?<=[ ]\d\d))(?![\w%:/-]|[.,]\d)""",
    re.ASCII | re.VERBOSE,
)
_DAY_IN_BRACKETS_OR_FIRST = re.compile(
    r"(?:^\W{0,3}|[(（])((?:0?[1-9]|1[0-2])/[0-3]?\d|[01]\d-[0-3]\d)(?![\d/%])", re.M
)
_NEXT_WORD = re.compile(r" ?([a-z]+|[^\W\d])")
_HAS_DIGIT = re.compile(r"\d")


def time_marks(entry: Entry) -> tuple[str, ...]:
    """The stamp of the whole file is not among an entry's stated dates, and so does not count."""
    stated = tuple(str(found.day).removeprefix(f"{OPEN_YEAR:04}-") for found in entry.stated)
    text = "" if stated else "\n".join((*(one.text for one in statements(entry)), entry.lead, *entry.headings))
    if stated or not _HAS_DIGIT.search(text):
        return stated
    rough = [
        text[one.last.start : one.last.end] for one in find_periods(text) if one.last.year and not one.has_day
    ] or _DAY_IN_BRACKETS_OR_FIRST.findall(text)
    return tuple(rough or (found[0] for found in _VERSION.finditer(text) if _is_version(found)))


def _is_version(found: re.Match[str]) -> bool:
    """ "PostgreSQL 16" is one; "Phase 2" and "Keep 30 days" are not."""
    if not found["name"]:
        return True
    name = found["name"].lower()
    if name in words("times", "counted") or name in words("language", "stop"):
        return False
    following = _NEXT_WORD.match(found.string, found.end())
    if following and following[1] in words("times", "units"):
        return False
    return "." in found[0] or not following or following[1] in words("language", "stop") or not following[1].isascii()
