"""Okapi BM25: a text's score for a query is the sum of `idf * saturation` over the query's terms."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

K1, B = 1.2, 0.75


def idf(holders: int, texts: float) -> float:
    """A term that nothing holds counts as the rarest that something does."""
    holders = max(holders, 1)
    return math.log(1 + (max(texts - holders, 0) + 0.5) / (holders + 0.5))


def saturation(count: int, relative_length: float) -> float:
    """From 0 towards 1 as a term repeats. `relative_length` is the text's length over the average."""
    return count / (count + K1 * (1 - B + B * relative_length))


class Bm25:
    """An index of texts, each given as its terms and known by its position."""

    def __init__(self, texts: Iterable[Sequence[str]]) -> None:
        self.postings: dict[str, dict[int, int]] = {}
        """How often each text holds a term."""
        self.lengths: list[int] = []
        for position, text in enumerate(texts):
            self.lengths.append(len(text))
            for term, count in Counter(text).items():
                self.postings.setdefault(term, {})[position] = count
        self._average = sum(self.lengths) / max(len(self.lengths), 1) or 1

    def frequency(self, position: int, count: int) -> float:
        """What holding a term so often is worth in that text, before the term's `idf`."""
        return (K1 + 1) * saturation(count, self.lengths[position] / self._average)

    def scores(self, query: Iterable[str]) -> dict[int, float]:
        """For each text that holds any of the terms."""
        found: dict[int, float] = {}
        for term in dict.fromkeys(query):
            holders = self.postings.get(term, {})
            rarity = idf(len(holders), len(self.lengths))
            for position, count in holders.items():
                found[position] = found.get(position, 0.0) + rarity * self.frequency(position, count)
        return found
