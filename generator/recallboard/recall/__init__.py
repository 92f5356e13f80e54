"""Finds the lines that answer a query: skills first, then curated memory and recent notes, then raw history."""

from recallboard.recall.hits import Hit, as_json, as_text
from recallboard.recall.records import log_recall, record_miss
from recallboard.recall.searching import Similarities, recall

__all__ = ["Hit", "Similarities", "as_json", "as_text", "log_recall", "recall", "record_miss"]
