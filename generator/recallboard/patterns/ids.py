"""Candidate ids. An id names a line of a note by its letters, so a pattern answers to the id of any of its lines.

Dismissals and promotions are stored under these ids, so how they are made cannot change.
"""

import re

from recallboard.model.document import Document, Entry
from recallboard.model.urls import short_hash

_LONGEST_LINE = 1500
_IGNORED = re.compile(r"^[\d: ]*\[[^\[\]]{1,30}\] |(?<!\S)#[^\W\d][\w-]*|[\W\d_]")


def line_id(document: Document, number: int) -> str:
    return short_hash(document.key, _IGNORED.sub("", document.lines[number - 1][:_LONGEST_LINE].lower()))


def marked_id(document: Document, entry: Entry) -> str:
    """By the first line alone, since a counter's entry changes with each recurrence."""
    return short_hash(document.key, entry.text.partition("\n")[0].replace("#promote", "").strip())
