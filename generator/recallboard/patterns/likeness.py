"""Decides whether two passages are about the same trouble, and finds the likely ones without comparing all."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Generic, TypeVar

from recallboard.patterns.cues import FAULT
from recallboard.patterns.passages import Passage
from recallboard.patterns.wording import Weights

Item = TypeVar("Item")

PRIOR_PASSAGES = 100
"""Added to the real ones, so that among a few notes a shared term is not mistaken for a common one."""
ROUTINE = 1.5
"""How steeply a term loses weight with the share of notes that use it where nothing is wrong."""
MOST_SHARED = 6
"""Only so many shared terms count, or two long passages would agree on small talk."""

# In words' worth: the same kind of fault, "again", a shared term in a cause or takeaway, and different causes.
FAULT_BONUS, AGAIN_BONUS, CRUX_BONUS, CLASH_PENALTY = 1.5, 0.5, 0.8, 2.5
BROAD_FAULT_BONUS = 0.8
"""For the kinds that fit almost anything."""
_BROAD_FAULTS = frozenset(FAULT + kind for kind in ("missing", "stale", "duplicate", "size"))
_KEYS, _POSTINGS = 24, 24


class Rarity:
    """Compares passages, with terms weighed down by how common they are in one workspace."""

    def __init__(self, passages: Sequence[Passage], routine: Mapping[str, float]) -> None:
        counts = Counter(chain.from_iterable(passage.weights for passage in passages))
        total = len(passages) + PRIOR_PASSAGES
        scale = math.log(total / 2)
        self._factors = {term: math.log(total / count) / scale for term, count in counts.items() if count > 2}
        for term, share in routine.items():
            self._factors[term] = self._factors.get(term, 1.0) * math.exp(-ROUTINE * share)

    def direction(self, passage: Passage) -> Weights:
        """Its weights, by rarity, at unit length."""
        factor = self._factors.get
        weights = {term: weight * factor(term, 1.0) for term, weight in passage.weights.items()}
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}

    def agreement(self, one: Passage, other: Passage, power: float = 1) -> float:
        """About how many telling words they share; more for the same kind of fault, less for different causes.

        With a `power` below 1, common terms lose less of their weight.
        """
        shared = one.weights.keys() & other.weights.keys()
        factor = self._factors.get
        words = (term for term in shared if term[0] != FAULT)
        worth = sorted(min(one.weights[term], other.weights[term]) * math.pow(factor(term, 1), power) for term in words)
        subject = sum(worth[-MOST_SHARED:])
        faults = {term for term in shared if term[0] == FAULT}
        bonus = (BROAD_FAULT_BONUS if faults <= _BROAD_FAULTS else FAULT_BONUS) if faults else 0.0
        if "again" in one.cues | other.cues:
            bonus += AGAIN_BONUS
        crux = shared & (one.crux | other.crux)
        bonus += CRUX_BONUS * max((factor(term, 1.0) for term in crux if term[0] != FAULT), default=0)
        clash = one.diagnosis and other.diagnosis and (one.diagnosis | other.diagnosis).isdisjoint(shared)
        # The same fault in two unrelated things is no likeness, so the bonus needs some subject in common.
        return subject + min(2 * subject, 1) * bonus - CLASH_PENALTY * bool(clash)


def dot(one: Weights, other: Weights) -> float:
    return math.fsum([one[term] * other[term] for term in one.keys() & other.keys()])


class Index(Generic[Item]):
    """Items by their strongest terms. A look-up reads only each term's latest items, so its cost is bounded."""

    def __init__(self) -> None:
        self._postings: dict[str, dict[Item, float]] = {}

    def add(self, item: Item, direction: Weights) -> None:
        for term in _keys(direction):
            posting = self._postings.setdefault(term, {})
            posting[item] = max(posting.pop(item, 0), direction[term])
            if len(posting) > _POSTINGS:
                del posting[next(iter(posting))]

    def near(self, direction: Weights, most: int) -> list[Item]:
        scores: dict[Item, float] = {}
        for term in _keys(direction):
            if posting := self._postings.get(term):
                weight = direction[term]
                for item, other in posting.items():
                    scores[item] = scores.get(item, 0) + weight * other
        return sorted(scores, key=scores.__getitem__, reverse=True)[:most]


def _keys(direction: Weights) -> Iterable[str]:
    return direction if len(direction) <= _KEYS else sorted(direction, key=direction.__getitem__, reverse=True)[:_KEYS]
