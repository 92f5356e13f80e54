"""How alike two texts are, given their terms."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Set
from itertools import chain

Vector = dict[str, float]
"""Weights by term."""


def jaccard(one: Set[str], other: Set[str]) -> float:
    """The share of all their terms that both hold."""
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0.0


def containment(part: Set[str], whole: Set[str]) -> float:
    """The share of `part` that `whole` holds."""
    return len(part & whole) / len(part) if part else 0.0


def cosine(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    """Of two vectors of unit length. The exact sum does not depend on the order of a set."""
    return math.fsum([one[term] * other[term] for term in one.keys() & other.keys()])


def unit(weights: Mapping[str, float]) -> Vector:
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()} if length else {}


class TfIdf:
    """Weighs terms by how rare they are among some texts, each given as its distinct terms.

    `prior` adds that many unrelated texts, so that among a few notes a shared term is not taken for a common one.
    """

    def __init__(self, texts: Collection[Iterable[str]], prior: int = 100) -> None:
        total = len(texts) + prior
        holders = Counter(chain.from_iterable(texts))
        self.idf = {term: math.log(total / count) / math.log(total / 2) for term, count in holders.items() if count > 2}
        """Between 0 and 1. A term that at most two texts hold is absent, and counts as 1."""

    def vector(self, weights: Mapping[str, float]) -> Vector:
        """Of unit length, for `cosine`. `weights` are term counts, or any other weights."""
        idf = self.idf.get
        return unit({term: weight * idf(term, 1.0) for term, weight in weights.items()})
