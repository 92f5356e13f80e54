"""Ranks texts against a query: by their words, and with the `semantic` extra also by their meaning."""

from recallboard.search.ranking import Match, Ranking, fused
from recallboard.search.words import rank_by_words

__all__ = ["Match", "Ranking", "fused", "rank_by_words"]
