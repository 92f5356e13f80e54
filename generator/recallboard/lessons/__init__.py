"""Tells lessons from facts, events and tasks, and puts entries through the five gates."""

from recallboard.lessons.assessing import assess
from recallboard.lessons.sentences import rule_sentences

__all__ = ["assess", "rule_sentences"]
