"""What the five gate rules share: a failed verdict on a curated entry becomes a problem."""

from collections.abc import Iterator

from recallboard.audit.problem import Problem, Subject, about_entry, quote_entry
from recallboard.model.assessment import Verdict
from recallboard.model.document import Document, Entry
from recallboard.model.vocabulary import CURATED, Gate, Origin, Outcome, Role

SHOWN = 3
_FLOOD = 40


def failures(document: Document, gate: Gate) -> Iterator[tuple[Entry, Verdict]]:
    """An index only points at memory, and machine text has a rule of its own."""
    for entry in document.entries if document.role is not Role.INDEX else ():
        for verdict in entry.assessment.verdicts:
            if verdict.gate is gate and verdict.outcome is Outcome.FAIL and entry.origin is Origin.AUTHORED:
                yield entry, verdict


def _failed(document: Document, entry: Entry, verdict: Verdict) -> Problem:
    reason = verdict.reason.rstrip(".")
    return about_entry(
        document, entry, f"Fails the {verdict.gate} gate: {reason[:1].lower()}{reason[1:]}.", verdict.mend
    )


def one_by_one(document: Document, found: list[tuple[Entry, Verdict]]) -> Iterator[Problem]:
    """A problem for each entry, unless they are so many that the file as a whole is the cause."""
    if len(found) <= _FLOOD:
        yield from (_failed(document, entry, verdict) for entry, verdict in found)
        return
    entries, verdict = tuple(entry for entry, _ in found), found[0][1]
    yield Problem(
        document,
        f"{len(entries):,} entries of this file fail the {verdict.gate} gate.",
        "Keep what lasts, mend it as each verdict says, and move the rest to the daily notes or an archive.",
        identity=("many",),
        parts=tuple(entry.id for entry in entries),
        quotes=tuple(quote_entry(document, entry) for entry in entries[:SHOWN]),
        entries=entries,
    )


def check_gate(subject: Subject, gate: Gate) -> Iterator[Problem]:
    for document in subject.documents(*CURATED):
        yield from one_by_one(document, list(failures(document, gate)))
