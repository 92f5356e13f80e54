"""Finds what a team keeps relearning, and traces it from notes to rules and skills."""

from recallboard.config import Settings
from recallboard.model.memory import Memory
from recallboard.model.promotion import Promotion
from recallboard.model.vocabulary import Layer
from recallboard.promotion.ready import lesson_candidate

__all__ = ["find_promotion", "lesson_candidate"]


def find_promotion(memory: Memory, settings: Settings) -> Promotion:
    entries = (entry for document in memory.of(None, Layer.DAILY) for entry in document.entries)
    return Promotion(ready=tuple(e.id for e in entries if e.assessment.passes and lesson_candidate(e.id, memory)))
