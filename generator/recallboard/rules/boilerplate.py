"""Tells the entries of a curated file from the text around them: its preamble, legend and stamps."""

import re
from pathlib import PurePosixPath

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.text.lexicon import pattern

_PARTS = 4
_EMPHASISED = re.compile(r"[>\s]*+([*_])[^*_\n][^\n]*\1\s*+")


@per_object
def memories(document: Document) -> list[Entry]:
    """The authored entries that are each meant as one memory, and so can be held to the gates."""
    if document.role is Role.INDEX or is_write_up(document):
        return []
    return [
        entry for entry in document.entries if entry.origin is Origin.AUTHORED and not is_boilerplate(document, entry)
    ]


def is_write_up(document: Document) -> bool:
    """A guide or report that lies in a folder of lessons: its bullets are parts of one text."""
    path = PurePosixPath(document.local_path.lower())
    if document.layer is not Layer.MISTAKES or document.role is Role.ONE_MEMORY or len(document.headings) < _PARTS:
        return False
    names = pattern("headings", "lesson_files")
    return bool(names.search(path.parent.name)) and not names.search(path.stem)


def is_boilerplate(document: Document, entry: Entry) -> bool:
    if any(pattern("headings", "legend").fullmatch(heading.lower().strip(" :：")) for heading in entry.headings):
        return True
    if entry.shape is not Shape.PARAGRAPH:
        return False
    if _EMPHASISED.fullmatch(entry.text) and "\n" not in entry.text:
        return True
    first_section = next((heading.line for heading in document.headings if heading.level > 1), 0)
    return entry.end < first_section and not entry.assessment.is_rule
