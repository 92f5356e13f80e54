"""Cuts an entry into sentences that know their line, and tells what is told as history."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry
from recallboard.model.vocabulary import Layer
from recallboard.text.lexicon import pattern

LABEL = re.compile(r"[^:：\n]{1,24}[:：]")

_LONGEST_LINE = 2000
_LOG_REPEATS, _LOG_ENTRIES = 4, 2000
_DIGITS = re.compile(r"\d+")
_BLOCK_MARK = re.compile(r"[\s>]*+(?:(?:[-*+]|\d{1,3}[.)])\s++)?(?:\[[ xX]\]\s)?")
_INLINE_MARK = re.compile(r"~~[^~]*+~~|<!--.*?-->|\*++|(?<=\])\([^()\s]*+\)")
_RETIRED = re.compile(r"status: ?(?:superseded|retired|deprecated) *+-->")
_END = re.compile(r"(?<=[a-z0-9)`][.!?])\s++(?=[A-Z`])|(?<=[。！？；])|;\s")


@dataclass(frozen=True, slots=True)
class Sentence:
    line: int
    text: str
    """Without list marks, emphasis, comments and what is struck out."""


def _prose_lines(document: Document, entry: Entry) -> Iterator[Sentence]:
    """Its lines outside code and headings."""
    for number in range(max(entry.start, document.body_start), entry.end + 1):
        line = document.lines[number - 1]
        if line and len(line) <= _LONGEST_LINE and number not in document.code_lines and not line.startswith("#"):
            yield Sentence(number, _INLINE_MARK.sub("", _BLOCK_MARK.sub("", line, count=1)).strip())


def sentences(document: Document, entry: Entry) -> Iterator[Sentence]:
    for line in _prose_lines(document, entry):
        yield from (Sentence(line.line, text.strip()) for text in _END.split(line.text) if text.strip())


def is_history(document: Document, entry: Entry) -> bool:
    """Whether it is marked as superseded, or stands under a heading such as "History"."""
    if _RETIRED.search(document.excerpt(max(1, entry.start - 2), entry.start)):
        return True
    return any(map(_is_history_heading, (*entry.headings[-2:], entry.lead)))


@lru_cache(maxsize=20_000)
def _is_history_heading(text: str) -> bool:
    return bool(pattern("audit", "history_headings").search(text.lower()))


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
