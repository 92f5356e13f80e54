"""Decides whether an entry is a lesson, a fact, an event or a task."""

import re

from recallboard.analyze.lessons.reading import Reading
from recallboard.analyze.lessons.signs import ENOUGH, Sign, adds_up, signs_of
from recallboard.model.document import DateSource, Shape
from recallboard.model.vocabulary import Kind, Layer, Origin
from recallboard.text.lexicon import words as listed

_TIMELINES = frozenset({Layer.DAILY, Layer.STATE})
_OPENS_WITH_DAY = re.compile(r"\W{0,4}(?:\d{4}\D)?\d\d?[-/.月]\d\d?(?![\d.])")
_MEASURE = re.compile(r"[+-]\d[\d.]{0,8}%|\d\.\d\d?%|\d/\d+\b(?!/)")
_VERB_AND_OBJECT = re.compile(r"([A-Z][a-z]{3,20}) [^:\n]{1,30}+(?!:)")
_LABEL_AND_VALUE = re.compile(r"[^:：\n]{1,20}[:：] ?\S+$")
_STANDING = ("standing", "rule", "order", "limit", "condition")
_HAPPENED = 2.0
_OPENING = 24
_SHORT_REPORT, _LONG_REPORT = 40, 250


def kind_of(reading: Reading) -> tuple[Kind, tuple[str, ...]]:
    """The kind, and the words that decided it."""
    entry, layer = reading.entry, reading.file.layer
    if reading.is_preamble:
        return Kind.FACT, reading.said("preamble")
    if entry.origin is Origin.AUTHORED and layer is not Layer.IDENTITY:
        signs = signs_of(reading)
        if adds_up(signs, ENOUGH):
            return Kind.LESSON, _words(signs)
    if entry.checked is not None:
        if layer not in _TIMELINES and (words := reading.near("checklists")):
            return Kind.FACT, words
        return Kind.EVENT if entry.checked else Kind.TASK, ()
    if layer is Layer.IDENTITY or entry.origin is Origin.SKELETON:
        return Kind.FACT, ()
    if words := _still_to_do(reading):
        return Kind.TASK, words
    if layer in _TIMELINES or entry.origin is not Origin.AUTHORED:
        return _kind_in_a_diary(reading)
    signs = _signs_of_an_event(reading)
    if adds_up(signs, _HAPPENED):
        return Kind.EVENT, _words(signs)
    return Kind.FACT, reading.said("standing") or reading.under("reference")


def is_plainly(kind: Kind, reading: Reading) -> bool:
    """Whether an event or a task is one beyond doubt, by its own words or by standing under a day."""
    entry = reading.entry
    if entry.origin is not Origin.AUTHORED or "moment" in reading.cues:
        return True
    if kind is Kind.TASK:
        return _is_plainly_a_task(reading)
    # "Problem: ..." opens a story that goes on below, and "Config: app.json" is a fact wherever it stands.
    if reading.labelled("problem") or (
        _LABEL_AND_VALUE.match(reading.text) and not reading.said("done", "mishap", "movement")
    ):
        return False
    if _under_a_day(reading) or entry.checked:
        return True
    # Under such headings, words of failure describe a case.
    if reading.under("rules", "reference"):
        return False
    ticked_off = _in_a_report(reading) and reading.said("tick", "change", "fix")
    delivered = reading.under("finished") and not reading.said(*_STANDING, "restriction")
    return bool(ticked_off or delivered or reading.said("done", "mishap", "movement") or _past_opening(reading))


def _is_plainly_a_task(reading: Reading) -> bool:
    entry = reading.entry
    if entry.checked is not None:
        # Among lessons, checkboxes are mostly procedures.
        return reading.file.layer is not Layer.MISTAKES
    if entry.shape is Shape.PARAGRAPH:
        return reading.opens_with(reading.said("todo"))
    return "todo" in reading.cues or not _LABEL_AND_VALUE.match(reading.text)


def _in_a_report(reading: Reading) -> tuple[str, ...]:
    return reading.under("log") or reading.near("finished")


def _under_a_day(reading: Reading) -> bool:
    return any(map(_OPENS_WITH_DAY.match, (reading.text, *reading.above.lines)))


def _words(signs: list[Sign]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for sign in signs if sign.weight > 0 for word in sign.words))


def _still_to_do(reading: Reading) -> tuple[str, ...]:
    if reading.under("reflection") and reading.opens_with(words := reading.said("proposal")):
        return () if reading.said("done") else words
    if "todo" not in reading.cues and "tasks" not in reading.above.close:
        return ()
    # A record among lessons that stands under "Feature requests" is a wish.
    if (
        reading.file.layer is Layer.MISTAKES
        and reading.entry.shape is Shape.SECTION
        and (wishes := reading.near("tasks"))
    ):
        return wishes
    if reading.said("done", "tick") or reading.under("reference"):
        return ()
    if words := reading.under("tasks"):
        return words
    opening = reading.text[:_OPENING].lower()
    return tuple(word for word in reading.said("todo") if word in opening)


def _kind_in_a_diary(reading: Reading) -> tuple[Kind, tuple[str, ...]]:
    """What a diary holds is an event, unless it states a standing truth and nothing else."""
    happened = reading.said("moment", "done", "mishap", "tick", "change", "movement") or reading.under("log")
    if not happened and (standing := reading.said("standing") or reading.under("reference")):
        return Kind.FACT, standing
    return Kind.EVENT, happened


def _signs_of_an_event(reading: Reading) -> list[Sign]:
    standing = reading.said(*_STANDING)
    done = reading.said("done") or (() if standing else _past_opening(reading))
    size = len(reading.text.encode())
    is_plain_report = reading.opens_with(done) or (size < _SHORT_REPORT and not standing)
    is_general = size > _LONG_REPORT or (standing and reading.text.lower().startswith(reading.said("mishap")))
    is_dated = any(stated.source is DateSource.HEADING for stated in reading.entry.stated)
    possible = (
        ("tied to its day", 2, reading.said("moment")),
        ("finished", 3 if is_plain_report else 1.5, done),
        ("ticked", 0.5, not done and reading.said("tick", "change")),
        ("went wrong", 2 if is_general or reading.said("condition", "limit") else 3, reading.said("mishap")),
        ("went up or down", 1, reading.said("movement") or tuple(_MEASURE.findall(reading.text))),
        ("under a log", 1.5, reading.under("log")),
        ("an item of work", 1.5, not standing and _in_a_report(reading) and reading.said("change", "fix")),
        ("under a day", 1, _under_a_day(reading)),
        ("under a dated log or finished work", 0.5, reading.under("finished") or (is_dated and reading.under("log"))),
        ("standing", -1, standing),
        ("under reference", -1.5, reading.under("reference", "rules", "decisions")),
    )
    return [Sign(name, weight, found if isinstance(found, tuple) else ()) for name, weight, found in possible if found]


def _past_opening(reading: Reading) -> tuple[str, ...]:
    """ "Worked on the kiosk" is a report. "Moved staging to Oslo" still holds, and "Shared drive: ..." is a label."""
    found = _VERB_AND_OBJECT.match(reading.text)
    if not found or reading.said("change", "decision") or not found[1].endswith(listed("general", "past_endings")):
        return ()
    return (found[1].lower(),)
