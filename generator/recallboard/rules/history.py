"""Tells what is told as history, or kept as a running record, from what is meant to hold today."""

import re
from collections import Counter
from functools import lru_cache

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry
from recallboard.model.vocabulary import Layer
from recallboard.text.lexicon import pattern

_LOG_REPEATS, _LOG_ENTRIES = 4, 2000
_DIGITS = re.compile(r"\d+")
_RETIRED = re.compile(r"status: ?(?:superseded|retired|deprecated) *+-->")


def is_history(document: Document, entry: Entry) -> bool:
    """Whether it is marked as superseded, or stands under a heading such as "History"."""
    if _RETIRED.search(document.excerpt(max(1, entry.start - 2), entry.start)):
        return True
    return any(map(_is_history_heading, (*entry.headings[-2:], entry.lead)))


@lru_cache(maxsize=20_000)
def _is_history_heading(text: str) -> bool:
    return bool(pattern("headings", "history").search(text.lower()))


@per_object
def is_log(document: Document) -> bool:
    """Whether it is a running record: outside the main files, one that is huge or keeps repeating its headings."""
    if document.layer is Layer.LONGTERM or document.layer is Layer.IDENTITY:
        return False
    if len(document.entries) > _LOG_ENTRIES:
        return True
    parts = {field.line for entry in document.entries for field in entry.fields}
    headings = [_DIGITS.sub("", heading.text) for heading in document.headings if heading.line not in parts]
    repeated = sum(times for text, times in Counter(headings).items() if times >= _LOG_REPEATS and text.strip(" -:/"))
    return repeated > len(headings) / 3
