"""Cuts text into comparable terms: stemmed words, and pairs of characters for CJK."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer

from recallboard.text.lexicon import CJK, languages, table, words

_TOKEN = re.compile(f"[{CJK}]+|[^\\W_{CJK}]+")
_IS_CJK = re.compile(f"[{CJK}]").match
_PUNCTUATION = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
"""A table that turns it into spaces."""
_LONGEST_WORD = 64


def surface_words(text: str) -> list[str]:
    """Lower-cased words and CJK pairs in order, stop words included."""
    if text.isascii():
        return ascii_words(text.lower())
    cut: list[str] = []
    # ASCII stretches, which are most of nearly any text, are cut several times as fast without a pattern.
    for chunk in unicodedata.normalize("NFKC", text).lower().encode(errors="replace").translate(_PUNCTUATION).split():
        if chunk.isascii():
            cut.append(chunk.decode())
            continue
        for token in _TOKEN.findall(chunk.decode()):
            cut += map(str.__add__, token, token[1:]) if len(token) > 2 and _IS_CJK(token) else (token,)
    return cut


def ascii_words(text: str) -> list[str]:
    """Runs of ASCII letters and digits."""
    return text.encode("ascii", "replace").translate(_PUNCTUATION).decode().split()


def terms(text: str) -> list[str]:
    """The stems of a text's words in order, without stop words."""
    return list(filter(None, map(term_of, surface_words(text))))


@lru_cache(maxsize=200_000)
def term_of(word: str) -> str:
    """The stem of one surface word; empty for a stop word."""
    if word in _stop_words() or len(word) > _LONGEST_WORD:
        return ""
    return str(_stemmer().stemWord(word)) if word.isascii() and word.isalpha() else word


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(words("language", "stop"))


@cache
def _stemmer() -> Stemmer.Stemmer:
    described = (table("language", name) for name in languages())
    return Stemmer.Stemmer(next(about["stemmer"] for about in described if about.get("default")), 0)
