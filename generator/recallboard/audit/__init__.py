"""The rules, the findings that they raise, and the health score."""

from recallboard.audit.actions import next_actions
from recallboard.audit.catalogue import rule_page, rule_summary
from recallboard.audit.engine import audit
from recallboard.audit.rules.duplicate import duplicate_of
from recallboard.audit.scoring import score

__all__ = ["audit", "duplicate_of", "next_actions", "rule_page", "rule_summary", "score"]
