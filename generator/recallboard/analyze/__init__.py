"""Turns masked text into documents with entries, dates and links."""
