"""Which of the four elements, and of the three-tier method's fields, an entry has."""

import re
from functools import cache

from recallboard.analyze.lessons.reading import Reading
from recallboard.model.vocabulary import Element, Kind, TierField

_FILE_NAME = re.compile(r"\w\.(?:md|py|[jt]sx?|json|ya?ml|toml|sh|html|css|sql|go|rs|java|rb|conf|ini|env)\b", re.ASCII)
_CONTEXT = frozenset({"condition", "trouble", "mishap"}), frozenset({"context", "problem"})
_CONCLUSION = frozenset({"fix", "cause", "decision", "rule"}), frozenset({"conclusion", "fix", "cause", "lesson"})
_NEXT_STEP = frozenset({"todo", "rule", "order"}), frozenset({"next_step", "lesson"})
"""Each is the cues, and the roles of the labels, that show the element."""


def elements_of(reading: Reading, kind: Kind) -> frozenset[Element]:
    return _elements(
        bool(reading.entry.stated),
        _shows(reading, *_CONTEXT) or bool(reading.entry.projects),
        kind is Kind.LESSON or _shows(reading, *_CONCLUSION),
        kind is Kind.TASK or _shows(reading, *_NEXT_STEP),
    )


def tier_fields_of(reading: Reading, kind: Kind, elements: frozenset[Element]) -> frozenset[TierField]:
    changed = "change" in reading.cues or "fix" in reading.cues
    return _tier_fields(
        bool(reading.entry.projects) or "project" in reading.labels,
        Element.CONCLUSION in elements,
        "files" in reading.labels or (changed and bool(_FILE_NAME.search(reading.text))),
        kind is Kind.LESSON or "lesson" in reading.labels,
        bool(reading.entry.tags),
    )


def _shows(reading: Reading, cues: frozenset[str], roles: frozenset[str]) -> bool:
    return not (cues.isdisjoint(reading.cues) and roles.isdisjoint(reading.labels))


# There are few different sets, so entries share them.
@cache
def _elements(*present: bool) -> frozenset[Element]:
    return frozenset(element for element, found in zip(Element, present, strict=True) if found)


@cache
def _tier_fields(*present: bool) -> frozenset[TierField]:
    return frozenset(field for field, found in zip(TierField, present, strict=True) if found)
