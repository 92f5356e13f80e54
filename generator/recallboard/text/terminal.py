"""Keeps text from acting on a terminal."""

import re

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out control characters, leaving tabs and line feeds."""
    return _CONTROL.sub(lambda found: f"<U+{ord(found.group()):04X}>", text)
