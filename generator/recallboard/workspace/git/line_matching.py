"""Tells which lines of a text were already in an earlier one, even if they have moved since.

Lines that occur once in both texts are paired first, and each pair then claims its equal neighbours (Heckel, 1978).
A line that many entries share, such as `Status: open`, so stays with its own entry. The cost is linear.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

Mark = TypeVar("Mark")


def carry_marks(old: str, marks: Sequence[Mark], new: str, fresh: Mark) -> list[Mark]:
    """One mark for each line of `new`: that of the same line in `old`, or `fresh`."""
    # Most commits change little, so the ends that are equal are found at the speed of comparing memory.
    start = old.rfind("\n", 0, _equal_length(min(len(old), len(new)), lambda a, b: old[a:b] == new[a:b])) + 1
    room = min(len(old), len(new)) - start
    tail = _equal_length(room, lambda a, b: old[len(old) - b : len(old) - a] == new[len(new) - b : len(new) - a])
    line_break = old.find("\n", len(old) - tail)
    tail = len(old) - line_break if line_break >= 0 else 0
    before = [line.strip() for line in old[start : len(old) - tail].split("\n")]
    after = [line.strip() for line in new[start : len(new) - tail].split("\n")]
    first = old.count("\n", 0, start)
    middle = [fresh if source is None else marks[first + source] for source in _pair(before, after)]
    return [*marks[:first], *middle, *marks[first + len(before) :]]


def lines_gone(old: str, marks: Sequence[Mark], new: str) -> tuple[tuple[str, Mark], ...]:
    """The lines of `old` that are nowhere in `new`, with their marks."""
    kept = set(new.split("\n"))
    return tuple((line, mark) for line, mark in zip(old.split("\n"), marks, strict=False) if line not in kept)


def _equal_length(most: int, are_equal: Callable[[int, int], bool]) -> int:
    low, high = 0, most
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if are_equal(low, middle) else (low, middle - 1)
    return low


def _pair(old: list[str], new: list[str]) -> list[int | None]:
    """For each new line, the index of the old line that it is."""
    old_counts, new_counts = Counter(old), Counter(new)
    unique = {line: index for index, line in enumerate(old) if old_counts[line] == 1 and new_counts[line] == 1}
    sources = [unique.get(line) for line in new]
    taken = set(unique.values())
    for step, indexes in ((1, range(len(new) - 1)), (-1, range(len(new) - 1, 0, -1))):
        for index in indexes:
            source = sources[index]
            if source is None or sources[index + step] is not None or source + step in taken:
                continue
            if 0 <= source + step < len(old) and old[source + step] == new[index + step]:
                sources[index + step] = source + step
                taken.add(source + step)
    left: dict[str, list[int]] = {}
    for index in reversed(range(len(old))):
        if index not in taken:
            left.setdefault(old[index], []).append(index)
    for index, line in enumerate(new):
        if sources[index] is None and left.get(line):
            sources[index] = left[line].pop()
    return sources
