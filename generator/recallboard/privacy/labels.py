"""The words that announce a credential."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache
from typing import NamedTuple

from recallboard.privacy.spans import fold
from recallboard.text.lexicon import words

_FIRST_CJK = "\u3040"
_WORD = re.compile(r"[A-Z]?[a-z\xc0-\u052f]+|[A-Z]+(?![a-z])|[^\W\da-zA-Z_\xc0-\u052f]+")
_VARIABLE = re.compile(r"(?<!BY)(?:PASS|PWD)=")
"""In capitals nothing shows where a word starts: `DBPASS=`."""
_LONGEST_GLUED = 4
_LONGEST_BARE = 5
_JOINS = (" ", "_", "-")
_REACH = 24


class Label(Enum):
    """Each is named after its list in `credentials.toml`."""

    PASSWORD = "password"
    PASSWORD_SHORT = "password_short"
    SECRET = "secret"
    KEY = "key"
    PHRASE = "phrase"
    RESOURCE = "resource_before"


class Labelled(NamedTuple):
    start: int
    end: int
    label: Label


def alternation(listed: Iterable[str]) -> str:
    """A pattern for any of the words, longest first, grouped by first letter so that it fails fast."""
    endings: dict[str, list[str]] = {}
    for word in sorted(listed, key=lambda word: (-len(word), word)):
        endings.setdefault(word[0], []).append(re.escape(word[1:]))
    return "|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in endings.items())


@cache
def label_words() -> dict[str, Label]:
    labels = [label for label in reversed(Label) if label is not Label.RESOURCE]
    return {word: label for label in labels for word in words("credentials", label.value)}


@cache
def label_pattern() -> re.Pattern[str]:
    """Finds labels in folded text, inside other words too; `label_at` tells which are real."""
    return re.compile(f"({alternation(label_words())})s?")


def label_at(text: str, start: int, end: int, word: str) -> Label | None:
    """The label that a match stands for, unless it is part of another word or names something harmless."""
    if not _is_cjk(word[-1]) and _continues(text[end - 1], text[end : end + 1]):
        return None
    is_glued = start and len(word) <= _LONGEST_GLUED and not _is_cjk(word) and _continues(text[start - 1], text[start])
    if is_glued and not _VARIABLE.match(text, start):
        return None
    following = _WORD.match(text, end + (text[end : end + 1] in _JOINS), end + _REACH)
    if following and _is_listed("harmless_after", following.group().lower()):
        return None
    label = label_words()[word]
    if label not in (Label.SECRET, Label.KEY):
        return label
    before = text[max(0, start - _REACH) : start - (start > 0 and text[start - 1] in _JOINS)]
    previous = "".join(_WORD.findall(before)[-1:]).lower() if before[-1:].isalpha() else ""
    if _is_listed("harmless_before", previous) or _is_listed("harmless_before", f"{previous} {word}"):
        return None
    return Label.RESOURCE if len(word) <= _LONGEST_BARE and _is_listed("resource_before", previous) else label


def labels_in(text: str, folded: str) -> Iterator[Labelled]:
    for found in label_pattern().finditer(folded):
        if label := label_at(text, found.start(), found.end(), found[1]):
            yield Labelled(*found.span(), label)


def last_label(text: str) -> tuple[Label, str] | None:
    """The last label in a short text, and what follows it."""
    for found in reversed(list(label_pattern().finditer(fold(text)))):
        if label := label_at(text, found.start(), found.end(), found[1]):
            return label, text[found.end() :]
    return None


def names_something_harmless(text: str) -> bool:
    return any(_is_listed("harmless_after", word.lower()) for word in _WORD.findall(text))


def _continues(left: str, right: str) -> bool:
    """Whether two neighbouring characters belong to one word, counting camelCase as two."""
    if not (left.isalpha() and right.isalpha()) or _is_cjk(left) or _is_cjk(right):
        return False
    return not (left.islower() and right.isupper())


def _is_listed(key: str, word: str) -> bool:
    """CJK has no spaces, so there it is enough that the run of characters holds a listed word."""
    return bool(_listed(key).search(word) if _is_cjk(word) else _listed(key).fullmatch(word))


@cache
def _listed(key: str) -> re.Pattern[str]:
    return re.compile(alternation(words("credentials", key)))


def _is_cjk(word: str) -> bool:
    return word >= _FIRST_CJK
