"""Finds the answer in a reply, and checks its parts. A reply is untrusted."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import msgspec

from recallboard.answers.applying import shown_text
from recallboard.answers.records import LONGEST_SENTENCE
from recallboard.errors import RefusedError
from recallboard.privacy import Masker
from recallboard.text.shortening import shorten
from recallboard.text.terminal import COLOUR_CODE, printable

LONGEST_REPLY = 1_000_000
_MOST_ATTEMPTS = 200
_OBJECT = re.compile(r'\{\s*"')
_RANGE = re.compile(r" *([0-9]{1,4}) *(?:[-\u2013] *([0-9]{1,4}) *)?")
_DECODER = json.JSONDecoder(strict=False)

T = TypeVar("T")
Numbers = int | str | list[int | str]
"""Of items. A string is one number, or a range such as "12-40"."""


class BadAnswerError(RefusedError):
    """Its message says what to mend, and is fit to be shown to the reviewer."""


def find_answer(reply: str) -> dict[str, Any]:
    """The last JSON object that names a packet: a model may think aloud, or correct itself, before it."""
    if len(reply) > LONGEST_REPLY:
        raise BadAnswerError(f"The reply is longer than {LONGEST_REPLY:,} characters.")
    text = COLOUR_CODE.sub("", reply)
    answer: dict[str, Any] | None = None
    problem, at, failures = 'The reply holds no JSON object with a "packet" key.', 0, 0
    while failures < _MOST_ATTEMPTS and (start := _OBJECT.search(text, at)):
        try:
            found, at = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            at, failures = start.end(), failures + 1
            if text.startswith("packet", at):
                answer, problem = None, f"The JSON is broken or cut off: {error}."
        else:
            answer = found if "packet" in found else answer
    if answer is None:
        raise BadAnswerError(problem)
    return answer


def decoded(answer: Mapping[str, Any], form: type[T]) -> T:
    try:
        return msgspec.convert(answer, form)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadAnswerError(f"The answer is not in the form asked for: {shorten(str(error), 200)}.") from None


def _spelled_out(numbers: Numbers) -> set[int]:
    found: set[int] = set()
    for part in set(numbers) if isinstance(numbers, list) else [numbers]:
        if isinstance(part, int):
            found.add(part)
        elif (ends := _RANGE.fullmatch(part)) and (span := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            found.update(span)
        else:
            raise BadAnswerError(f'{shorten(part, 20)!r} is neither a number nor a range such as "12-40".')
    return found


def picked(numbers: Numbers, among: Sequence[T], what: str = "item") -> list[T]:
    """Each once, in the packet's order."""
    wanted = sorted(_spelled_out(numbers))
    if not wanted:
        raise BadAnswerError(f"A list of {what} numbers is empty.")
    if wrong := [number for number in wanted if not 1 <= number <= len(among)]:
        there = f"they run from 1 to {len(among)}" if among else "it has none"
        raise BadAnswerError(f"The packet has no {what} {shorten(str(wrong[0]), 20)}: {there}.")
    return [among[number - 1] for number in wanted]


def once_each(numbers: Sequence[Numbers], where: str) -> None:
    seen: set[int] = set()
    for listed in numbers:
        these = _spelled_out(listed)
        if twice := seen & these:
            raise BadAnswerError(f'Item {min(twice)} stands in two of the "{where}". Give it once.')
        seen |= these


def sentence(text: str | None, masker: Masker, longest: int = LONGEST_SENTENCE, *, needed: str = "") -> str:
    """One masked line. It is masked before it is cut, since half a credential would not be known."""
    line = shorten(printable(" ".join(safe_text(text or "", masker).split())), longest)
    if needed and not any(map(str.isalnum, line)):
        raise BadAnswerError(f"{needed} is missing or empty.")
    return line


def safe_text(text: str, masker: Masker) -> str:
    return shown_text(text.encode(errors="replace").decode(), masker)
