"""Picks the few passages that a digest quotes. An empty section is better than a wrong one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from recallboard.model.document import Entry, Quote, Sentence, Shape
from recallboard.model.metrics import Highlight
from recallboard.model.vocabulary import Gate, Kind, Outcome
from recallboard.patterns.statements import wording
from recallboard.patterns.takeaways import is_of_its_day, is_plain_statement, lasting_rules, lays_down
from recallboard.text.lexicon.cues import topics_in
from recallboard.text.shortening import shorten
from recallboard.text.similarity import containment
from recallboard.text.terms import terms

MOST_QUOTES = 6
_QUOTE_LENGTH = 320
_FEWEST_TERMS = 3
_SAME_POINT = 0.5
_MOST_CONSIDERED = 60
_FIELD_OPENING = 2
_FEW_SENTENCES = 4


@dataclass(frozen=True)
class Quotable:
    entry: Entry
    text: str

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self.text))

    @cached_property
    def merit(self) -> tuple[bool, bool, int, bool, int]:
        assessment = self.entry.assessment
        passed = sum(verdict.outcome is Outcome.PASS for verdict in assessment.verdicts)
        is_reviewed = assessment.reviewer is not None
        return "promote" in self.entry.tags, is_reviewed, passed, assessment.is_rule, len(assessment.elements)


def quotable(entries: Iterable[Entry]) -> list[Quotable]:
    """The lessons and decisions among them, each with the words to quote."""
    return [Quotable(entry, shorten(text, _QUOTE_LENGTH)) for entry in entries if (text := _statement(entry))]


def highlights(found: Sequence[Quotable]) -> tuple[tuple[Highlight, ...], tuple[Highlight, ...]]:
    """What was learned and what was decided: the soundest first, and each point once."""
    taken: list[Quotable] = []
    lessons = _best([one for one in found if one.entry.assessment.kind is Kind.LESSON], taken)
    return lessons, _best([one for one in found if one.entry.assessment.kind is not Kind.LESSON], taken)


def _statement(entry: Entry) -> str:
    assessment = entry.assessment
    if entry.private:
        return ""
    if assessment.kind is not Kind.LESSON:
        return assessment.decision if assessment.is_decision else ""
    if assessment.outcome(Gate.REUSABLE) is Outcome.FAIL or assessment.outcome(Gate.CONCLUSION) is Outcome.FAIL:
        return ""
    if assessment.reviewer:
        return assessment.takeaway or " ".join(sentence.text for sentence in entry.sentences)
    is_shown = assessment.outcome(Gate.CONCLUSION) is Outcome.PASS and entry.shape is not Shape.ROW
    return assessment.takeaway if is_shown and _teaches(entry) else ""


def _teaches(entry: Entry) -> bool:
    """The quote ends in a lasting rule, or in the cause or cure of a trouble. Its heading alone shows neither."""

    def is_quoted(sentence: Sentence) -> bool:
        return bool(text := wording(sentence).replace("`", "")) and text in entry.assessment.takeaway

    if entry.is_trouble and any(_explains(one, entry) for one in entry.sentences if is_quoted(one)):
        return True
    is_listed = any("lessons" in topics_in(heading) for heading in (*entry.headings, entry.lead, entry.path))
    # In a longer account, a bare order is one of that day's steps, or a request that was passed on.
    stands_out = is_listed or len(entry.sentences) <= _FEW_SENTENCES
    return any(
        lays_down(rule)
        or (rule.is_rule and not rule.is_trouble and (stands_out or bool(rule.role)))
        or (is_listed and is_plain_statement(rule))
        for rule in filter(is_quoted, lasting_rules(entry))
    )


def _explains(sentence: Sentence, entry: Entry) -> bool:
    if not sentence.cues.isdisjoint(("todo", "doubt", "status", "nothing")):
        return False
    if sentence.role in ("fix", "cause"):
        # A field runs on to the next label, over whatever stands between.
        return any(0 <= sentence.line - field.line <= _FIELD_OPENING for field in entry.fields)
    return "means" in sentence.cues or ("fix" in sentence.cues and not is_of_its_day(sentence.text))


def _best(found: Sequence[Quotable], taken: list[Quotable]) -> tuple[Highlight, ...]:
    """No more than two from a file while others wait."""
    ranked = sorted(found, key=lambda one: one.merit, reverse=True)[:_MOST_CONSIDERED]
    paths = [one.entry.path for one in ranked]
    chosen: list[Highlight] = []
    for index in sorted(range(len(ranked)), key=lambda index: paths[:index].count(paths[index]) >= 2):
        one = ranked[index]
        if len(chosen) == MOST_QUOTES:
            break
        if len(one.terms) >= _FEWEST_TERMS and not any(_is_same_point(one, other) for other in taken):
            taken.append(one)
            entry = one.entry
            quote = Quote(entry.path, entry.start, entry.end, one.text, entry.written.day if entry.written else None)
            chosen.append(Highlight(quote, entry.id, entry.assessment.reviewer))
    return tuple(chosen)


def _is_same_point(one: Quotable, other: Quotable) -> bool:
    return max(containment(one.terms, other.terms), containment(other.terms, one.terms)) >= _SAME_POINT
