"""Cuts text into comparable terms: stemmed words, and pairs of characters for CJK."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

import Stemmer

from recallboard.text.lexicon import CJK, languages, table, words
from recallboard.text.lexicon.matching import PUNCTUATION, ascii_words

__all__ = ["ascii_words", "fold", "surface_words", "term_of", "terms"]

# The vowel signs of Indic scripts and Thai belong to their words, though they are no letters.
_TOKEN = re.compile(f"[{CJK}]+|(?:[^\\W_{CJK}]|[\u0900-\u0963\u0981-\u0e4e])+")
_ACCENTED = re.compile("[\u00e0-\u024f\u0300-\u03ce\u1e00-\u1fff]")
STROKED = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
_NAME_WITH_SIGNS = re.compile(r"(?:\+\+(?<=[a-z]..)|#(?<=(?<![a-z0-9])[a-z].))(?![a-z#+])")
_SPELT = {"++": "plusplus ", "#": "sharp "}
_IS_CJK = re.compile(f"[{CJK}]").match
_LONGEST_WORD = 64
_MOST_REMEMBERED = 200_000


def fold(text: str) -> str:
    """Lower case, in one Unicode form, and without the accents of Latin and Greek letters."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text).casefold()
    return _ACCENTED.sub(lambda found: _unaccented(found[0]), text)


@cache
def _unaccented(letter: str) -> str:
    return STROKED.get(letter) or "".join(
        part for part in unicodedata.normalize("NFD", letter) if not unicodedata.combining(part)
    )


def surface_words(text: str) -> list[str]:
    """Folded words and CJK pairs in order, stop words included. `C++` is spelt "cplusplus", and `C#` "csharp"."""
    text = fold(text)
    if "++" in text or "#" in text:
        text = _NAME_WITH_SIGNS.sub(lambda signs: _SPELT[signs[0]], text)
    if text.isascii():
        return ascii_words(text)
    cut: list[str] = []
    # ASCII stretches, which are most of nearly any text, are cut several times as fast without a pattern.
    for chunk in text.encode(errors="replace").translate(PUNCTUATION).split():
        if chunk.isascii():
            cut.append(chunk.decode())
            continue
        for token in _TOKEN.findall(chunk.decode()):
            cut += map(str.__add__, token, token[1:]) if len(token) > 2 and _IS_CJK(token) else (token,)
    return cut


def terms(text: str) -> list[str]:
    """The stems of a text's words in order, without stop words."""
    return list(filter(None, map(term_of, surface_words(text))))


class _Terms(dict[str, str]):
    """Looking a word up here takes half the time of an `lru_cache`, and every word of every note is looked up."""

    def __missing__(self, word: str) -> str:
        if len(word) > _LONGEST_WORD:
            return ""
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        is_stemmed = word.isascii() and word.isalpha()
        self[word] = term = "" if word in _stop_words() else str(_stemmer().stemWord(word)) if is_stemmed else word
        return term


term_of: Callable[[str], str] = _Terms().__getitem__
"""The stem of one surface word; empty for a stop word."""


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(words("language", "stop"))


@cache
def _stemmer() -> Stemmer.Stemmer:
    described = (table("language", name) for name in languages())
    return Stemmer.Stemmer(next(about["stemmer"] for about in described if about.get("default")), 0)
