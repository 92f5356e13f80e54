"""Which of the four elements, and of the three-tier method's fields, an entry has."""

import re
from functools import cache

from recallboard.analyze.lessons.features import Features
from recallboard.model.vocabulary import Element, Kind, TierField

_FILE_NAME = re.compile(r"\w\.(?:md|py|[jt]sx?|json|ya?ml|toml|sh|html|css|sql|go|rs|java|rb|conf|ini|env)\b", re.ASCII)
_CONTEXT = frozenset({"condition", "trouble", "mishap"}), frozenset({"context", "problem"})
_CONCLUSION = frozenset({"fix", "cause", "decision", "rule"}), frozenset({"conclusion", "fix", "cause", "lesson"})
_NEXT_STEP = frozenset({"todo", "rule", "order"}), frozenset({"next_step", "lesson"})
"""Each is the cues, and the roles of the labels, that show the element."""


def elements_of(it: Features, kind: Kind) -> frozenset[Element]:
    return _elements(
        bool(it.entry.stated),
        _shows(it, *_CONTEXT) or bool(it.entry.projects),
        kind is Kind.LESSON or _shows(it, *_CONCLUSION),
        kind is Kind.TASK or _shows(it, *_NEXT_STEP),
    )


def tier_fields_of(it: Features, kind: Kind, elements: frozenset[Element]) -> frozenset[TierField]:
    changed = "change" in it.cues or "fix" in it.cues
    return _tier_fields(
        bool(it.entry.projects) or "project" in it.labels,
        Element.CONCLUSION in elements,
        "files" in it.labels or (changed and bool(_FILE_NAME.search(it.text))),
        kind is Kind.LESSON or "lesson" in it.labels,
        bool(it.entry.tags),
    )


def _shows(it: Features, cues: frozenset[str], roles: frozenset[str]) -> bool:
    return not (cues.isdisjoint(it.cues) and roles.isdisjoint(it.labels))


# There are few different sets, so entries share them.
@cache
def _elements(*present: bool) -> frozenset[Element]:
    return frozenset(element for element, found in zip(Element, present, strict=True) if found)


@cache
def _tier_fields(*present: bool) -> frozenset[TierField]:
    return frozenset(field for field, found in zip(TierField, present, strict=True) if found)
