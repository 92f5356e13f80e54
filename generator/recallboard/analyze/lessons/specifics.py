"""Finds the terms that someone would search for, and the names of systems among them."""

import re
from functools import cache

from recallboard.analyze.lessons.reading import Reading
from recallboard.analyze.sentences import READ_CHARACTERS
from recallboard.model.vocabulary import Kind, Layer
from recallboard.text.lexicon import CJK, any_of, default_language, pattern, table, words
from recallboard.text.terms import term_of

_WORD = re.compile(
    r"(?:(?<![\w-])(?:--?|\.))?[A-Za-z][A-Za-z0-9]*(?:[._/][A-Za-z0-9]{2,})*|(?<![\d.])[45]\d\d(?![\d.%])"
)
_TIME_OF_DAY = re.compile(r"(?<=[a-z] )\d\d?:\d\d")
_CODE = re.compile(r"`([^`\n]{2,60})`")
_CJK_RUN = re.compile(f"(?:(?![ぁ-ゖ])[{CJK}]){{2,}}")
_IS_CJK = re.compile(f"[{CJK}]")
_MID_SENTENCE_CAPITAL = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_LONGEST_LOWER_CASE_NAME = 7
_ENOUGH = 12
_OPENS_WITH_YEAR = re.compile(r"\W{0,4}\d{4}\D")
_MAY_BE_SPECIFIC = frozenset(
    {"change", "done", "movement", "order", "proposal", "other_senses", "all_clear", "response"}
)
"""Lists of verbs such as "migrate" and "deploy", and of subjects such as "machine learning"."""
_SPECIFIC_SHARE, _SPECIFIC_CHARACTERS = 0.5, 8
"""No list holds every general word of Chinese or Japanese, so a lesson needs this share, or this many characters,
outside ours."""
_SUBJECT_SHARE = 0.3


def search_terms(reading: Reading, kind: Kind) -> tuple[str, ...]:
    """Code, and the words that are on no list of general ones, in the entry and then in its headings."""
    found = _CODE.findall(reading.entry.text[:READ_CHARACTERS]) + _TIME_OF_DAY.findall(reading.text)
    for text in (reading.entry.plain[:READ_CHARACTERS], *_subjects(reading)):
        found += _unlisted_words(text) or pattern("general", "specific", default_language()).findall(text.lower())
        if reading.language and not text.isascii():
            found += _unlisted_runs(text, reading.language, 0 if kind is Kind.FACT else _SPECIFIC_SHARE)
        if len(found) >= _ENOUGH:
            break
    return tuple(dict.fromkeys(found))


def names(reading: Reading) -> tuple[str, ...]:
    """The tools, files and systems that the entry or its nearest heading names."""
    found = _CODE.findall(reading.entry.text[:READ_CHARACTERS])
    capitalised = set(_MID_SENTENCE_CAPITAL.findall(reading.text))
    for text in (reading.text, *_setting(reading)):
        among_cjk = bool(_IS_CJK.search(text))
        found += [word for word in _unlisted_words(text) if among_cjk or word in capitalised or _is_name(word)]
    return tuple(dict.fromkeys(found))


def heading_subject(reading: Reading) -> tuple[str, ...]:
    """What a Chinese or Japanese heading is about, where capitals cannot show a name."""
    language = reading.language or default_language()
    headings = (line for line in _setting(reading) if not line.isascii())
    return tuple(run for line in headings for run in _unlisted_runs(line, language, _SUBJECT_SHARE))


def _setting(reading: Reading) -> tuple[str, ...]:
    """The nearest heading, and the one above it if the nearest is such as "Rules"."""
    return _subjects(reading)[: 2 if reading.under("lessons", "rules") else 1]


def _subjects(reading: Reading) -> tuple[str, ...]:
    """The title of a diary or of a whole memory says nothing about one entry in it, nor does an outer day."""
    if reading.file.layer not in (Layer.DAILY, Layer.LONGTERM):
        return reading.above.lines
    lines = (line for line in reading.above.lines if not reading.file.title.startswith(line))
    return tuple(line for at, line in enumerate(lines) if at == 0 or not _OPENS_WITH_YEAR.match(line))


def _unlisted_words(text: str) -> list[str]:
    general = _general_terms()
    return [
        word
        for word in _WORD.findall(text)
        if len(word) > 1 and (term := term_of(word.lower().rstrip("0123456789") or word)) and term not in general
    ]


def _unlisted_runs(text: str, language: str, share: float) -> list[str]:
    if listed := pattern("general", "specific", language).findall(text):
        return listed
    runs: list[str] = _CJK_RUN.findall(_general_words(language).sub(" ", text))
    needed = min(_SPECIFIC_CHARACTERS, share * sum(map(len, _CJK_RUN.findall(text))))
    return runs if sum(map(len, runs)) >= needed else []


def _is_name(word: str) -> bool:
    if not word.isalpha() or not word[1:].islower():
        return True
    singular = word.lower().removesuffix("s")
    looks_short = word[0].isupper() or len(singular) <= _LONGEST_LOWER_CASE_NAME
    return looks_short and not singular.endswith(words("general", "endings"))


def _listed(language: str) -> list[str]:
    """Cues and the words of usual headings and labels are general too."""
    tables = (table(topic, language) for topic in ("cues", "trouble", "topics", "fields"))
    lists = [listed for lists in tables for name, listed in lists.items() if name not in _MAY_BE_SPECIFIC]
    return [*words("general", "words", language), *(word for listed in lists for word in listed)]


@cache
def _general_terms() -> frozenset[str]:
    return frozenset(term_of(word) for phrase in _listed(default_language()) for word in re.findall("[a-z]+", phrase))


@cache
def _general_words(language: str) -> re.Pattern[str]:
    return any_of(_listed(language))
