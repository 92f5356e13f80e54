"""The evidence that an entry will matter later, or that it will not. With neither, the first two gates are unknown."""

import re

from recallboard.analyze.lessons import signs
from recallboard.analyze.lessons.decisions import decision_of
from recallboard.analyze.lessons.features import Features, Words
from recallboard.analyze.lessons.kinds import TEACHING
from recallboard.model.document import DateSource, Shape
from recallboard.model.vocabulary import Kind, Layer, Origin
from recallboard.text.lexicon import pattern
from recallboard.text.lexicon.cues import topics_in
from recallboard.text.marks import split_label
from recallboard.text.sentences import is_question

_LABEL_AND_VALUE = re.compile(r"[^:：\n]{1,20}[:：] ?\S+$")
_ADDRESS = re.compile(
    r"`[^`•\n]{2,80}`|https?://[\w./-]+|(?<![\w/])(?:[~.]?/[\w.-]+/|[\w-]+/[\w/-]*\.[a-z])[\w./-]*", re.ASCII
)
_DATED_BRACKET = re.compile(r"[(（][^()（）]*\d")
_CAPITALISED = re.compile(r"(?<![A-Za-z])[A-Z][A-Za-z]{2,}")
_PASSING = frozenset({"moment", "status", "todo", "doubt", "mishap", "hearsay"})
_LONGEST_POINTER = 200
_SHORTEST_STATEMENT, _SHORTEST_VALUE = 16, 12
FIGURE = re.compile(r"(?<![A-Za-z\d.-])\d")
"""A number that is no part of a name."""


def shows_a_standing_truth(it: Features) -> Words:
    """For a fact: a statement in the present tense, or the value of something, with no sign that it will pass."""
    # "Settings (updated 2026-03-02)" heads no log.
    is_logged = it.under("log") and "log" in topics_in(_DATED_BRACKET.split(it.above.lines[0])[0])
    if signs.is_under_study(it) or _is_passing(it) or is_logged or it.under("tasks", "reflection"):
        return ()
    if words := _present_statement(it) or (decision_of(it) and it.said("decided", "decision")):
        return words
    if it.is_under_a_day:
        return ()
    label, value = split_label(it.text)
    has_value = any(map(str.isalpha, value)) and bool(label or it.entry.shape in (Shape.ROW, Shape.SECTION))
    if words := tuple(pattern("claims", "attributes").findall(label.lower()) if value else ()):
        return words
    if (
        it.size <= _LONGEST_POINTER
        and not it.said("done", "fix")
        and (words := tuple(_ADDRESS.findall(it.entry.text[: signs.PASSAGE])))
    ):
        return words
    return (it.near("reference", "decisions") or _named_value(it, label, value)) if has_value else ()


def shows_a_lesson(it: Features) -> Words:
    """Its own words teach; or it is a whole statement, kept among lessons, with no sign that it will pass."""
    if words := it.labelled("lesson", "fix", "cause") or it.said(*TEACHING):
        return words
    if _is_passing(it) or it.size < _SHORTEST_STATEMENT:
        return ()
    return it.under("lessons", "rules") or _present_statement(it) or it.near("lessons", "rules")


def shows_a_one_off(it: Features, kind: Kind) -> bool:
    """Whether an event or a task is one beyond doubt, by its own words or by standing under a day."""
    entry = it.entry
    if entry.origin is not Origin.AUTHORED or "moment" in it.cues:
        return True
    if kind is Kind.TASK:
        return _is_plainly_a_task(it)
    # "Problem: ..." opens a story that goes on below, and "Config: app.json" is a fact wherever it stands.
    if it.labelled("problem") or (_LABEL_AND_VALUE.match(it.text) and not it.said("done", "mishap", "movement")):
        return False
    if it.is_under_a_day or entry.checked:
        return True
    # Under such headings, words of failure describe a case.
    if it.under("rules", "reference"):
        return False
    ticked_off = (it.under("log") or it.near("finished")) and it.said("tick", "change", "fix")
    delivered = it.under("finished") and not it.said(*signs.STANDING, "restriction")
    return bool(ticked_off or delivered or it.said("done", "mishap", "movement") or signs.opens_in_the_past(it))


def _is_plainly_a_task(it: Features) -> bool:
    if it.entry.checked is not None:
        # Among lessons, checkboxes are mostly procedures.
        return it.file.layer is not Layer.MISTAKES
    if it.entry.shape is Shape.PARAGRAPH:
        return bool(it.opening("todo"))
    return "todo" in it.cues or not _LABEL_AND_VALUE.match(it.text)


def _is_passing(it: Features) -> bool:
    """Further down a passage, such words turn up by chance."""
    first = next((sentence for sentence in it.entry.sentences if not sentence.is_heading), None)
    if first is None:
        return True
    is_measured = signs.MEASURE.search(first.text) or ("movement" in first.cues and any(map(str.isdigit, first.text)))
    return bool(
        is_measured or not _PASSING.isdisjoint(first.cues) or signs.opens_in_the_past(it) or is_question(first.text)
    )


def _named_value(it: Features, label: str, value: str) -> Words:
    """As in "Card reader: Tillpoint". Under a date, or with a number in its label, it is as likely one day's item."""
    is_calm = not (it.said("trouble", "change", "fix") or it.under("trouble"))
    if it.entry.shape is Shape.ROW and is_calm:
        label, _, value = it.text.partition(" · ")
    if not label or any(map(str.isdigit, label)) or it.said("done", "tick"):
        return ()
    if any(stated.source is DateSource.HEADING for stated in it.entry.stated):
        return ()
    if len(value.encode()) <= signs.SENTENCE and (names := _CAPITALISED.findall(value)):
        return tuple(names)
    # Not every script has capitals, so a description will do where it tells of no trouble, change or figure.
    is_described = it.size <= _LONGEST_POINTER and len(value.encode()) >= _SHORTEST_VALUE and not value.isascii()
    return (label,) if is_calm and is_described and not FIGURE.search(value) else ()


def _present_statement(it: Features) -> Words:
    if it.size < _SHORTEST_STATEMENT or it.said("done"):
        return ()
    words = it.said("standing", "rule", "limit", "demand") or it.opening("order")
    return words or tuple(pattern("general", "present", it.entry.language).findall(it.text.lower())[:1])
