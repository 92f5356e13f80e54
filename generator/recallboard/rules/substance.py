"""Tells text that someone wrote from skeletons, machine output and copies."""

import re
from collections.abc import Iterable, Mapping
from datetime import date

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry
from recallboard.model.vocabulary import Origin
from recallboard.text.lexicon import pattern

Wording = int
"""Equal for an entry and its copies. A hash, since the text itself would double what is held in memory."""

_NOTHING_LENGTH = 80
_DATE_OR_TIME = re.compile(r"[0-9](?:[0-9]{3}-[0-9]{2}-[0-9]{2}|[0-9]?:[0-9]{2})")


@per_object
def written_texts(document: Document) -> Mapping[Wording, Entry]:
    """Its authored entries that say something, by their wording, which a copy shares."""
    found: dict[Wording, Entry] = {}
    for entry in document.entries:
        if entry.origin is Origin.AUTHORED and not _says_nothing(text := _bare_text(entry)):
            found.setdefault(hash(text), entry)
    return found


def wording(entry: Entry) -> Wording:
    return hash(_bare_text(entry))


def _bare_text(entry: Entry) -> str:
    """Its text without letter case, spacing, dates and times."""
    text = entry.plain.lower()
    if "20" in text or ":" in text:
        text = _DATE_OR_TIME.sub("", text)
    return " ".join(text.split()).strip(" .。:()[]-")


def _says_nothing(text: str) -> bool:
    if len(text) > _NOTHING_LENGTH:
        return False
    return len(text) < 2 or bool(pattern("placeholders", "nothing").fullmatch(text.rpartition(": ")[2]))


def days_of_substance(notes: Iterable[Document], as_of: date) -> list[tuple[date, Document]]:
    """Each day on which a dated note says something that no earlier one does, with that note, oldest first."""
    dated = sorted(((note.day, note) for note in notes if note.day and note.day <= as_of), key=lambda pair: pair[0])
    said: set[Wording] = set()
    days: dict[date, Document] = {}
    for day, note in dated:
        known = len(said)
        said.update(written_texts(note))
        if len(said) > known:
            days.setdefault(day, note)
    return list(days.items())
