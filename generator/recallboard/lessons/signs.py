"""The signs that speak for and against an entry being a lesson. Their weights add up."""

from collections.abc import Iterator
from typing import NamedTuple

from recallboard.lessons.reading import Reading
from recallboard.model.vocabulary import CURATED, Layer

ENOUGH = 3.0


class Sign(NamedTuple):
    name: str
    weight: float
    words: tuple[str, ...] = ()


def signs_of(reading: Reading) -> list[Sign]:
    return [*_wording(reading), *_story(reading), *_place(reading), *_against(reading)]


def _wording(reading: Reading) -> Iterator[Sign]:
    if words := reading.labelled("lesson") or reading.said("lesson"):
        yield Sign("named", 3, words)
    if words := reading.said("rule"):
        yield Sign("rule", 2, words)
    elif words := reading.said("advice", "order", "limit", "comparison"):
        yield Sign("advice", 1, words)
    if words and (reason := reading.said("condition", "cause", "consequence")):
        yield Sign("reasoned", 1, reason)


def _story(reading: Reading) -> Iterator[Sign]:
    cause = reading.labelled("cause") or reading.said("cause")
    trouble, fix = reading.said("trouble"), reading.said("fix")
    if cause and trouble and fix:
        yield Sign("cause and fix", 3, cause + fix)


def _place(reading: Reading) -> Iterator[Sign]:
    if words := reading.under("lessons", "rules"):
        yield Sign("under lessons", 3, words)
    elif reading.document.layer is Layer.MISTAKES:
        yield Sign("in a file of mistakes", 3)
    elif words := reading.under("reflection", "lessons", "rules", depth=2):
        yield Sign("under reflections", 2, words)
    elif reading.document.layer in CURATED:
        yield Sign("kept", 1)


def _against(reading: Reading) -> Iterator[Sign]:
    if reading.entry.checked is not None:
        yield Sign("checkbox", -3)
    if words := reading.under("tasks", "study"):
        yield Sign("elsewhere", -2, words)
