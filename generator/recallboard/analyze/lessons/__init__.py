"""Tells lessons from facts, events and tasks, and puts entries through the five gates."""

from recallboard.analyze.lessons.assessing import assess
from recallboard.analyze.lessons.sentences import rule_sentences

__all__ = ["assess", "rule_sentences"]
