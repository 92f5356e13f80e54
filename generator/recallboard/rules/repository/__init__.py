"""Checks memory against the repository that it lies in, and against its own history."""

from recallboard.rules.repository.facts import check_repository

__all__ = ["check_repository"]
