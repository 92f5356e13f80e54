"""Tells lessons from facts, events and tasks, and puts entries through the five gates."""

from recallboard.analyze.lessons.assessing import assess
from recallboard.analyze.lessons.gates import MENDS, timely_verdict
from recallboard.analyze.lessons.takeaways import rule_sentences

__all__ = ["MENDS", "assess", "rule_sentences", "timely_verdict"]
