"""Picks the few passages that a digest quotes."""

from collections.abc import Sequence
from itertools import chain

from recallboard.analyze.plain import first_line, without_pipes
from recallboard.model.document import Entry, Quote
from recallboard.model.vocabulary import Outcome
from recallboard.text.lexicon import pattern
from recallboard.text.terms import terms

MOST_QUOTES = 6
_QUOTE_LENGTH = 280
_SHORTEST_WORTH_READING = 40
_SAME_POINT = 0.5
_MOST_CONSIDERED = 60


def best_quotes(entries: Sequence[Entry]) -> tuple[Quote, ...]:
    """The soundest first, each point once, and no more than two from a file while others wait."""
    ranked = sorted((entry for entry in entries if not entry.private), key=_merit, reverse=True)[:_MOST_CONSIDERED]
    paths = [entry.path for entry in ranked]
    spread = sorted(range(len(ranked)), key=lambda index: paths[:index].count(paths[index]) >= 2)
    chosen: list[tuple[Quote, set[str]]] = []
    for entry in (ranked[index] for index in spread):
        text = _words(entry)
        own = set(terms(text))
        if own and all(len(own & other) < _SAME_POINT * min(len(own), len(other)) for _, other in chosen):
            day = entry.written.day if entry.written else None
            chosen.append((Quote(entry.path, entry.start, entry.end, text, day), own))
            if len(chosen) == MOST_QUOTES:
                break
    return tuple(quote for quote, _ in chosen)


def _words(entry: Entry) -> str:
    """Its takeaway, or the line that states its decision; where that says too little, all of it."""
    deciding = (line for line in entry.plain.split("\n") if pattern("cues", "decision").search(line.lower()))
    options = chain([entry.assessment.takeaway], deciding)
    text = next((text for text in options if len(text.encode()) >= _SHORTEST_WORTH_READING), entry.plain)
    lines = (without_pipes(line.strip()) for line in text[: 4 * _QUOTE_LENGTH].split("\n"))
    return first_line(" · ".join(filter(None, lines)), _QUOTE_LENGTH)


def _merit(entry: Entry) -> tuple[bool, int, bool, int]:
    assessment = entry.assessment
    passed = sum(verdict.outcome is Outcome.PASS for verdict in assessment.verdicts)
    return "promote" in entry.tags, passed, assessment.is_rule, len(assessment.elements)
