"""Writes one entry into the right file, unless it would make memory worse."""

from recallboard.edit.notes.note import Note, Work
from recallboard.edit.notes.writing import write_note

__all__ = ["Note", "Work", "write_note"]
