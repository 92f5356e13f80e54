"""Decides which texts are relevant, and joins the two rankings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from recallboard.text.terms import terms

DELIBERATE_PHRASE = 3
"""Terms. Two words may stand side by side by chance."""

_NEAR_BEST = 0.75
"""A text is relevant if it covers this share of what the best text covers."""
_ENOUGH_COVERAGE = 0.5
_SOME_COVERAGE = 0.25
_FAINT_COVERAGE = 0.15
_LEAST_SIMILARITY = 0.3
_MOST_BY_MEANING = 4
_RANK_DAMPING = 10


@dataclass(frozen=True, slots=True)
class Match:
    score: float
    """BM25."""
    coverage: float
    """The share of the query that the text holds, each term weighed by its rarity."""
    terms: int
    """How many of the query's terms it holds."""
    is_phrase: bool = False
    """It holds them side by side, in the query's order."""


def is_deliberate(query: str) -> bool:
    """Whether it is meant as a phrase: it is long, quoted, or all of a piece, as a date or a file name is."""
    return len(terms(query)) >= DELIBERATE_PHRASE or query.lstrip().startswith(('"', "“")) or len(query.split()) == 1


@dataclass(frozen=True, slots=True)
class Ranking:
    matches: Mapping[int, Match]
    """By the text's position."""
    sought: frozenset[str]
    """The query's terms, with any that stood in for them."""

    def relevant(self) -> dict[int, float]:
        """Callers may order texts by more than their score, so a weak match must be left out, not just ranked low."""
        return self._covering(_ENOUGH_COVERAGE, _SOME_COVERAGE)

    def closest(self) -> dict[int, float]:
        """For when nothing is relevant: the texts that hold at least a telling part of the query."""
        return self._covering(_FAINT_COVERAGE, _FAINT_COVERAGE)

    def _covering(self, by_one_term: float, by_several: float) -> dict[int, float]:
        least = _NEAR_BEST * max((match.coverage for match in self.matches.values()), default=0.0)
        return {
            position: match.score * match.coverage
            for position, match in self.matches.items()
            if match.coverage >= max(least, by_several if match.terms > 1 else by_one_term)
        }


def fused(words: Ranking, similarities: Sequence[float]) -> dict[int, float]:
    """The texts that are relevant by either measure, scored by reciprocal rank fusion."""
    by_meaning = sorted(range(len(similarities)), key=lambda position: -similarities[position])
    by_words = sorted(words.matches, key=lambda position: -words.matches[position].score)
    if not by_meaning:
        return {}
    # Models differ in the similarity that they give unrelated texts, so closeness is measured from the median.
    best, usual = similarities[by_meaning[0]], similarities[by_meaning[len(by_meaning) // 2]]
    least = max(_LEAST_SIMILARITY, usual + _NEAR_BEST * (best - usual))
    close = [position for position in by_meaning[:_MOST_BY_MEANING] if similarities[position] >= least]
    scores = dict.fromkeys([*words.relevant(), *close], 0.0)
    for order in (by_words, by_meaning):
        for rank, position in enumerate(order):
            if position in scores:
                scores[position] += 1 / (_RANK_DAMPING + rank)
    return scores
