"""Chooses the word lists for one entry."""

import re
from functools import cache

from recallboard.language import detect, languages, table, words

_TELLING_WORDS = 3
_OTHER_LETTER = re.compile(r"[^\W\x00-\x7f]")


@cache
def default_language() -> str:
    return next(name for name in languages() if table("language", name).get("default"))


def language_of(text: str, usual: str | None) -> str | None:
    """None where there are no lists. One entry is little to go on, so its file's `usual` language settles doubts."""
    default = default_language()
    plain_letters = text.isascii() or not _OTHER_LETTER.search(text)
    if usual == default and plain_letters and _foreign_words().isdisjoint(text.split()):
        return default
    own = detect(text)
    if own is None or not table("cues", own):
        return None
    if usual is None and own == default:
        common = set(words("language", "common", default)).intersection(text.lower().split())
        return default if len(common) >= _TELLING_WORDS else None
    # A Japanese line without kana looks Chinese. The script that needs the smaller share is the more telling one.
    return usual if usual and 0 < _share(usual) < _share(own) else own


def _share(language: str) -> float:
    return float(table("language", language).get("share", 0))


@cache
def _foreign_words() -> frozenset[str]:
    return frozenset(words("language", "foreign", default_language()))
