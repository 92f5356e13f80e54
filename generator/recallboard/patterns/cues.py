"""What a passage's words say about it: trouble, a kind of fault, a cause, a fix, a lesson."""

import re
from functools import cache, lru_cache
from itertools import chain

from recallboard.patterns.lexicon import Hit, Lexicon
from recallboard.text.lexicon import pattern, table, words

FAULT = "!"
"""Leads the name of a kind of fault, which no word can equal."""

MECHANISM = "~"
"""Leads the name of a way in which things go wrong, such as a stale cache."""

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
    faults, mechanisms = _kinds("faults", FAULT), _kinds("mechanisms", MECHANISM)
    troubles = chain(lists["trouble"], lists["failure"], *faults.values())
    return Lexicon({**lists, **faults, **mechanisms, "trouble": troubles})


def _kinds(topic: str, sign: str) -> dict[str, tuple[str, ...]]:
    return {sign + kind: words(topic, kind) for kind in table(topic, "en")}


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
    lists += _kinds("faults", FAULT).values()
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


def mechanisms_of(found: frozenset[str]) -> list[str]:
    return sorted(cue for cue in found if cue[0] == MECHANISM)


def without_suppositions(lowered: str) -> str:
    """Without trouble that is only provided for, as in "restarts it if it gets stuck"."""
    return pattern("patterns", "supposed", _language(lowered)).sub(" ; ", lowered)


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
