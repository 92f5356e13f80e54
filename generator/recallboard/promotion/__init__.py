"""Finds what a team keeps relearning, and traces it from notes to rules and skills."""

from recallboard.promotion.finding import find_promotion
from recallboard.promotion.ready import lesson_candidate

__all__ = ["find_promotion", "lesson_candidate"]
