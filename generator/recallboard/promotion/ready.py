"""Single lessons that pass every gate."""

from recallboard.model.document import Quote
from recallboard.model.memory import Memory
from recallboard.model.promotion import Candidate
from recallboard.model.vocabulary import Kind
from recallboard.promotion.sentences import bare, shorten


def lesson_candidate(entry_id: str, memory: Memory) -> Candidate | None:
    """One lesson as a candidate of its own, so that it can be drafted; None for any other id."""
    entry = memory.entry_by_id.get(entry_id)
    if entry is None or entry.private or entry.assessment.kind is not Kind.LESSON:
        return None
    document = memory.by_path[entry.path]
    day = document.day
    takeaway = entry.assessment.takeaway or entry.title
    return Candidate(
        id=entry.id,
        title=shorten(bare(takeaway), 80),
        kind="lesson",
        days=1,
        evidence=(Quote(entry.path, entry.start, entry.end, entry.text, day),),
        timeline=(day,) if day else (),
        agents=document.agents,
        next_step="longterm",
        advice="It passes every gate: keep it in long-term memory.",
        reasons=(),
        takeaway=Quote(entry.path, entry.start, entry.end, takeaway, day),
    )
