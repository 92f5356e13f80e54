"""Finds the sentence in which an entry states its rule. A report of what was done is no rule."""

import re
from collections.abc import Iterator, Sequence

from recallboard.analyze.lessons.lasting import FIGURE
from recallboard.model.document import Entry, Sentence
from recallboard.model.vocabulary import Kind
from recallboard.patterns.statements import ASIDE, sentence_of, telling, wording
from recallboard.text.dates import find_dates
from recallboard.text.lexicon import languages, table
from recallboard.text.sentences import is_question
from recallboard.text.terms import terms

_NARRATION = frozenset({"done", "change", "fix", "failure", "mishap", "todo", "doubt", "nothing", "again"})
_OF_ITS_DAY = frozenset({"moment", "status", "todo", "doubt", "nothing"})
_OCCASION = frozenset({"condition", "cause", "consequence"})
_SHORT = 120
"""In bytes."""
_LONG_ENTRY = 12
_STAMP = re.compile(r"^[\W\d]*(?:[A-Z]{2,4}\b)?")
"""The date or time that opens a line says when it was written."""


def rules_in(entry: Entry, *, is_lesson: bool = False) -> Iterator[Sentence]:
    """Without their labels, the most plainly stated first. `is_lesson` overrides the entry's kind."""
    is_lesson = is_lesson or entry.assessment.kind is Kind.LESSON
    if not (is_lesson or entry.assessment.is_rule):
        return
    sentences = [one for one in _joined(telling(entry.sentences)) if _can_be_rule(one)]
    labelled = [one for one in sentences if one.role == "lesson" and is_lesson and not _only_reports(one)]
    orders = [one for one in sentences if one.is_rule and sentence_of(ASIDE.sub("", one.text)).is_rule]
    stated = [one for one in sentences if is_lesson and _is_statement(one, entry)]
    for sentence in dict.fromkeys([*labelled, *sorted(orders, key=lambda one: "rule" not in one.cues), *stated]):
        yield sentence.changed(text=wording(sentence))


def is_explicit(rule: Sentence) -> bool:
    """Its own words or its label make it a rule, and not just the heading over it."""
    return rule.is_rule or rule.role == "lesson" or not rule.cues.isdisjoint(("lesson", "learned", "demand"))


def is_of_its_day(text: str) -> bool:
    """It tells how things stand or what is due, as "Send the draft by May 14" does. A habit may name a day."""
    said = sentence_of(ASIDE.sub("", text))
    # A full date in brackets only says when it was written.
    is_dated = any(find_dates(_STAMP.sub("", said.text)))
    is_dated = is_dated or any(mention.year is None for mention in find_dates(_STAMP.sub("", text)))
    is_habit = "supposition" in said.cues and said.is_rule and not is_dated
    return not is_habit and (is_dated or not said.cues.isdisjoint(_OF_ITS_DAY) or is_question(said.text))


def lays_down(rule: Sentence) -> bool:
    """It holds beyond one case. A bare order, such as "Check the cable", may be a step of that day's repair."""
    said = sentence_of(ASIDE.sub("", rule.text))
    cues = said.cues
    if not cues.isdisjoint(("rule", "learned")) or ("limit" in cues and len(said.text.encode()) <= _SHORT):
        return True
    if "`" in rule.text and (said.is_rule or "demand" in cues):
        return True
    advises = said.is_rule or "advice" in cues
    if rule.role == "lesson":  # A form's field for lessons gets filled with the day's figures and mishaps too.
        return advises or "supposition" in cues or is_plain_statement(said)
    return advises and not cues.isdisjoint(_OCCASION)


def is_plain_statement(sentence: Sentence) -> bool:
    """Short, with no figure, and no word of something that happened."""
    is_short = len(sentence.text.encode()) <= _SHORT
    return is_short and sentence.cues.isdisjoint(_NARRATION) and not FIGURE.search(sentence.text)


def lasting_rules(entry: Entry) -> Iterator[Sentence]:
    """Those of `rules_in` that outlast their note. In a long report, a "must" outside any field is there by chance."""
    is_short = entry.end - entry.start < _LONG_ENTRY
    for rule in rules_in(entry):
        if entry.assessment.reviewer or ((is_short or rule.role) and not is_of_its_day(rule.text)):
            yield rule


def _only_reports(sentence: Sentence) -> bool:
    is_general = sentence.is_rule or not sentence.cues.isdisjoint(("supposition", "consequence"))
    return not is_general and not sentence.cues.isdisjoint(("failure", "again", "status", "nothing"))


def lacks_rule(text: str) -> bool:
    """Whether it holds a draft's mark for a missing rule, in any language."""
    return any(gap in text for name in languages() if (gap := table("drafts", name).get("no_takeaway")))


def _joined(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """A line such as "Before a release:" stays with what it introduces."""
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        if not sentence.text.endswith((":", "：")):
            yield sentence
        elif following:
            cues = f"{sentence.cue_names} {following.cue_names}"
            yield sentence.changed(text=f"{sentence.text} {following.text}", cue_names=cues)


def _can_be_rule(sentence: Sentence) -> bool:
    text = wording(sentence)
    is_other_part = sentence.role in ("next_step", "problem", "cause") and "rule" not in sentence.cues
    return not (is_other_part or is_question(text) or lacks_rule(text)) and len(terms(text)) > 2


def _is_statement(sentence: Sentence, entry: Entry) -> bool:
    """The lesson's takeaway, where that is a general truth such as "The API silently drops long names"."""
    text = wording(sentence).replace("`", "")
    is_takeaway = text in entry.assessment.takeaway or bool(entry.assessment.reviewer)
    return is_takeaway and not sentence.is_heading and sentence.role != "cause" and sentence.cues.isdisjoint(_NARRATION)
