"""Writes one entry into the right file, unless it would make memory worse."""

from recallboard.lifecycle.notes.note import Note, Work
from recallboard.lifecycle.notes.writing import write_note

__all__ = ["Note", "Work", "write_note"]
