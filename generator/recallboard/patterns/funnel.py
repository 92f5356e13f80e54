"""Counts what moves up the ladder: notes, lessons, patterns, kept entries and skills."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from datetime import date
from statistics import median

from recallboard.analyze.authorship import authored, note_day, skill_added
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.promotion import Candidate, Funnel, FunnelCounts, Promotion
from recallboard.model.vocabulary import CURATED, Kind, Layer, Role
from recallboard.patterns.failure_modes import failure_modes
from recallboard.patterns.kept import Library
from recallboard.text.weeks import week_of

Addition = tuple[str, date | None]


def funnels(memory: Memory, library: Library, promotion: Promotion) -> tuple[Funnel, ...]:
    """The team's, then each agent's."""
    written = {kept.entry: kept.day for kept in library.entries}
    uncounted = {entry.id for outline in library.outlines for entry in outline.entries(memory)}
    # The lines of one promoted section count once.
    sections = (kept for kept in library.entries if kept.promoted)
    uncounted |= {entry.id for kept in sections for entry in kept.entries(memory) if entry.id != kept.entry}
    added = {document: Counter(_additions(document, written, uncounted)) for document in memory.documents}
    found = []
    for agent in (None, *(agent.id for agent in memory.agents)):
        candidates = [one for one in promotion.candidates if agent is None or agent in one.agents]
        counts: Counter[Addition] = Counter(("patterns", _became_pattern(candidate)) for candidate in candidates)
        for document in memory.of(agent):
            counts.update(added[document])
        total: Counter[str] = Counter()
        weekly: dict[str, Counter[str]] = {}
        for (stage, day), count in counts.items():
            total[stage] += count
            if day is not None and day <= memory.as_of:
                weekly.setdefault(week_of(day), Counter())[stage] += count
        weeks = tuple((week, FunnelCounts(**weekly[week])) for week in sorted(weekly))
        recurring = (one for one in candidates if one.is_sure and not one.is_held_apart)
        waits = [(c.promoted_on - c.timeline[0]).days for c in recurring if c.promoted_on and c.timeline]
        modes = failure_modes(agent, memory, FunnelCounts(**total), promotion)
        found.append(Funnel(agent, FunnelCounts(**total), weeks, float(median(waits)) if waits else None, modes))
    return tuple(found)


def _additions(
    document: Document, written: Mapping[str | None, date | None], uncounted: Set[str]
) -> Iterator[Addition]:
    """`written` dates the rules. An outline is not kept yet."""
    written_here = authored(document)
    lessons = [entry for entry in written_here if entry.assessment.kind is Kind.LESSON]
    if document.layer is Layer.DAILY and written_here:
        yield "notes", note_day(document)
        yield from (("lessons", note_day(document)) for _ in lessons)
    elif document.layer in CURATED:
        for entry in lessons if document.layer is Layer.LONGTERM else written_here:
            if entry.id not in uncounted:
                yield "kept", written.get(entry.id, entry.written.day if entry.written else None)
    elif document.role is Role.SKILL and not document.installed:
        yield "skills", skill_added(document)


def _became_pattern(candidate: Candidate) -> date | None:
    return candidate.timeline[:2][-1] if candidate.timeline else None
