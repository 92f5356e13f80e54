"""Makes the equal parts of a document one object, which halves the memory that it takes."""

from collections.abc import Callable
from functools import lru_cache
from sys import intern
from typing import Any

from msgspec.structs import force_setattr

from recallboard.model.assessment import Assessment
from recallboard.model.document import Document, Entry

Pool = Callable[[Any], Any]


def _pool() -> Pool:
    """Gives the first of equal values, across documents."""
    return lru_cache(maxsize=4096)(lambda value: value)


# A pool for each type, since members of two enumerations can be equal.
_elements, _tier_fields, _verdict, _blocks = (_pool() for _ in range(4))
_ENTRY_PARTS = ("path", "plain", "title", "lead", "headings", "section", "projects", "stated", "labels")


def interned(document: Document, source_text: str) -> Document:
    """The same document. No value changes, so the frozen records are written to."""
    seen: dict[object, Any] = {source_text: source_text}
    first = seen.setdefault
    object.__setattr__(document, "text", first(document.text, document.text))
    object.__setattr__(document, "blocks", tuple(map(_blocks, document.blocks)))
    for heading in document.headings:
        first(heading.text, heading.text)
    for entry in document.entries:
        _intern_entry(entry, seen)
    return document


def _intern_entry(entry: Entry, seen: dict[object, Any]) -> None:
    first = seen.setdefault
    for name in _ENTRY_PARTS:
        value = getattr(entry, name)
        if type(value) is tuple and value not in seen:
            value = tuple(map(first, value, value))
        force_setattr(entry, name, first(value, value))
    force_setattr(entry, "written", first(entry.written, entry.written))
    force_setattr(entry, "dated", first(entry.dated, entry.dated))
    force_setattr(entry, "language", entry.language and intern(entry.language))
    for sentence in entry.sentences:
        force_setattr(sentence, "text", first(sentence.text, sentence.text))
        force_setattr(sentence, "cue_names", intern(sentence.cue_names))
    force_setattr(entry, "assessment", _assessment(entry.assessment))


@lru_cache(maxsize=4096)
def _assessment(assessment: Assessment) -> Assessment:
    force_setattr(assessment, "elements", _elements(assessment.elements))
    force_setattr(assessment, "tier_fields", _tier_fields(assessment.tier_fields))
    force_setattr(assessment, "words", tuple(map(intern, assessment.words)))
    force_setattr(assessment, "verdicts", tuple(map(_verdict, assessment.verdicts)))
    return assessment
