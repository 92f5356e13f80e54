"""What a note, a rule or a skill says about one trouble, in the form in which they are compared."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from recallboard.model.document import Entry, Quote
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Kind, Origin
from recallboard.promotion import cues
from recallboard.promotion.marks import without_bookkeeping
from recallboard.promotion.wording import EVERYDAY, Weights, weigh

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
    """Its kinds of fault, and the terms of the cause that it gives."""

    def entries(self, memory: Memory) -> Sequence[Entry]:
        """Those that share a line with it."""
        entries = memory.by_path[self.path].entries
        first = bisect_left(entries, self.start, key=lambda entry: entry.end)
        return entries[first : bisect_right(entries, self.end, key=lambda entry: entry.start)]

    def quote(self, memory: Memory) -> Quote:
        text = memory.by_path[self.path].excerpt(self.start, self.end)
        return Quote(self.path, self.start, self.end, text, self.day)


def describe(texts: Iterable[tuple[str, float]], found: frozenset[str]) -> tuple[Weights, frozenset[str]]:
    """The weights and diagnosis of lower-cased texts, each of which counts by its share."""
    faults = cues.faults_of(found)
    weights = dict.fromkeys(faults, 1.0)
    diagnosis = set(faults)
    for text, share in sorted(texts, key=lambda text: -text[1]):
        if share == 1:
            weights.update(weigh(text))
        else:
            weights = {term: weight * share for term, weight in weigh(text).items()} | weights
        if "cause" in found and (cause := cues.first("cause_clause", text)):
            diagnosis.update(term for term, weight in weigh(cause).items() if weight > EVERYDAY)
    return weights, frozenset(diagnosis)


def describe_entry(entry: Entry) -> tuple[Weights, frozenset[str], frozenset[str]]:
    """The weights, cues and diagnosis of a whole entry."""
    text = _SOURCE_LINK.sub("", without_bookkeeping(entry.text[:_LONGEST_ENTRY])).lower()
    found = cues.cues_in(text)
    if entry.assessment.kind is Kind.LESSON:
        found |= {"lesson"}
    weights, diagnosis = describe([(text, 1.0)], found)
    return weights, found, diagnosis


def is_quotable(entry: Entry) -> bool:
    return entry.origin is Origin.AUTHORED and not entry.private
