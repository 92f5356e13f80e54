"""The day on which each line's statement was first written, followed back through rewording and moves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from recallboard.text.terms import terms

SAME_STATEMENT, FEWEST_TERMS = 0.5, 3
"""The share of the longer line's terms that a rewording keeps, and the least that this may come to."""
_MOST_REMOVED = 500
"""A day that removed more lines is searched for moves only."""


@dataclass(frozen=True, slots=True)
class Removed:
    """A line that was changed or deleted."""

    text: str
    written: date | None
    removed: date


class Origins:
    """A new line continues one with the same terms, or a similar one that was removed on the day it came."""

    def __init__(self, removed: Iterable[Removed]) -> None:
        self._first: dict[frozenset[str], date | None] = {}
        self._by_day: dict[date, dict[frozenset[str], None]] = {}
        for line in sorted(removed, key=lambda line: (line.written or date.min, line.removed)):
            words = frozenset(terms(line.text))
            if len(words) >= FEWEST_TERMS:
                self._first[words] = self._origin(words, line.written)
                self._by_day.setdefault(line.removed, {})[words] = None

    def of(self, text: str, line_days: Sequence[date | None]) -> tuple[date | None, ...]:
        """For each line, given the day on which it took its present form."""
        if not self._first:
            return tuple(line_days)
        lines = zip(text.split("\n"), line_days, strict=False)
        return tuple(day and self._origin(frozenset(terms(line)), day) for line, day in lines)

    def _origin(self, words: frozenset[str], day: date | None) -> date | None:
        if day is None:
            return None
        removed = self._by_day.get(day, {})
        if words not in self._first and 0 < len(removed) <= _MOST_REMOVED:
            nearest = max(removed, key=lambda other: len(words & other))
            if len(words & nearest) >= max(SAME_STATEMENT * max(len(words), len(nearest)), FEWEST_TERMS):
                words = nearest
        first = self._first.get(words, day)
        return first and min(first, day)
