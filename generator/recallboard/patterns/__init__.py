"""Finds what a team keeps relearning, and traces it from notes to rules and skills."""

from recallboard.patterns.finding import find_promotion
from recallboard.patterns.ready import lesson_candidate
from recallboard.patterns.takeaways import lacks_rule

__all__ = ["find_promotion", "lacks_rule", "lesson_candidate"]
