"""Finds the sentence in which an entry states its rule. A report of what was done is no rule."""

from collections.abc import Iterator, Sequence

from recallboard.model.document import Entry, Sentence
from recallboard.model.vocabulary import Kind
from recallboard.patterns.statements import telling, wording
from recallboard.text.lexicon import languages, table
from recallboard.text.sentences import is_question
from recallboard.text.terms import terms

_NARRATION = frozenset({"done", "change", "fix", "failure", "mishap", "todo", "doubt", "nothing", "again"})


def rules_in(entry: Entry, *, is_lesson: bool = False) -> Iterator[Sentence]:
    """Without their labels, the most plainly stated first. `is_lesson` overrides the entry's kind."""
    is_lesson = is_lesson or entry.assessment.kind is Kind.LESSON
    if not (is_lesson or entry.assessment.is_rule):
        return
    sentences = [one for one in _joined(telling(entry.sentences)) if _can_be_rule(one)]
    labelled = [one for one in sentences if one.role == "lesson" and is_lesson and not _only_reports(one)]
    orders = [one for one in sentences if one.is_rule]
    stated = [one for one in sentences if is_lesson and _is_statement(one, entry)]
    for sentence in dict.fromkeys([*labelled, *sorted(orders, key=lambda one: "rule" not in one.cues), *stated]):
        yield sentence.changed(text=wording(sentence))


def is_explicit(rule: Sentence) -> bool:
    """Its own words or its label make it a rule, and not just the heading over it."""
    return rule.is_rule or rule.role == "lesson" or not rule.cues.isdisjoint(("lesson", "learned", "demand"))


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
    is_other_part = sentence.role in ("next_step", "problem") and "rule" not in sentence.cues
    return not (is_other_part or is_question(text) or lacks_rule(text)) and len(terms(text)) > 2


def _is_statement(sentence: Sentence, entry: Entry) -> bool:
    """The lesson's takeaway, where that is a general truth such as "The API silently drops long names"."""
    text = wording(sentence).replace("`", "")
    is_takeaway = text in entry.assessment.takeaway or bool(entry.assessment.reviewer)
    return is_takeaway and not sentence.is_heading and sentence.role != "cause" and sentence.cues.isdisjoint(_NARRATION)
