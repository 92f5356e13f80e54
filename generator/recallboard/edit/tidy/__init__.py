"""Clears what is doubled, expired, finished or covered by a skill into an archive, and leaves what is unsure."""

from recallboard.edit.tidy.planning import Plan, plan_tidy

__all__ = ["Plan", "plan_tidy"]
