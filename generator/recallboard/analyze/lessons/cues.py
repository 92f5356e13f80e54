"""Finds the telling words of a text in one pass. The lists are `cues.toml` and `topics.toml`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

from recallboard.analyze.lessons.languages import default_language
from recallboard.text.lexicon import any_of, languages, table

Cues = Mapping[str, tuple[str, ...]]
"""The words found, by the name of their list. A list with no word in the text is absent."""

_OPENS_CLAUSE = re.compile(r"(?:^|[\n.!;:—–→,，。；：！]|\s-|\bthen|\bjust)[\W\d_]{0,6}$")
_CLOSES_CLAUSE = re.compile(r"[。．！；\n（(]|$")
_ENDS_LABEL = re.compile(r"(?: ?[(（][^)）\n]{0,30}[)）]| ?#?\d)?[*\]】]{0,2} ?[:：]")
_INFLECTED = re.compile(r" (?:[a-z]{3,20}ed|by|is|was|are|were|of|has|results?|\d+)\b(?! ?[a-z]+s\b)")
_THIRD_PERSON = re.compile(r"(?:never|always) [a-z]{2,20}[^\Wsu]s\b")
_REST_OF_LABEL = re.compile(r" \w{2,20}[:：]")
_LOOK_BACK = 12
_LONGEST_STEM = 20


class _Scanner:
    """All of a topic's lists in the chosen languages, as one pattern."""

    def __init__(self, topic: str, chosen: Sequence[str]) -> None:
        self._lists: dict[str, list[str]] = {}
        for name in dict.fromkeys(chosen):
            for key, listed in table(topic, name).items():
                for word in listed:
                    self._lists.setdefault(word, []).append(key)
        self._pattern = any_of(self._lists)
        self._cached_lists_of = lru_cache(maxsize=5000)(self._lists_of)

    def _lists_of(self, word: str) -> Sequence[str]:
        spellings = (word, *(word[:length] + "*" for length in range(min(len(word), _LONGEST_STEM), 0, -1)))
        return tuple(dict.fromkeys(key for spelling in spellings for key in self._lists.get(spelling, ())))

    def scan(self, lowered: str) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for word in dict.fromkeys(self._pattern.findall(lowered)):
            for key in self._cached_lists_of(word):
                found[key] = (*found[key], word) if key in found else (word,)
        return found


@cache
def _scanner(topic: str, *chosen: str) -> _Scanner:
    return _Scanner(topic, chosen)


def cues_in(text: str, language: str | None) -> Cues:
    """Some words count only in their place: "Use uv" is an order and "we use uv" is not; "Lesson:" is a label."""
    lowered = text.lower().replace("’", "'")
    # The default language's labels and terms turn up in notes of every language.
    found = _scanner("cues", default_language(), language or default_language()).scan(lowered)
    if found.keys().isdisjoint(_PLACED):
        return found
    for name, (in_place, counts_as, otherwise) in _PLACED.items():
        for word in found.pop(name, ()):
            placed = any(in_place(lowered, start, start + len(word)) for start in _places(word, lowered))
            if key := counts_as if placed else otherwise:
                found[key] = (*found.get(key, ()), word)
    return found


@lru_cache(maxsize=20_000)
def topics_in(heading: str) -> Cues:
    """A heading is too short to tell its language by, so every list is tried."""
    return _scanner("topics", *((default_language(),) if heading.isascii() else languages())).scan(heading.lower())


def _places(word: str, text: str) -> Iterator[int]:
    start = text.find(word)
    while start >= 0:
        yield start
        start = text.find(word, start + 1)


def _opens_clause(text: str, start: int, end: int) -> bool:
    if text[start].isascii() and (text[end : end + 1] != " " or _INFLECTED.match(text, end)):
        return False
    return bool(_OPENS_CLAUSE.search(text, max(0, start - _LOOK_BACK), start)) and text[end : end + 1] not in ":："


def _gives_order(text: str, start: int, end: int) -> bool:
    """A label such as "Retry policy:" gives none."""
    return _opens_clause(text, start, end) and not _REST_OF_LABEL.match(text, end)


def _lays_down(text: str, start: int, end: int) -> bool:
    """A clause such as "never writes to disk" only describes."""
    return _opens_clause(text, start, end) and not _THIRD_PERSON.match(text, start)


def _closes_clause(text: str, start: int, end: int) -> bool:
    return bool(_CLOSES_CLAUSE.match(text, end))


def _follows_phrase(text: str, start: int, end: int) -> bool:
    return start > 1 and text[start - 2 : start].strip().isalnum()


def _is_label(text: str, start: int, end: int) -> bool:
    return bool(_ENDS_LABEL.match(text, end))


_PLACED: dict[str, tuple[Callable[[str, int, int], bool], str, str]] = {
    "order": (_gives_order, "order", ""),
    "closing_order": (_closes_clause, "order", ""),
    "closing_mishap": (_closes_clause, "mishap", ""),
    "closing_condition": (_follows_phrase, "condition", ""),
    "absolute": (_lays_down, "rule", "advice"),
    "flag": (_is_label, "flag", ""),
    "lesson": (_is_label, "lesson", ""),
}
"""A list's test of place, what its words count as when they pass it, and what when they do not."""
