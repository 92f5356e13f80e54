"""Clears what is provably doubled, expired, finished or covered by a skill into an archive, and leaves the rest."""

from recallboard.edit.tidy.planning import NOTHING, Plan, plan_tidy, tidy

__all__ = ["NOTHING", "Plan", "plan_tidy", "tidy"]
