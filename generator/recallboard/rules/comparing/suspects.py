"""Pairs of entries that may repeat or contradict each other, for a review to settle."""

from collections import Counter
from collections.abc import Iterator, Sequence

from recallboard.config import Settings
from recallboard.model.document import Entry
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import CURATED, Layer, Role
from recallboard.rules.comparing.duplicates import Statement, statements
from recallboard.rules.history import is_history, is_log
from recallboard.rules.problem import is_audited
from recallboard.text.similarity import TfIdf, cosine

_ALIKE = 0.45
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
            if not is_history(document, statement.entry)
        ]
        for found in sorted(_nearest(own), key=lambda found: -found[0])[:_MOST_FOR_AN_AGENT]:
            pairs.setdefault(frozenset((found[1].id, found[2].id)), found)
    return [(one, other) for _, one, other in sorted(pairs.values(), key=lambda found: -found[0])]


def _nearest(ordered: Sequence[Statement]) -> Iterator[tuple[float, Entry, Entry]]:
    weights = TfIdf([one.terms for one in ordered])
    vectors = [weights.vector(dict.fromkeys(one.terms, 1.0)) for one in ordered]
    frequency = Counter(term for one in ordered for term in one.terms)
    holders: dict[str, list[int]] = {}
    for place, one in enumerate(ordered):
        buckets = [holders.setdefault(term, []) for term in one.terms if 1 < frequency[term] <= _COMMON_TERM]
        earlier = {other for bucket in buckets for other in bucket if not _are_siblings(one, ordered[other])}
        similarity, nearest = max(
            ((cosine(vectors[place], vectors[other]), other) for other in earlier), default=(0, 0)
        )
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
