"""Decides whether two statements are about the same trouble, and finds the likely ones without comparing all."""

import math
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.patterns import weights
from recallboard.patterns.episodes import episodes_of
from recallboard.patterns.statements import Statement, is_quotable, is_symptom
from recallboard.text.lexicon.cues import FAULT
from recallboard.text.similarity import TfIdf, Vector

Item = TypeVar("Item")

_BROAD_FAULTS = frozenset(FAULT + kind for kind in ("missing", "stale", "duplicate", "size"))
"""These fit almost anything."""
_LATEST_NOTES, _PRIOR_NOTES = 100, 10
_KEYS, _POSTINGS = 24, 24


class Matcher:
    """Terms weigh less the more `statements` hold them, and the more `notes` use them where nothing is wrong."""

    def __init__(self, statements: Sequence[Statement], notes: Sequence[Document]) -> None:
        self._tf_idf = TfIdf([statement.weights for statement in statements])
        notes = notes[-_LATEST_NOTES:]
        counts: Counter[str] = Counter()
        for note in notes:
            counts.update(_routine_terms(note))
        idf, steepness = self._tf_idf.idf, weights.ROUTINE / (len(notes) + _PRIOR_NOTES)
        idf.update({term: idf.get(term, 1) * math.exp(-steepness * n) for term, n in counts.items() if n > 2})

    def vector(self, statement: Statement) -> Vector:
        return self._tf_idf.vector(statement.weights)

    def agreement(self, one: Statement, other: Statement, cosine: float = 0) -> float:
        """About how many telling words they share; more for the same kind of fault, less for different causes."""
        # The subject of two bare lessons is the agent's everyday work, so there common terms keep their weight.
        idf = {} if one.is_maxim and other.is_maxim else self._tf_idf.idf
        shared = one.weights.keys() & other.weights.keys()
        faults = {term for term in shared if term.startswith(FAULT)}
        worth = {term: min(one.weights[term], other.weights[term]) * idf.get(term, 1) for term in shared - faults}
        words = sum(sorted(worth.values())[-weights.MOST_SHARED :])
        subject = math.fsum(value for term, value in worth.items() if not is_symptom(term))
        bonus = weights.SAME_FAULT if faults - _BROAD_FAULTS else weights.SAME_BROAD_FAULT if faults else 0
        bonus += weights.SAID_AGAIN * ("again" in one.signs or "again" in other.signs)
        differ = bool(one.diagnosis and other.diagnosis and shared.isdisjoint(one.diagnosis | other.diagnosis))
        focus = min(weights.FOCUS * cosine, weights.MOST_FOCUS)
        # The same fault in two unrelated things means nothing, so the bonus needs some subject in common.
        return words + min(2 * subject, 1) * bonus + weights.OTHER_CAUSE * differ + focus


@per_object
def _routine_terms(note: Document) -> tuple[str, ...]:
    eventful = {line for episode in episodes_of(note) for line in range(episode.start, episode.end + 1)}
    calm = (entry for entry in note.entries if is_quotable(entry) and entry.end not in eventful)
    return tuple(map(sys.intern, dict.fromkeys(" ".join(entry.term_text for entry in calm).split())))


class Index(Generic[Item]):
    """Items by their strongest terms. A look-up reads only each term's latest items, so its cost is bounded."""

    def __init__(self) -> None:
        self._postings: dict[str, dict[Item, float]] = {}

    def add(self, item: Item, vector: Vector) -> None:
        for term in _keys(vector):
            posting = self._postings.setdefault(term, {})
            posting[item] = max(posting.pop(item, 0), vector[term])
            if len(posting) > _POSTINGS:
                del posting[next(iter(posting))]

    def near(self, vector: Vector, most: int) -> list[Item]:
        scores: dict[Item, float] = {}
        for term in _keys(vector):
            if posting := self._postings.get(term):
                weight = vector[term]
                for item, other in posting.items():
                    scores[item] = scores.get(item, 0) + weight * other
        return sorted(scores, key=scores.__getitem__, reverse=True)[:most]


def _keys(vector: Vector) -> Iterable[str]:
    return vector if len(vector) <= _KEYS else sorted(vector, key=vector.__getitem__, reverse=True)[:_KEYS]
