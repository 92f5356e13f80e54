"""Finds the terms that someone would search for, and the dates and versions that place an entry in time."""

import re
from functools import cache

from recallboard.language import CJK, table, words
from recallboard.lessons.cues import any_of, default_language
from recallboard.lessons.reading import Reading
from recallboard.model.document import DateSource
from recallboard.text.terms import term_of

_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[._/][A-Za-z0-9]+)*")
_CJK_RUN = re.compile(f"[{CJK}]{{2,}}")
_VERSION = re.compile(r"(?<![\w.])v\d+(?:\.\d+)*|(?<![\d.])\d+\.\d+\.\d+(?![\d.]*\d)", re.ASCII)


def search_terms(reading: Reading) -> tuple[str, ...]:
    text = "\n".join((reading.text, *reading.above))
    found = [word for word in _WORD.findall(text) if (term := term_of(word.lower())) and term not in _general_terms()]
    if reading.language and not text.isascii():
        found += _CJK_RUN.findall(_general_words(reading.language).sub(" ", text))
    return tuple(dict.fromkeys(found))


def time_marks(reading: Reading) -> tuple[str, ...]:
    dates = [str(stated.day) for stated in reading.entry.stated if stated.source is not DateSource.STAMP]
    return tuple(dates or _VERSION.findall("\n".join((reading.text, *reading.above))))


def _listed(language: str) -> list[str]:
    lists = [*table("cues", language).values(), *table("topics", language).values()]
    return [*words("general", "words", language), *(word for listed in lists for word in listed)]


@cache
def _general_terms() -> frozenset[str]:
    return frozenset(term_of(word) for phrase in _listed(default_language()) for word in _WORD.findall(phrase))


@cache
def _general_words(language: str) -> re.Pattern[str]:
    return any_of(dict.fromkeys(_listed(language)))
