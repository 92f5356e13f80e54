"""Decides whether an entry is a lesson, a fact, an event or a task."""

from recallboard.lessons.reading import Reading
from recallboard.lessons.signs import ENOUGH, signs_of
from recallboard.model.vocabulary import Kind, Layer, Origin

_TIMELINES = frozenset({Layer.DAILY, Layer.STATE})


def kind_of(reading: Reading) -> tuple[Kind, tuple[str, ...]]:
    """The kind, and the words that decided it."""
    if reading.entry.origin is Origin.AUTHORED and reading.document.layer is not Layer.IDENTITY:
        signs = signs_of(reading)
        if sum(sign.weight for sign in signs) >= ENOUGH:
            return Kind.LESSON, tuple(word for sign in signs if sign.weight > 0 for word in sign.words)
    if reading.entry.checked is not None:
        return Kind.EVENT if reading.entry.checked else Kind.TASK, ()
    if words := reading.under("tasks") or reading.said("todo"):
        return Kind.TASK, words
    if words := reading.said("moment", "done") or reading.under("log"):
        return Kind.EVENT, words
    return Kind.EVENT if reading.document.layer in _TIMELINES else Kind.FACT, ()
