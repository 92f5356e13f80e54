"""Constraints on single settings. Each returns what is wrong, or None."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from recallboard.config.globs import Globs
from recallboard.model.urls import slug
from recallboard.model.vocabulary import Layer

FORMAT_VERSION = 1


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of an error message: the nearest choice, or all of them if they are few."""
    known = list(choices)
    if close := get_close_matches(word, known, n=1):
        return f"; did you mean {close[0]!r}?"
    return f"; choose from {', '.join(known)}" if len(known) <= 30 else ""


@dataclass(frozen=True)
class OneOf:
    choices: tuple[str, ...]

    def __call__(self, value: str) -> str | None:
        return None if value in self.choices else f"{value!r} is unknown{suggestion(value, self.choices)}"


@dataclass(frozen=True)
class Between:
    low: float
    high: float = float("inf")

    def __call__(self, value: float) -> str | None:
        if self.low <= value <= self.high:
            return None
        wanted = f"at most {self.high}" if value > self.high else f"at least {self.low}"
        return f"must be {wanted}, not {value}"


def is_format_version(value: int) -> str | None:
    return None if value == FORMAT_VERSION else f"this release reads version {FORMAT_VERSION}, not {value}"


def is_plausible_day(value: date) -> str | None:
    return None if 1970 <= value.year < 3000 else f"{value} must lie between 1970 and 2999"


def is_name(value: str) -> str | None:
    if slug(value) == value:
        return None
    return f"{value!r} must be lower-case letters, digits and hyphens, such as {slug(value)!r}"


def is_glob(value: str) -> str | None:
    try:
        Globs((value,))
    except (ValueError, re.error):
        return f"{value!r} is not a valid pattern"
    return None if value.strip() else "a pattern cannot be empty"


def is_layer_or_glob(value: str) -> str | None:
    """A misspelt layer would be a pattern that withholds nothing."""
    layers = [layer.value for layer in Layer]
    if value.isalpha() and value not in layers and get_close_matches(value, layers):
        return f"{value!r} is no layer{suggestion(value, layers)} For a folder, write '{value}/'"
    return is_glob(value)


def is_time_zone(value: str) -> str | None:
    try:
        ZoneInfo(value)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return f"{value!r} is not a time zone{suggestion(value, sorted(available_timezones()))}"
    return None


def is_web_address(value: str) -> str | None:
    if re.fullmatch(r"https?://[^\s/@<>\"']+(/[^\s<>\"']*)?", value):
        return None
    return "must be an http:// or https:// address without a user name or password"
