"""Finds the telling words of a text in one pass. The lists are named for what they mean, in `cues.toml`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from recallboard.text.lexicon.detection import default_language, latin_languages
from recallboard.text.lexicon.lists import languages, pattern, table
from recallboard.text.lexicon.matching import Cues, Lexicon

__all__ = ["FAULT", "MECHANISM", "Cues", "Lexicon", "cues_in", "topics_in"]

FAULT, MECHANISM = "fault:", "mechanism:"
"""Lead the names of the lists in `faults.toml` and `mechanisms.toml`."""

_OPENS_CLAUSE = re.compile(r"(?:^|[\n.!;:—–→,，。；：！]|\s-|\bthen|\bjust)[\W\d_]{0,6}$")
_CLOSES_CLAUSE = re.compile(r"[。．！；\n（(]|$")
_ENDS_LABEL = re.compile(r"(?: ?[(（][^)）\n]{0,30}[)）]| ?#?\d)?[*\]】]{0,2} ?[:：]")
_INFLECTED = re.compile(r" (?:[a-z]{3,20}ed|by|is|was|are|were|of|has|results?|\d+)\b(?! ?[a-z]+s\b)")
_THIRD_PERSON = re.compile(r"(?:never|always) [a-z]{2,20}[^\Wsu]s\b")
_REST_OF_LABEL = re.compile(r" \w{2,20}[:：]")
# Quoted words are someone else's.
_QUOTED = re.compile(r'"[^"\n]{1,60}"|“[^”\n]{1,60}”|「[^」\n]{1,60}」')
_LOOK_BACK = 12


def _lists(topic: str, chosen: Iterable[str], prefix: str = "") -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for language in dict.fromkeys(chosen):
        for name, listed in table(topic, language).items():
            lists.setdefault(prefix + name, []).extend(listed)
    return lists


@cache
def _cue_lexicon(language: str) -> Lexicon:
    # The default language's labels and terms turn up in notes of every language.
    chosen = default_language(), language
    trouble = _lists("trouble", chosen)
    trouble.pop("all_clear", None)
    kinds = _lists("faults", chosen, FAULT), _lists("mechanisms", chosen, MECHANISM)
    return Lexicon(_lists("cues", chosen), trouble, *kinds)


@cache
def _topic_lexicon(*chosen: str) -> Lexicon:
    return Lexicon(_lists("topics", chosen))


@lru_cache(maxsize=4096)
def cues_in(text: str, language: str | None = None) -> Cues:
    """Some words count only in their place: "Use uv" is an order and "we use uv" is not; "Lesson:" is a label."""
    if "`" in text:
        text = text.replace("`", "")
    if '"' in text or not text.isascii():
        text = unicodedata.normalize("NFC", _QUOTED.sub(" ", text).strip() or text).replace("’", "'")
    lowered, language = text.lower(), language or default_language()
    found = _cue_lexicon(language).scan(lowered)
    if not found:
        return found
    if not _trouble_lists().isdisjoint(found):
        _settle_trouble(found, _trouble(found), lowered, language)
    for name, (in_place, counts_as, otherwise) in () if found.keys().isdisjoint(_PLACED) else _PLACED.items():
        for word in found.pop(name, ()):
            placed = any(in_place(lowered, start, start + len(word)) for start in _places(word, lowered))
            if key := counts_as if placed else otherwise:
                found[key] = (*found.get(key, ()), word)
    return found


@lru_cache(maxsize=20_000)
def topics_in(heading: str) -> Cues:
    """What a heading says of the text below it, by `topics.toml`. It is too short to tell its language by."""
    return _topic_lexicon(*(latin_languages() if heading.isascii() else languages())).scan(heading.lower())


def _trouble(found: Cues) -> list[str]:
    """The names of the lists whose words tell of trouble."""
    return [name for name in found if name in _trouble_lists()]


@cache
def _trouble_lists() -> frozenset[str]:
    return frozenset({"trouble", "failure", *_lists("faults", languages(), FAULT)})


def _settle_trouble(found: dict[str, tuple[str, ...]], names: list[str], lowered: str, language: str) -> None:
    """Trouble that is denied, as in "no errors", is none. Nor is a number such as 503, unless it is an answer."""
    told = lowered
    for name in dict.fromkeys((default_language(), language)):
        told = pattern("trouble", "all_clear", name).sub(" ; ", told)
    if told != lowered:
        left = _cue_lexicon(language).scan(told)
        for name in names:
            del found[name]
        names = _trouble(left)
        found.update((name, left[name]) for name in names)
    words = tuple(dict.fromkeys(word for name in names for word in found[name]))
    if words and ("response" in found or not all(map(str.isdigit, words))):
        found["trouble"] = words
        return
    for name in names:
        del found[name]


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
