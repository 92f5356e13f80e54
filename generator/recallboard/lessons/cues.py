"""Finds the telling words of a text in one pass. The lists are `cues.toml` and `topics.toml`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from recallboard.language import languages, table

Cues = Mapping[str, Sequence[str]]
"""The words found, by the name of their list. A list with no word in the text is absent."""

_OPENS_CLAUSE = re.compile(r"(?:^|[\n.!;:—–→,，。；：！]|\s-|\bthen|\bjust)[\W\d_]{0,6}$")
_CLOSES_CLAUSE = re.compile(r"[。．！\n（(]|$")
_LOOK_BACK = 12


class _Scanner:
    """All of a topic's lists in one language, with the default language's, since its labels turn up everywhere."""

    def __init__(self, topic: str, language: str | None) -> None:
        self._lists: dict[str, list[str]] = {}
        for name in dict.fromkeys((default_language(), language or default_language())):
            for key, listed in table(topic, name).items():
                for word in listed:
                    self._lists.setdefault(word, []).append(key)
        self.pattern = any_of(self._lists)

    def lists_of(self, word: str) -> Sequence[str]:
        if found := self._lists.get(word):
            return found
        stems = (word[:length] + "*" for length in range(len(word), 0, -1))
        return next((self._lists[stem] for stem in stems if stem in self._lists), ())

    def scan(self, lowered: str) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for word in dict.fromkeys(self.pattern.findall(lowered)):
            for key in self.lists_of(word):
                found.setdefault(key, []).append(word)
        return found


def any_of(listed: Mapping[str, object]) -> re.Pattern[str]:
    ordered = sorted(listed, key=len, reverse=True)
    whole = "|".join(re.escape(word).replace(r"\*", "[a-z]*") for word in ordered if word.isascii())
    free = "|".join(re.escape(word) for word in ordered if not word.isascii())
    return re.compile(f"(?<![a-z0-9])(?:{whole})(?![a-z0-9])|{free or '(?!)'}")


@cache
def default_language() -> str:
    return next(name for name in languages() if table("language", name).get("default"))


@cache
def _scanner(topic: str, language: str | None) -> _Scanner:
    return _Scanner(topic, language)


def cues_in(text: str, language: str | None) -> Cues:
    """An `order` is kept only where its place in the clause makes it one: "Use uv", but not "we use uv"."""
    lowered = text.lower().replace("’", "'")
    found = _scanner("cues", language).scan(lowered)
    orders = [word for word in found.pop("order", ()) if _opens_clause(word, lowered)]
    orders += [word for word in found.pop("closing_order", ()) if _closes_clause(word, lowered)]
    if orders:
        found["order"] = orders
    return found


@lru_cache(maxsize=20_000)
def topics_in(heading: str, language: str | None) -> Cues:
    return _scanner("topics", language).scan(heading.lower())


def _opens_clause(word: str, text: str) -> bool:
    at = text.find(word)
    while at >= 0:
        end = at + len(word)
        has_object = text[end : end + 1] == " " if word.isascii() else text[end : end + 1] not in ":："
        if has_object and _OPENS_CLAUSE.search(text[max(0, at - _LOOK_BACK) : at]):
            return True
        at = text.find(word, end)
    return False


def _closes_clause(word: str, text: str) -> bool:
    return bool(_CLOSES_CLAUSE.match(text, text.rfind(word) + len(word)))
