"""Finds the terms that someone would search for, and the names of systems among them."""

import re
from functools import cache
from typing import NamedTuple

from recallboard.analyze.lessons.features import Features, Words
from recallboard.analyze.sentences import READ_CHARACTERS
from recallboard.model.vocabulary import Kind, Layer
from recallboard.text.lexicon import CJK, any_of, default_language, pattern, table, words
from recallboard.text.terms import fold, term_of

_LETTER, _LETTER_OR_DIGIT = rf"[^\W\d_{CJK}ー]", rf"[^\W_{CJK}ー]"
_WORD = re.compile(
    rf"(?:(?<![a-zA-Z0-9_-])(?:--?|\.))?{_LETTER}{_LETTER_OR_DIGIT}*(?:[._/][a-zA-Z0-9]{{2,}})*"
    r"|(?<![\d.])[45]\d\d(?![\d.%])"
)
_CODE = re.compile(r"`([^`•\n]{2,60})`")
_CJK_RUN = re.compile(f"(?:(?![ぁ-ゖ])[{CJK}]){{2,}}")
_IS_CJK = re.compile(f"[{CJK}]")
_MID_SENTENCE_CAPITAL = re.compile(r"(?:(?<=\b[a-z] )|(?<=[a-z][a-z,] )|(?<=: ))[A-Z][a-z]+")
_LOWER_CASE_WORD = re.compile(r"(?<![\w'’])[a-z]{4}")
_EXTENSION = re.compile(r"\.[a-z]{1,4}")
_VOWEL = re.compile("[aeiouy]")
_OPENS_WITH_YEAR = re.compile(r"\W{0,4}\d{4}\D")
_LONGEST_LOWER_CASE_NAME = 7
_MAY_BE_SPECIFIC = frozenset(
    {"change", "done", "movement", "order", "proposal", "other_senses", "all_clear", "response"}
)
"""Lists of verbs such as "migrate" and "deploy", and of subjects such as "machine learning"."""
_SPECIFIC_SHARE, _SPECIFIC_CHARACTERS = 0.5, 8
"""No list holds every general word of Chinese or Japanese, so a lesson needs this share, or this many characters,
outside ours."""
_SUBJECT_SHARE = 0.3


class SearchTerms(NamedTuple):
    sure: Words
    """Code, names, and subject words where there are several."""
    possible: Words
    """All words that are on no list of general ones."""


def search_terms(it: Features, kind: Kind) -> SearchTerms:
    """Those of the entry, then those of its headings, where a capital shows nothing."""
    sure: list[str] = _CODE.findall(it.entry.text[:READ_CHARACTERS])
    possible, subject_words = list(sure), list[str]()
    language = it.entry.language or default_language()
    for at, text in enumerate((it.entry.plain[:READ_CHARACTERS], *_subjects(it))):
        unlisted = _unlisted_words(text, it.entry.language)
        listed = pattern("general", "specific", default_language() if text.isascii() else None).findall(text.lower())
        runs = [] if text.isascii() else _unlisted_runs(text, language, 0 if kind is Kind.FACT else _SPECIFIC_SHARE)
        possible += unlisted + listed + runs
        is_title = at > 0 and not _LOWER_CASE_WORD.search(text)
        capitalised = () if is_title else _MID_SENTENCE_CAPITAL.findall(text)
        among_cjk = bool(_IS_CJK.search(text))
        sure += [word for word in unlisted if among_cjk or word in capitalised or _is_spelt_as_a_name(word)] + listed
        nouns = [word for word in unlisted if not word.lower().endswith(words("general", "qualities"))]
        if at > 0 and len(text.partition("(")[0].split()) == 1:
            sure += filter(_is_name, nouns)
        subject_words += runs if is_title else nouns + runs
        if sure:
            break
    # A fact is about its one subject word, but a maxim may well hold one odd word.
    if len(set(subject_words)) > (kind is not Kind.FACT) or any(
        len(word) > 2 and _IS_CJK.match(word) for word in subject_words
    ):
        sure += subject_words
    return SearchTerms(tuple(dict.fromkeys(sure)), tuple(dict.fromkeys(possible)))


def names(it: Features) -> Words:
    """The tools, files and systems that the entry or its nearest heading names."""
    found = _CODE.findall(it.entry.text[:READ_CHARACTERS])
    capitalised = set(_MID_SENTENCE_CAPITAL.findall(it.text))
    for text in (it.text, *_setting(it)):
        among_cjk = bool(_IS_CJK.search(text))
        found += [
            word
            for word in _unlisted_words(text, it.entry.language)
            if among_cjk or word in capitalised or _is_name(word)
        ]
    return tuple(dict.fromkeys(found))


def heading_subject(it: Features) -> Words:
    """What a Chinese or Japanese heading is about, where capitals cannot show a name."""
    language = it.entry.language or default_language()
    headings = (line for line in _setting(it) if not line.isascii())
    specific = pattern("general", "specific", language).findall
    return tuple(run for line in headings for run in specific(line) or _unlisted_runs(line, language, _SUBJECT_SHARE))


def _setting(it: Features) -> Words:
    """The nearest heading, and the one above it if the nearest is such as "Rules"."""
    return _subjects(it)[: 2 if it.under("lessons", "rules") else 1]


def _subjects(it: Features) -> Words:
    """The title of a diary or of a whole memory says nothing about one entry in it, nor does an outer day."""
    if it.file.layer not in (Layer.DAILY, Layer.LONGTERM):
        return it.above.lines
    lines = (line for line in it.above.lines if not it.file.title.startswith(line))
    return tuple(line for at, line in enumerate(lines) if at == 0 or not _OPENS_WITH_YEAR.match(line))


def _unlisted_words(text: str, language: str | None) -> list[str]:
    """A file's extension is no word, and adds nothing to a general name such as `notes.md`."""
    general = _general_terms(language or default_language())
    found = []
    for word in _WORD.findall(text):
        name = (
            _EXTENSION.sub("", word)
            if word.endswith(".md") or (_EXTENSION.fullmatch(word) and word != ".env")
            else word
        )
        if len(name) > 1 and (term := term_of(fold(name).rstrip("0123456789") or name)) and term not in general:
            found.append(word)
    return found


def _unlisted_runs(text: str, language: str, share: float) -> list[str]:
    runs: list[str] = _CJK_RUN.findall(_general_words(language).sub(" ", text))
    needed = min(_SPECIFIC_CHARACTERS, share * sum(map(len, _CJK_RUN.findall(text))))
    return runs if sum(map(len, runs)) >= needed else []


def _is_spelt_as_a_name(word: str) -> bool:
    """Such as `PostgreSQL`, `fares.csv`, `S3` or `pnpm`. A long word in capitals is only shouted."""
    if not word.isalpha() or (word.isascii() and not _VOWEL.search(word.lower())):
        return True
    return len(word) <= 4 if word.isupper() else not word[1:].islower()


def _is_name(word: str) -> bool:
    if not word.isalpha() or not word[1:].islower():
        return True
    singular = word.lower().removesuffix("s")
    looks_short = word[0].isupper() or len(singular) <= _LONGEST_LOWER_CASE_NAME
    return looks_short and not singular.endswith(words("general", "endings") + words("general", "qualities"))


def _listed(language: str) -> list[str]:
    """Cues, months and the words of usual headings and labels are general too."""
    tables = (table(topic, language) for topic in ("cues", "trouble", "topics", "fields"))
    lists = [listed for lists in tables for name, listed in lists.items() if name not in _MAY_BE_SPECIFIC]
    return [
        *words("general", "words", language),
        *words("dates", "months", language),
        *(word for listed in lists for word in listed),
    ]


@cache
def _general_terms(language: str) -> frozenset[str]:
    listed = " ".join(
        phrase for name in {default_language(), language} for phrase in _listed(name) if not phrase.startswith("re:")
    )
    return frozenset(map(term_of, re.findall(f"{_LETTER}+", fold(listed))))


@cache
def _general_words(language: str) -> re.Pattern[str]:
    return any_of(_listed(language))
