"""Copies one person's publishable memory into a folder of the team's repository."""

from recallboard.share.selection import Selection, select
from recallboard.share.updating import Update, plan_update, write_update

__all__ = ["Selection", "Update", "plan_update", "select", "write_update"]
