"""Saves a candidate as an observation, a long-term entry, a shared instruction or a skill."""

from recallboard.edit.promoting.candidates import find_candidate, queue
from recallboard.edit.promoting.proposing import Promoted, promote

__all__ = ["Promoted", "find_candidate", "promote", "queue"]
