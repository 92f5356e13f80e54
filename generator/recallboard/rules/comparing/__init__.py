"""Finds entries that say the same thing, and entries that contradict each other."""
