"""Chooses the word lists for one entry."""

import re
from functools import cache

from recallboard.text.lexicon import detect, languages, table, words

_TELLING_WORDS = 3
_OTHER_LETTER = re.compile(r"[^\W\x00-\x7f]")


@cache
def default_language() -> str:
    return next(name for name in languages() if table("language", name).get("default"))


def language_of(text: str, usual: str | None) -> str | None:
    """None where there are no lists. One entry is little to go on, so its file's `usual` language settles doubts."""
    if usual and (found := _at_a_glance(text, usual)):
        return found
    default, own = default_language(), detect(text)
    if own is None or not table("cues", own):
        return None
    if usual is None and own == default:
        common = set(words("language", "common", default)).intersection(text.lower().split())
        return default if len(common) >= _TELLING_WORDS else None
    return own


def _at_a_glance(text: str, usual: str) -> str | None:
    if text.isascii() or not _OTHER_LETTER.search(text):
        return default_language() if _foreign_words().isdisjoint(text.split()) else None
    # A Japanese line without kana looks Chinese, so in a Japanese file the less telling script changes nothing.
    in_usual_script = False
    for name, script in _scripts():
        in_usual_script = in_usual_script or name == usual
        if script.search(text):
            return usual if in_usual_script else name
    return None


@cache
def _scripts() -> list[tuple[str, re.Pattern[str]]]:
    """The most telling first."""
    described = [(table("language", name), name) for name in languages() if table("cues", name)]
    ranked = sorted((about["share"], name, about["script"]) for about, name in described if "script" in about)
    return [(name, re.compile(script)) for _, name, script in ranked]


@cache
def _foreign_words() -> frozenset[str]:
    return frozenset(words("language", "foreign", default_language()))
