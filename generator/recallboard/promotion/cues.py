"""What a passage's words say about it: trouble, a kind of fault, a cause, a fix, a lesson."""

import re
from functools import cache, lru_cache

from recallboard.language import pattern, table, words
from recallboard.language.lists import _WORD_START, _is_ascii_word, _trie


def compile_words(listed: list[str]) -> re.Pattern[str]:
    literal = [word.lower() for word in listed if not word.startswith("re:")]
    choices = [f"(?:{word[3:]})" for word in listed if word.startswith("re:")]
    if bounded := [word for word in literal if _is_ascii_word(word[0])]:
        choices.append(_WORD_START + _trie(bounded))
    if free := [word for word in literal if not _is_ascii_word(word[0])]:
        choices.append(_trie(free))
    return re.compile("|".join(choices) or "(?!)", re.MULTILINE)


FAULT = "!"
"""Leads the name of a kind of fault, which no word can equal."""

_CUES = ("trouble", "lesson", "cause", "remedy", "again", "continued")
_PARTS = {"lesson": "takeaway", "cause": "cause", "remedy": "remedy", "trouble": "symptom"}
_NONE: frozenset[str] = frozenset()


def has(cue: str, lowered: str) -> bool:
    return pattern("patterns", cue).search(lowered) is not None


def cues_in(lowered: str) -> frozenset[str]:
    """The names of the lists that its words are in. A kind of fault is trouble too."""
    found = any_cue().findall(lowered)
    if not found:
        return _NONE
    calm, denied = pattern("patterns", "all_clear").subn(" ", lowered)
    if denied:
        found = any_cue().findall(calm)
    if found and all(map(str.isdigit, found)) and not has("status", lowered):
        return _NONE
    return _NONE.union(*map(_meaning, found))


def faults_of(found: frozenset[str]) -> frozenset[str]:
    return frozenset(cue for cue in found if cue.startswith(FAULT))


def part_told(sentence: str) -> str:
    """A sentence's part in a story of trouble; empty for none."""
    found = cues_in(sentence.lower())
    return next((part for cue, part in _PARTS.items() if cue in found), "")


@lru_cache(maxsize=4096)
def part_named(label: str) -> str:
    """The part that a label such as `Root cause` introduces; empty for any other label."""
    lowered = label.lower().strip(" :：0123456789")
    return next((part for part in _PARTS.values() if pattern("patterns", f"{part}_labels").fullmatch(lowered)), "")


def is_label(lowered: str) -> bool:
    """Whether it names a part of a story other than those four, as `Details` does."""
    return pattern("patterns", "other_labels").fullmatch(lowered) is not None


@cache
def any_cue() -> re.Pattern[str]:
    listed = [word for cue in _CUES for word in words("patterns", cue)]
    return compile_words(listed + [word for kind in table("faults", "en") for word in words("faults", kind)])


@lru_cache(maxsize=4096)
def _meaning(word: str) -> frozenset[str]:
    faults = {FAULT + kind for kind in table("faults", "en") if pattern("faults", kind).fullmatch(word)}
    named = {cue for cue in _CUES if pattern("patterns", cue).fullmatch(word)}
    return frozenset(named | faults | ({"trouble"} if faults else set()))
