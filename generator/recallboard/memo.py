"""Remembers work done on one document, so that rebuilds and replays pay only for what changed."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

Subject = TypeVar("Subject")
Result = TypeVar("Result")


def per_object(compute: Callable[[Subject], Result]) -> Callable[[Subject], Result]:
    """Keep a pure function's result for as long as its argument lives.

    The result must not refer to the argument, or neither is ever freed.
    """
    results: WeakKeyDictionary[Subject, Result] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(subject: Subject) -> Result:
        if subject not in results:
            results[subject] = compute(subject)
        return results[subject]

    return remembered
