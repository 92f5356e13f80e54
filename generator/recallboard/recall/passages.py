"""Cuts memory into the passages that can be recalled, each in its tier."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import IntEnum

from recallboard.model.document import Document, Entry
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.text.front_matter import lookup_text

BLIND_SPOT = "<!-- recallboard:blind-spot v1 -->"
"""Marks the record of a miss, which must not pass for an answer."""

_WHOLE_SKILL_TOKENS = 400
_RAW = (Origin.CONVERSATION, Origin.DREAMING, Origin.HEARTBEAT)


class Tier(IntEnum):
    SKILLS = 1
    CURATED = 2
    """With recent notes."""
    HISTORY = 3


@dataclass(frozen=True, slots=True)
class Passage:
    document: Document
    start: int
    end: int
    tier: Tier
    wording: str
    """What is searched: its plain text, after the titles that it stands under."""
    day: date | None
    section: tuple[int, int] | None = None


def passages_of(memory: Memory) -> Iterator[Passage]:
    for document in memory.documents:
        if document.day and document.day > memory.as_of:
            continue
        if document.role is Role.SKILL:
            yield from _of_skill(document, memory)
            continue
        for entry in document.entries:
            if entry.origin is not Origin.SKELETON and BLIND_SPOT not in entry.text:
                yield _of_entry(document, entry, memory)


def _of_entry(document: Document, entry: Entry, memory: Memory) -> Passage:
    titles = [heading for heading in entry.headings[-2:] if not entry.plain.startswith(heading)]
    if document.role is Role.ONE_MEMORY:
        titles = [document.title, lookup_text(document.front_matter, "description"), *entry.tags]
    elif document.day:
        titles = [title for title in titles if title != document.title]
    wording = "\n".join(filter(None, (*titles, entry.lead, entry.plain)))
    dated = entry.dated or document.updated
    day = document.day or (dated.day if dated else None)
    return Passage(document, entry.start, entry.end, _tier(document, entry, memory), wording, day, entry.section)


def _of_skill(document: Document, memory: Memory) -> Iterator[Passage]:
    """A short procedure is of use only whole. A long one is found by its description, or by any one step."""
    about = f"{document.title}\n{lookup_text(document.front_matter, 'description')}"
    day = document.updated.day if document.updated else None
    last = document.entries[-1].end if document.entries else max(document.body_start - 1, 1)
    if document.tokens <= _WHOLE_SKILL_TOKENS:
        wording = "\n".join((about, *(entry.plain for entry in document.entries)))
        yield Passage(document, 1, last, Tier.SKILLS, wording, day)
    else:
        yield Passage(document, 1, last, Tier.SKILLS, about, day)
        yield from (_of_entry(document, entry, memory) for entry in document.entries)


def _tier(document: Document, entry: Entry, memory: Memory) -> Tier:
    if document.role is Role.ARCHIVE or entry.origin in _RAW:
        return Tier.HISTORY
    if document.layer is Layer.DAILY:
        is_recent = document.day is not None and (memory.as_of - document.day).days <= memory.stale_days
        return Tier.CURATED if is_recent else Tier.HISTORY
    return Tier.SKILLS if document.layer is Layer.SKILLS else Tier.CURATED
