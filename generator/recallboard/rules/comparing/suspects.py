"""Pairs of entries that may repeat or contradict each other, for a review to settle."""

from collections import Counter
from collections.abc import Iterator, Sequence

from recallboard.analyze.fields import role_of
from recallboard.config import Settings
from recallboard.model.document import Entry, Shape
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import CURATED, Gate, Layer, Outcome, Role
from recallboard.rules.comparing.duplicates import Statement, statements
from recallboard.rules.history import is_history, is_log
from recallboard.rules.problem import is_audited
from recallboard.text.marks import split_label
from recallboard.text.similarity import TfIdf, cosine

_ALIKE = 0.45
_SAME_LABEL, _SAME_SUBJECT = 0.3, 0.15
"""Added to the likeness of words: two values of one setting may share little but its name."""
_COMMON_LABEL = 3
"""A label that more entries have is the field of a form, not the name of a setting."""
_COMMON_TERM = 30
"""A term that more entries hold brings no pairs of its own, which bounds the work."""
_MOST_FOR_AN_AGENT = 25


def suspected_pairs(memory: Memory, settings: Settings) -> list[tuple[Entry, Entry]]:
    """Each entry with the one that is most like it, whatever differs between them; the most alike first."""
    if {"duplicate", "conflict"} <= set(settings.audit.ignore):
        return []
    pairs: dict[frozenset[str], tuple[float, Entry, Entry]] = {}
    for agent in memory.agents:
        own = [
            statement
            for document in memory.of(agent.id)
            if document.layer in (*CURATED, Layer.IDENTITY) or document.role is Role.ONE_MEMORY
            if is_audited(document) and not is_log(document)
            for statement in statements(document)
            if not is_history(document, statement.entry) and _may_stand(statement.entry)
        ]
        for found in sorted(_nearest(own), key=lambda found: -found[0])[:_MOST_FOR_AN_AGENT]:
            pairs.setdefault(frozenset((found[1].id, found[2].id)), found)
    return [(one, other) for _, one, other in sorted(pairs.values(), key=lambda found: -found[0])]


def _may_stand(entry: Entry) -> bool:
    """Not a filing line such as `Source:`, nor what a reviewer calls one-off: each is bound to be like the next."""
    is_one_off = entry.assessment.reviewer is not None and entry.assessment.outcome(Gate.REUSABLE) is Outcome.FAIL
    return not is_one_off and not (entry.start == entry.end and role_of(split_label(entry.plain)[0]) == "meta")


def _label(entry: Entry) -> str:
    """What it gives a value for: its row's first cell, or the words before its colon."""
    label = entry.plain.strip("| ").partition("|")[0] if entry.shape is Shape.ROW else split_label(entry.plain)[0]
    return "" if role_of(label) else label.strip().casefold()


def _nearest(ordered: Sequence[Statement]) -> Iterator[tuple[float, Entry, Entry]]:
    weights = TfIdf([one.terms for one in ordered])
    vectors = [weights.vector(dict.fromkeys(one.terms, 1.0)) for one in ordered]
    frequency = Counter(term for one in ordered for term in one.terms)
    labels = [_label(one.entry) for one in ordered]
    names = {label for label, times in Counter(labels).items() if label and times <= _COMMON_LABEL}
    subjects = [one.entry.assessment.subject.casefold() for one in ordered]

    def likeness(one: int, other: int) -> float:
        same_label = labels[one] == labels[other] and labels[one] in names
        same_subject = subjects[one] == subjects[other] != ""
        return cosine(vectors[one], vectors[other]) + _SAME_LABEL * same_label + _SAME_SUBJECT * same_subject

    holders: dict[str, list[int]] = {}
    for place, one in enumerate(ordered):
        buckets = [holders.setdefault(term, []) for term in one.terms if 1 < frequency[term] <= _COMMON_TERM]
        earlier = {other for bucket in buckets for other in bucket if not _are_siblings(one, ordered[other])}
        similarity, nearest = max(((likeness(place, other), other) for other in earlier), default=(0, 0))
        other = ordered[nearest]
        # An exact copy needs no reader.
        if similarity >= _ALIKE and one.scope.reach == other.scope.reach and one.entry.plain != other.entry.plain:
            yield similarity, one.entry, other.entry
        for bucket in buckets:
            bucket.append(place)


def _are_siblings(one: Statement, other: Statement) -> bool:
    """The rows of one table, and the items of one titled list, are alike by design."""
    first, second = one.entry, other.entry
    return bool(first.lead) and (first.path, first.section, first.lead) == (second.path, second.section, second.lead)
