"""Ranks texts against a query: by their words, and with the `semantic` extra also by their meaning."""

from recallboard.recall.search.ranking import Match, Ranking, fused
from recallboard.recall.search.words import may_match, rank_by_words

__all__ = ["Match", "Ranking", "fused", "may_match", "rank_by_words"]
