"""Remembers work done on one document, so that rebuilds and replays pay only for what changed."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

Argument = TypeVar("Argument")
Result = TypeVar("Result")


def per_object(compute: Callable[[Argument], Result]) -> Callable[[Argument], Result]:
    """Keep a pure function's result for as long as its argument lives.

    The result must not refer to the argument, or neither is ever freed.
    """
    results: WeakKeyDictionary[Argument, Result] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(argument: Argument) -> Result:
        if argument not in results:
            results[argument] = compute(argument)
        return results[argument]

    return remembered
