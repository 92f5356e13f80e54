"""The rules, the findings that they raise, and the health score."""

from recallboard.rules.actions import next_actions
from recallboard.rules.catalogue import rule_page, rule_summary
from recallboard.rules.checks.duplicate import duplicate_of
from recallboard.rules.comparing.suspects import suspected_pairs
from recallboard.rules.engine import audit
from recallboard.rules.scoring import score, with_points

__all__ = [
    "audit",
    "duplicate_of",
    "next_actions",
    "rule_page",
    "rule_summary",
    "score",
    "suspected_pairs",
    "with_points",
]
