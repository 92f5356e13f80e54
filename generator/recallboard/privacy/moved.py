"""Recognises text that has moved to a private place, so that history does not publish it as removed."""

from collections import Counter
from collections.abc import Iterable

from recallboard.text.terms import terms

_SAME_LINE = 0.7
"""The share of a line's terms that one private line must hold: a line is often reworded as it moves."""


class PrivateLines:
    def __init__(self, lines: Iterable[str]) -> None:
        self._holders: dict[str, list[int]] = {}
        for number, line in enumerate(lines):
            for term in set(terms(line)):
                self._holders.setdefault(term, []).append(number)

    def repeat(self, text: str) -> bool:
        """Whether one of them says what some line of the text says."""
        for own in filter(None, (set(terms(line)) for line in text.split("\n"))):
            shared = Counter(number for term in own for number in self._holders.get(term, ()))
            if max(shared.values(), default=0) >= _SAME_LINE * len(own):
                return True
        return False
