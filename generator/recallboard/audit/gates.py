"""What the five gate rules share: a failed verdict on a curated entry becomes a problem."""

from collections.abc import Iterator

from recallboard.audit.problem import Problem, Subject, about_entry
from recallboard.model.assessment import Verdict
from recallboard.model.document import Document, Entry
from recallboard.model.vocabulary import CURATED, Gate, Origin, Outcome, Role


def failures(document: Document, gate: Gate) -> Iterator[tuple[Entry, Verdict]]:
    """An index only points at memory, and machine text has a rule of its own."""
    for entry in document.entries if document.role is not Role.INDEX else ():
        for verdict in entry.assessment.verdicts:
            if verdict.gate is gate and verdict.outcome is Outcome.FAIL and entry.origin is Origin.AUTHORED:
                yield entry, verdict


def failed(document: Document, entry: Entry, verdict: Verdict) -> Problem:
    reason = verdict.reason.rstrip(".")
    return about_entry(
        document, entry, f"Fails the {verdict.gate} gate: {reason[:1].lower()}{reason[1:]}.", verdict.mend
    )


def check_gate(subject: Subject, gate: Gate) -> Iterator[Problem]:
    for document in subject.documents(*CURATED):
        for entry, verdict in failures(document, gate):
            yield failed(document, entry, verdict)
