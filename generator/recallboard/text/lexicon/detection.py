"""Tells which listed language a text is in."""

import re
from functools import cache

from recallboard.text.lexicon.lists import languages, table, words

CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff"
"""The inside of a character class."""

_SAMPLE = 4000
_CODE_OR_ADDRESS = re.compile(r"`[^`\n]*`|https?://\S+")
_WORD = re.compile(rf"[^\W\d_{CJK}]+")
_ASCII_WORD = re.compile("[a-z]+")
_CJK_CHARACTER = re.compile(f"[{CJK}]")
_OTHER_LETTER = re.compile(r"[^\W\x00-\x7f]")
_ENOUGH_WORDS, _TELLING_WORDS = 25, 3


def detect(text: str) -> str | None:
    """The language's folder name, or None for a language without lists.

    Short text in plain ASCII counts as the language whose `language.toml` says `default = true`.
    """
    sample = _CODE_OR_ADDRESS.sub(" ", text[:_SAMPLE]).lower()
    found = (_ASCII_WORD if sample.isascii() else _WORD).findall(sample)
    if not sample.isascii():
        for name, script, share in _scripts():
            characters = len(script.findall(sample))
            if characters and characters >= share * (len(found) + len(_CJK_CHARACTER.findall(sample))):
                return name
    hits = {name: sum(map(common.__contains__, found)) for name, common in _common_words().items()}
    best = max(hits, key=hits.__getitem__)
    accented = len(found) - sum(map(str.isascii, found)) + len(_CJK_CHARACTER.findall(sample)) * 0.5
    foreign = sum(map(_foreign_words(best).__contains__, found)) + accented
    if foreign >= 2 and foreign > 2 * hits[best] and foreign >= min(len(found), _ENOUGH_WORDS) * 0.15:
        return None
    return best if hits[best] else next((name for name in hits if table("language", name).get("default")), None)


@cache
def default_language() -> str:
    return next(name for name in languages() if table("language", name).get("default"))


@cache
def latin_languages() -> tuple[str, ...]:
    """Those with cues and no script of their own, whose words can stand in ASCII text."""
    return tuple(name for name in languages() if "script" not in table("language", name) and table("cues", name))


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
        if not _foreign_words(default_language()).isdisjoint(text.split()):
            return None
        return usual if usual in latin_languages() else default_language()
    # A Japanese line without kana looks Chinese, so in a Japanese file the less telling script changes nothing.
    in_usual_script = False
    for name, script, _ in _scripts():
        in_usual_script = in_usual_script or name == usual
        if script.search(text):
            return usual if in_usual_script else name
    return None


@cache
def _scripts() -> list[tuple[str, re.Pattern[str], float]]:
    """A script that needs a smaller share is the more telling one, so it is tried first."""
    described = [(name, table("language", name)) for name in languages()]
    scripts = [(name, re.compile(about["script"]), about["share"]) for name, about in described if "script" in about]
    return sorted(scripts, key=lambda script: script[2])


@cache
def _common_words() -> dict[str, frozenset[str]]:
    return {name: frozenset(found) for name in languages() if (found := words("language", "common", name))}


@cache
def _foreign_words(language: str) -> frozenset[str]:
    return frozenset(words("language", "foreign", language))
