"""Decides whether an entry is a lesson, a fact, an event or a task."""

from recallboard.analyze.lessons import weights
from recallboard.analyze.lessons.features import Features, Words
from recallboard.analyze.lessons.weights import weigh
from recallboard.model.document import Shape
from recallboard.model.vocabulary import CURATED, Kind, Layer, Origin

TEACHING = ("lesson", "learned", "rule", "advice", "order", "limit", "demand", "comparison", "cause", "fix", "flag")
"""The cues with which an entry's own words can make it a lesson."""

_TEACHES = frozenset(TEACHING)
_TIMELINES = frozenset({Layer.DAILY, Layer.STATE})
_OPENING = 24


def kind_of(it: Features) -> tuple[Kind, Words]:
    """The kind, and the words that decided it."""
    entry, layer = it.entry, it.file.layer
    if it.is_preamble:
        return Kind.FACT, it.said("preamble")
    if entry.origin is Origin.AUTHORED and layer is not Layer.IDENTITY and (words := _as_a_lesson(it)) is not None:
        return Kind.LESSON, words
    if entry.checked is not None:
        if layer not in _TIMELINES and (words := it.near("checklists")):
            return Kind.FACT, words
        return Kind.EVENT if entry.checked else Kind.TASK, ()
    if layer is Layer.IDENTITY or entry.origin is Origin.SKELETON:
        return Kind.FACT, ()
    if words := _still_to_do(it):
        return Kind.TASK, words
    if layer in _TIMELINES or entry.origin is not Origin.AUTHORED:
        return _kind_in_a_diary(it)
    weight, words = weigh(weights.HAPPENING, it)
    if weight >= weights.EVENT:
        return Kind.EVENT, tuple(dict.fromkeys(words))
    return Kind.FACT, it.said("standing") or it.under("reference")


def _as_a_lesson(it: Features) -> Words | None:
    own, words = weigh(weights.OWN_WORDS, it) if it.labels or not _TEACHES.isdisjoint(it.cues) else (0.0, ())
    place, heading = weigh(weights.PLACE, it) if it.above.close or it.file.layer in CURATED else (0.0, ())
    if own + place < weights.LESSON:
        return None
    against, _ = weigh(weights.OBJECTIONS + (() if own >= weights.FIRM else weights.DOUBTS), it)
    return tuple(dict.fromkeys(words + heading)) if own + place + against >= weights.LESSON else None


def _still_to_do(it: Features) -> Words:
    if "proposal" in it.cues and it.under("reflection") and (words := it.opening("proposal")):
        return () if it.said("done") else words
    if "todo" not in it.cues and "tasks" not in it.above.close:
        return ()
    # A record among lessons that stands under "Feature requests" is a wish.
    if it.file.layer is Layer.MISTAKES and it.entry.shape is Shape.SECTION and (wishes := it.near("tasks")):
        return wishes
    if it.said("done", "tick") or it.under("reference"):
        return ()
    opening = it.text[:_OPENING].lower()
    return it.under("tasks") or tuple(word for word in it.said("todo") if word in opening)


def _kind_in_a_diary(it: Features) -> tuple[Kind, Words]:
    """What a diary holds is an event, unless it states a standing truth and nothing else."""
    happened = it.said("moment", "done", "mishap", "tick", "change", "movement") or it.under("log")
    if not happened and (standing := it.said("standing") or it.under("reference")):
        return Kind.FACT, standing
    return Kind.EVENT, happened
