"""Single lessons that pass every gate and are not kept yet."""

from collections.abc import Mapping, Sequence
from datetime import date

from recallboard.memo import per_object
from recallboard.model.document import Document, Quote
from recallboard.model.memory import Memory
from recallboard.model.promotion import Candidate
from recallboard.model.vocabulary import Kind, Layer, Origin
from recallboard.patterns.lineage import Lineage, Trace
from recallboard.patterns.passages import Passage, describe_entry, is_quotable
from recallboard.patterns.patterns import Pattern
from recallboard.patterns.titles import title_of
from recallboard.patterns.wording import spelled

TracedLessons = Mapping[str, tuple[Passage, Sequence[Trace]]]


def single_lessons(memory: Memory, patterns: Sequence[Pattern], lineage: Lineage) -> TracedLessons:
    """The passing lessons of daily notes that belong to no pattern, by entry id, with what they have led to."""
    taken = {entry.id for pattern in patterns for member in pattern.members for entry in member.entries(memory)}
    notes = sorted(memory.of(None, Layer.DAILY), key=lambda note: (note.day or date.min, note.key))
    found, seen = {}, set()
    for note in notes:
        for entry, passage in _passing(note) if (note.day or date.min) <= memory.as_of else ():
            wording = frozenset(passage.weights)
            if entry not in taken and wording not in seen:
                found[entry] = (passage, lineage.of_lesson(passage, entry))
            seen.add(wording)
    return found


def ready(lessons: TracedLessons) -> tuple[str, ...]:
    """Lessons paid for with a failure come first, and the newest first among equals."""
    unkept = [entry for entry, (_, traces) in reversed(list(lessons.items())) if not traces]
    return tuple(sorted(unkept, key=lambda entry: -len(lessons[entry][0].cues & {"trouble", "cause"})))


@per_object
def _passing(note: Document) -> tuple[tuple[str, Passage], ...]:
    return tuple(
        (entry.id, Passage(entry.path, entry.start, entry.end, note.day, *describe_entry(entry)))
        for entry in (note.entries if note.origin is Origin.AUTHORED and not note.withheld else ())
        if entry.assessment.kind is Kind.LESSON and entry.assessment.passes and is_quotable(entry)
    )


def lesson_candidate(entry_id: str, memory: Memory) -> Candidate | None:
    """One lesson as a candidate of its own, so that it can be drafted; None for any other id."""
    entry = memory.entry_by_id.get(entry_id)
    if entry is None or not is_quotable(entry) or entry.assessment.kind is not Kind.LESSON:
        return None
    document = memory.by_path[entry.path]
    day = document.day or (entry.written.day if entry.written else None)
    quote = Quote(entry.path, entry.start, entry.end, entry.text, day)
    weights = describe_entry(entry).weights
    passes = entry.assessment.passes
    return Candidate(
        id=entry.id,
        title=title_of([quote], weights),
        kind="lesson",
        days=1,
        evidence=(quote,),
        timeline=(day,) if day else (),
        agents=document.agents,
        next_step="longterm" if passes else "none",
        advice="It passes every gate: keep it in long-term memory." if passes else "It does not pass every gate yet.",
        reasons=(),
        takeaway=Quote(entry.path, entry.start, entry.end, entry.assessment.takeaway or entry.title, day),
        terms=tuple(spelled(weights, entry.text)),
    )
