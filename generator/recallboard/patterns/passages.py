"""What a note, a rule or a skill says about one trouble, in the form in which they are compared."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from recallboard.model.document import Entry, Quote
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Kind, Origin
from recallboard.patterns import cues
from recallboard.patterns.marks import without_bookkeeping
from recallboard.patterns.wording import SYMPTOM, Weights, weigh
from recallboard.text.shortening import shorten

HEADING = 0.6
"""What the heading over a list counts for in each of its points."""
MECHANISM = 1.5
"""What a mechanism counts for, beside the words that name it."""
_LONGEST_ENTRY = 4000
_SOURCE_LINK = re.compile(r"\]\([^()\s]*\)|<!--[^<>]*-->")


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    path: str
    start: int
    end: int
    day: date | None
    weights: Weights
    cues: frozenset[str]
    diagnosis: frozenset[str]
    """Its kinds of fault, its mechanisms, and the terms of the cause that it gives."""
    crux: frozenset[str]
    """The terms of its cause and of its takeaway."""

    def entries(self, memory: Memory) -> Sequence[Entry]:
        """Those that share a line with it."""
        entries = memory.by_path[self.path].entries
        first = bisect_left(entries, self.start, key=lambda entry: entry.end)
        return entries[first : bisect_right(entries, self.end, key=lambda entry: entry.start)]

    def quote(self, memory: Memory) -> Quote:
        document = memory.by_path[self.path]
        lines = enumerate(document.lines[self.start - 1 : self.end], self.start)
        text = "\n".join(line for number, line in lines if number not in document.private_lines)
        return Quote(self.path, self.start, self.end, shorten(text, _LONGEST_ENTRY), self.day)


class Meaning(NamedTuple):
    """The fields of a Passage that come from its words."""

    weights: Weights
    cues: frozenset[str]
    diagnosis: frozenset[str]
    crux: frozenset[str]


def describe(texts: Iterable[tuple[str, float]], found: frozenset[str], takeaways: Iterable[str] = ()) -> Meaning:
    """`texts` are lower-cased, each with the share that it counts for."""
    faults, mechanisms = cues.faults_of(found), cues.mechanisms_of(found)
    weights = dict.fromkeys(faults, 1.0) | dict.fromkeys(mechanisms, MECHANISM)
    causes = []
    for text, share in texts:
        for term, weight in weigh(text).items():
            if weight * share > weights.get(term, 0):
                weights[term] = weight * share
        if not found.isdisjoint(("cause", "trouble", "again")):
            causes.append(cues.first("cause_clause", text))
    cause = _particular(causes)
    return Meaning(weights, found, cause.union(faults, mechanisms), cause | _particular(takeaways))


def describe_entry(entry: Entry, setting: frozenset[str] = frozenset(), heading: str = "") -> Meaning:
    """`setting` holds the cues that come from its place."""
    text = _SOURCE_LINK.sub("", without_bookkeeping(entry.text[:_LONGEST_ENTRY])).lower()
    found = setting | cues.cues_in(text) | ({"lesson"} if entry.assessment.kind is Kind.LESSON else set())
    return describe([(text, 1.0), *([(heading.lower(), HEADING)] if heading else [])], found)


def _particular(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(term for text in texts if text for term, weight in weigh(text).items() if weight > SYMPTOM)


def is_quotable(entry: Entry) -> bool:
    return entry.origin is Origin.AUTHORED and not entry.private
