"""What the headings above an entry say about it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from recallboard.text.lexicon.cues import Cues, topics_in

_LONGEST_LINE = 120
_FILE_NAME = re.compile(r"[A-Za-z_-]{1,40}\.md\b")


@dataclass(frozen=True, slots=True)
class Surroundings:
    lines: tuple[str, ...]
    """The list's introduction and the headings, nearest first."""
    nearest: Cues
    close: Cues
    every: Cues
    """The topics of the first line, of the first two, and of all."""


@lru_cache(maxsize=4096)
def surroundings(headings: tuple[str, ...], lead: str) -> Surroundings:
    introduction = (lead,) if 0 < len(lead) <= _LONGEST_LINE else ()
    lines = introduction + tuple(heading[:_LONGEST_LINE] for heading in reversed(headings))
    # "What goes in LESSONS.md" does not head a list of lessons.
    topics = [topics_in(_FILE_NAME.sub("", line) if ".md" in line else line) for line in lines]
    return Surroundings(lines, _merged(topics[:1]), _merged(topics[:2]), _merged(topics))


def _merged(topics: list[Cues]) -> Cues:
    merged: dict[str, tuple[str, ...]] = {}
    for found in topics:
        for name, words in found.items():
            merged[name] = merged.get(name, ()) + words
    return merged
