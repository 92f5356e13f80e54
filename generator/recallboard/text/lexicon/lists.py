"""Loads the word lists and compiles them into patterns."""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

_DATA = Path(__file__).parent.parent / "data"
_WORD_START, _WORD_END = r"(?<![a-z0-9])", r"(?![a-z0-9])"


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in _DATA.iterdir() if folder.is_dir()))


@cache
def table(topic: str, language: str) -> Mapping[str, Any]:
    """One language's file on a topic; empty if it has none."""
    file = _DATA / language / f"{topic}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


@cache
def words(topic: str, key: str, language: str | None = None) -> tuple[str, ...]:
    """One list, in one language or in all."""
    chosen = (language,) if language else languages()
    return tuple(dict.fromkeys(word for name in chosen for word in table(topic, name).get(key, ())))


@cache
def pattern(topic: str, key: str, language: str | None = None) -> re.Pattern[str]:
    """`any_of` one list, in one language or in all."""
    return any_of(words(topic, key, language))


def any_of(listed: Collection[str]) -> re.Pattern[str]:
    """Finds any of the words in lower-cased text, the longest first.

    An ASCII word matches whole, even beside CJK; `deploy*` takes any ending; `re:...` is a regular expression.
    """
    literal = [word.lower() for word in listed if not word.startswith("re:")]
    choices = [f"(?:{word[3:]})" for word in listed if word.startswith("re:")]
    if bounded := [word for word in literal if _is_ascii_word(word[0])]:
        choices.append(_WORD_START + _trie(bounded))
    if free := [word for word in literal if not _is_ascii_word(word[0])]:
        choices.append(_trie(free))
    return re.compile("|".join(choices) or "(?!)", re.MULTILINE)


def _is_ascii_word(character: str) -> bool:
    return character.isascii() and character.isalnum()


def _trie(endings: Iterable[str], previous: str = "") -> str:
    """Words with a shared start share a branch, so matching does not slow down as a list grows."""
    branches: dict[str, list[str]] = {}
    last = None
    for ending in endings:
        if ending == "*":
            last = "[a-z]*"
        elif ending:
            branches.setdefault(ending[0], []).append(ending[1:])
        elif last is None:
            last = _WORD_END if _is_ascii_word(previous) else ""
    choices = [re.escape(first) + _trie(rest, first) for first, rest in branches.items()]
    if last is not None:
        choices.append(last)
    return choices[0] if len(choices) == 1 else f"(?:{'|'.join(choices)})"
