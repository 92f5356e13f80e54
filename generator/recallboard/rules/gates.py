"""What the five gate rules share: a failed verdict on a curated entry becomes a problem."""

import re
from collections.abc import Iterator, Mapping, Sequence

from recallboard.analyze.fields import role_of
from recallboard.memo import per_object
from recallboard.model.assessment import Verdict
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.vocabulary import CURATED, Gate, Kind, Outcome
from recallboard.rules.boilerplate import memories
from recallboard.rules.comparing.claim_terms import normal, weight
from recallboard.rules.comparing.scopes import scope_of
from recallboard.rules.history import is_log
from recallboard.rules.problem import Problem, RuleContext, about_entry, quote_entry
from recallboard.text.marks import split_label

SHOWN = 3
_FIGURE_OR_ARROW = re.compile(r"\d|→|->")
_REPORTING = ("done", "moment", "status", "movement")
_FLOOD = 40
_SUBJECT_WORDS = 2


def failures(document: Document, gate: Gate) -> list[tuple[Entry, Verdict]]:
    return _failures(document).get(gate, [])


@per_object
def _failures(document: Document) -> Mapping[Gate, list[tuple[Entry, Verdict]]]:
    found: dict[Gate, list[tuple[Entry, Verdict]]] = {}
    for entry in memories(document):
        for verdict in entry.assessment.verdicts:
            if verdict.outcome is Outcome.FAIL and is_reported(document, entry, verdict.gate):
                found.setdefault(verdict.gate, []).append((entry, verdict))
    return found


def is_reported(document: Document, entry: Entry, gate: Gate) -> bool:
    """Whether a failure is sure enough, and of enough use, to be a finding.

    What should not be kept need not be findable. An item of a table, a titled list or a section on one subject
    takes its limits and its search terms from there, as other entries do from a label, a figure or an arrow.
    """
    if gate is Gate.TIMELY or any(one.reviewer for one in entry.assessment.verdicts if one.gate is gate):
        return True
    if gate in (Gate.REUSABLE, Gate.CONCLUSION):
        return not _may_still_hold(entry)
    if entry.shape is Shape.ROW or is_log(document) or entry.assessment.outcome(Gate.REUSABLE) is Outcome.FAIL:
        return False
    is_field = entry.assessment.kind is Kind.FACT and split_label(entry.plain)[0]
    if is_field or _FIGURE_OR_ARROW.search(normal(entry.plain)):
        return False
    in_titled_list = entry.lead and role_of(entry.lead) != "lesson"
    return not in_titled_list and weight(scope_of(document, entry).terms) < _SUBJECT_WORDS


def _may_still_hold(entry: Entry) -> bool:
    """A ticked or tabled change is often today's set-up, and a fault under "Open" a known limit."""
    said = entry.cues
    if entry.assessment.kind is Kind.TASK:
        return (
            entry.checked is None and "trouble" in said and not entry.plain.lower().startswith(entry.assessment.words)
        )
    if "mishap" in said or not (entry.shape is Shape.ROW or "tick" in said):
        return False
    return "change" in said or ("tick" in said and said.isdisjoint(_REPORTING))


def _basis(verdicts: Sequence[Verdict]) -> str:
    """Who says so. A missing date is proved, and needs no such remark."""
    reviewed = sum(verdict.reviewer is not None for verdict in verdicts)
    if verdicts[0].gate is Gate.TIMELY:
        return ""
    if 0 < reviewed < len(verdicts):
        return f" ({reviewed:,} reviewed, the rest guessed from the words)"
    return " (reviewed)" if reviewed else " (guessed from the words)"


def _failed(document: Document, entry: Entry, verdict: Verdict) -> Problem:
    reason = verdict.reason.rstrip(".")
    message = f"Fails the {verdict.gate} gate{_basis([verdict])}: {reason[:1].lower()}{reason[1:]}."
    return about_entry(document, entry, message, verdict.mend)


def one_by_one(document: Document, found: list[tuple[Entry, Verdict]]) -> Iterator[Problem]:
    """A problem for each entry, unless they are so many that the file as a whole is the cause."""
    if len(found) <= _FLOOD:
        yield from (_failed(document, entry, verdict) for entry, verdict in found)
        return
    entries, verdict = tuple(entry for entry, _ in found), found[0][1]
    basis = _basis([verdict for _, verdict in found])
    yield Problem(
        document,
        f"{len(entries):,} entries of this file fail the {verdict.gate} gate{basis}.",
        "Keep what lasts, mend it as each verdict says, and move the rest to the daily notes or an archive.",
        identity=("many",),
        parts=tuple(entry.id for entry in entries),
        quotes=tuple(quote_entry(document, entry) for entry in entries[:SHOWN]),
        entries=entries,
    )


def check_gate(context: RuleContext, gate: Gate) -> Iterator[Problem]:
    for document in context.documents(*CURATED):
        yield from one_by_one(document, failures(document, gate))
