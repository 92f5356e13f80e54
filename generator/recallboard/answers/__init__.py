"""Reads the answers that reviewers have given, and applies them to a memory. No model is ever called here."""

from recallboard.answers.applying import Reviews
from recallboard.answers.store import Answers, answer_files, read_answers

__all__ = ["Answers", "Reviews", "answer_files", "read_answers"]
