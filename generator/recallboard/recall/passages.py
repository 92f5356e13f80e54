"""Cuts memory into the passages that `recall` and the site's search find, and says which come first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from functools import lru_cache
from pathlib import PurePosixPath

from recallboard.model.document import Document, Entry
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import CURATED, Layer, Origin, Role
from recallboard.text.front_matter import lookup_text
from recallboard.text.terms import terms

BLIND_SPOT = "<!-- recallboard:blind-spot v1 -->"
"""Marks the record of a miss, which must not pass for an answer."""

_WHOLE_SKILL_TOKENS = 400
_TOPIC_DEPTH = 3
"""Deeper than `memory/projects/kiosk.md`, a file has a folder that names its subject."""
_RAW = (Origin.CONVERSATION, Origin.DREAMING, Origin.HEARTBEAT)


class Tier(IntEnum):
    SKILLS = 0
    CURATED = 1
    RECENT = 2
    """Recent notes, state, knowledge and identity."""
    HISTORY = 3


@dataclass(frozen=True, slots=True)
class Passage:
    """One entry, or a short skill as a whole."""

    document: Document
    start: int
    end: int
    tier: Tier
    day: date | None
    entries: Sequence[Entry]
    titles: tuple[str, ...]
    """What it stands under."""
    name: str = ""
    """Its file's name and day."""
    section: tuple[int, int] | None = None

    @property
    def wording(self) -> str:
        return "\n".join([*self.titles, *(entry.plain for entry in self.entries)])

    @property
    def terms(self) -> list[str]:
        """Of its name and its wording."""
        found = [*_title_terms(self.name, *self.titles)]
        for entry in self.entries:
            found += entry.terms
        return found


@lru_cache(maxsize=256)
def _title_terms(*titles: str) -> list[str]:
    return terms("\n".join(titles))


def passages_of(document: Document, memory: Memory) -> Iterator[Passage]:
    entries = [one for one in document.entries if one.origin is not Origin.SKELETON and BLIND_SPOT not in one.text]
    name = _name(document)
    if document.role is Role.SKILL:
        # A short procedure is of use only whole. A long one is found by its description, or by any one step.
        about = (document.title, lookup_text(document.front_matter, "description"))
        last = entries[-1].end if entries else max(document.body_start - 1, 1)
        day = document.updated.day if document.updated else None
        is_whole = document.tokens <= _WHOLE_SKILL_TOKENS
        yield Passage(document, 1, last, Tier.SKILLS, day, entries if is_whole else (), about, name)
        entries, name = [] if is_whole else entries, ""
    for entry in entries:
        dated = entry.dated or document.updated
        day = document.day or (dated.day if dated else None)
        tier, titles = _tier(document, entry, memory), _titles(document, entry)
        yield Passage(document, entry.start, entry.end, tier, day, (entry,), titles, name, entry.section)
        # A note or a topic is named for all that it says. MEMORY.md says nothing of memory.
        name = name if document.layer in (Layer.DAILY, Layer.KNOWLEDGE) else ""


def _name(document: Document) -> str:
    path = PurePosixPath(document.local_path)
    name = path.parent.name if document.role is Role.SKILL else path.stem
    if document.layer is Layer.KNOWLEDGE and len(path.parts) > _TOPIC_DEPTH:
        name = f"{path.parent.name} {name}"
    return f"{name} {document.day}" if document.day and str(document.day) not in name else name


def _titles(document: Document, entry: Entry) -> tuple[str, ...]:
    titles = [heading for heading in entry.headings if not entry.plain.startswith(heading)]
    if document.role is Role.ONE_MEMORY:
        titles = [document.title, lookup_text(document.front_matter, "description"), *entry.tags]
    elif document.day:
        titles = [title for title in titles if title != str(document.day)]
    return tuple(filter(None, (*titles, entry.lead)))


def _tier(document: Document, entry: Entry, memory: Memory) -> Tier:
    if document.role in (Role.ARCHIVE, Role.DREAMING) or entry.origin in _RAW:
        return Tier.HISTORY
    if document.layer is Layer.DAILY:
        is_recent = document.day is not None and (memory.as_of - document.day).days <= memory.stale_days
        return Tier.RECENT if is_recent else Tier.HISTORY
    if document.layer is Layer.SKILLS:
        return Tier.SKILLS
    return Tier.CURATED if document.layer in CURATED else Tier.RECENT
