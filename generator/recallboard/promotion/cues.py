"""What a passage's words say about it: trouble, a kind of fault, a cause, a fix, a lesson."""

import re
from functools import cache, lru_cache
from itertools import chain

from recallboard.language import pattern, table, words
from recallboard.promotion.lexicon import Hit, Lexicon

FAULT = "!"
"""Leads the name of a kind of fault, which no word can equal."""

TELLING = frozenset({"trouble", "lesson", "doubt", "again", "cause"})
"""The cues that can start an episode. `lesson` comes from an entry's kind or a label, not from a word."""

_CUES = ("trouble", "failure", "doubt", "cause", "remedy", "again", "continued", "ongoing")
_PART_OF_ROLE = {
    "problem": "symptom",
    "cause": "cause",
    "fix": "remedy",
    "lesson": "takeaway",
    **dict.fromkeys(("context", "conclusion", "meta"), "other"),
    **dict.fromkeys(("files", "project", "tags", "date"), "filing"),
}
"""Filing labels say where an entry belongs, which unrelated entries share."""
_EDGES = re.compile(r"^[\W\d_]+|[\W\d_]+$")
_NONE: frozenset[str] = frozenset()


@cache
def lexicon() -> Lexicon:
    lists = {name: words("patterns", name) for name in (*_CUES, "denial")}
    faults = {FAULT + kind: words("faults", kind) for kind in table("faults", "en")}
    troubles = (*lists["trouble"], *lists["failure"], *(word for listed in faults.values() for word in listed))
    return Lexicon({**lists, **faults, "trouble": troubles})


def cues_in(lowered: str) -> frozenset[str]:
    """The names of the lists that its words are in. A failure and a kind of fault are trouble too."""
    hits = lexicon().find(lowered)
    if not hits:
        return _NONE
    found = _names(hits)
    if "denial" in found and len(found) > 1:
        hits = lexicon().find(pattern("patterns", "all_clear", _language(lowered)).sub(" ; ", lowered))
        found = _names(hits)
    if "trouble" in found and all(word.isdigit() for word, names in hits if "trouble" in names):
        found = found if has("status", lowered) else _names([hit for hit in hits if not hit[0].isdigit()])
    return found - {"denial"}


def may_tell(lowered: str) -> bool:
    """False where nothing in a text could start an episode."""
    return bool(_openers().find(lowered))


@cache
def _openers() -> Lexicon:
    lists = [words("patterns", name) for name in (*sorted(TELLING - {"lesson"}), "failure", "trouble_title")]
    lists += [words("faults", kind) for kind in table("faults", "en")]
    lists += [words("fields", role) for role in ("problem", "cause", "lesson")]
    return Lexicon({"opener": chain(*lists)})


def has(name: str, lowered: str) -> bool:
    """Whether a word of any other list of `patterns.toml` stands in it."""
    return bool(first(name, lowered))


def first(name: str, lowered: str) -> str:
    found = pattern("patterns", name, _language(lowered)).search(lowered)
    return found[found.lastindex or 0] if found else ""


def opens_with(name: str, lowered: str) -> bool:
    return pattern("patterns", name, _language(lowered)).match(lowered) is not None


def faults_of(found: frozenset[str]) -> list[str]:
    return sorted(cue for cue in found if cue[0] == FAULT)


@lru_cache(maxsize=4096)
def part_named(label: str) -> str:
    """The part that a label or heading such as `Root cause` introduces; empty if it is no label."""
    return _labels().get(_EDGES.sub("", label.lower()) if len(label) < 40 else "", "")


@cache
def _labels() -> dict[str, str]:
    return {label: part for role, part in _PART_OF_ROLE.items() for label in words("fields", role)}


def _names(hits: list[Hit]) -> frozenset[str]:
    return _NONE.union(*[names for _, names in hits])


def _language(text: str) -> str | None:
    """Other scripts' words cannot stand in ASCII text, and looking for them is slow."""
    return "en" if text.isascii() else None
