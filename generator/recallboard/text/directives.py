"""The comment that silences a rule, in all its spellings."""

import re

SILENCE = re.compile(r"\s*+recallboard:\s*+(?:ignore|silence|disable)(-file)?[\s:=\[]++([\w\s,-]*+)")
"""Matches a comment's text. Its groups tell whether it is for the whole file, and hold the rules and the reason."""
