"""The pairs that code cannot settle, each with whether the report already claims something of it."""

from collections.abc import Iterator

from recallboard import rules
from recallboard.model.document import Entry, Quote
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Kind
from recallboard.review.session import Session

Suspect = tuple[tuple[Entry, Entry], bool]


def suspected_statements(session: Session) -> Iterator[Suspect]:
    memory = session.memory
    for finding in rules.audit(memory, session.promotion, session.run.settings):
        if finding.rule in ("duplicate", "conflict") and not finding.silenced:
            sides = [entry for quote in finding.quotes[:2] if (entry := _entry_at(quote, memory))]
            if len(sides) == 2:
                yield (sides[0], sides[1]), True
    yield from ((pair, False) for pair in rules.suspected_pairs(memory, session.run.settings))


def suspected_recurrences(session: Session) -> Iterator[Suspect]:
    claimed = {(one.path, one.start) for record in session.promotion.rules for one in record.recurrences}
    for rule, note in map(session.entries, session.promotion.suspects):
        is_claimed = (note.path, note.start) in claimed
        # A setting that a reviewer has called a fact was not written to prevent anything.
        if is_claimed or rule.assessment.reviewer is None or rule.assessment.kind is Kind.LESSON:
            yield (rule, note), is_claimed


def _entry_at(quote: Quote, memory: Memory) -> Entry | None:
    return next(
        (entry for entry in memory.by_path[quote.path].entries if entry.start <= quote.start <= entry.end), None
    )
