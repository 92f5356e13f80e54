"""What counts as written, and on which day. The calendar, the funnel and the digests all count by this."""

from datetime import date

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry
from recallboard.model.vocabulary import Origin, Role


@per_object
def authored(document: Document) -> list[Entry]:
    """None in an archive, in machine output or in someone else's skill."""
    if document.origin is not Origin.AUTHORED or document.role in (Role.ARCHIVE, Role.DREAMING) or document.installed:
        return []
    return [entry for entry in document.entries if entry.origin is Origin.AUTHORED]


def note_day(document: Document) -> date | None:
    return document.day or (document.updated.day if document.updated else None)


def stated_creation(skill: Document) -> date | None:
    metadata = skill.front_matter.get("metadata")
    try:
        return date.fromisoformat(str(metadata["created"] if isinstance(metadata, dict) else ""))
    except (KeyError, ValueError):
        return None


def skill_added(skill: Document) -> date | None:
    """None unless the skill says so, or a commit shows it. A bulk commit shows only that it existed by then."""
    first = skill.changes[0] if skill.changes else None
    return stated_creation(skill) or (first.day if first and not first.dates_nothing else None)
