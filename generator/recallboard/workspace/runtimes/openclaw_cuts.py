"""Which parts of an oversized file OpenClaw keeps.

Its markers are paid for out of the file's own room, so their lengths decide where the cuts fall.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from recallboard.workspace.runtimes.loading import UTF16_UNITS, lost_lines

_size = UTF16_UNITS.size

# The length of each marker without the file's name and the numbers in it.
_LONG_MARKER, _SHORT_MARKER = 76, 15
_SMALLEST_CONTENT = 16
_READ_ON_NOTICE, _DIGEST_TITLE, _OMITTED_NOTICE, _SIZES_NOTICE = 50, 30, 34, 49

_DIGEST_LINE = 240
_STRUCTURE = r"(?:#{1,6}|[-*+]|[0-9]+[.)]) "
# The runtime's own keywords: part of its behaviour, whatever language the file is in.
_URGENT = (
    r"\b(?:AGENTS\.md|scoped|required|must|never|do not|before subtree|security|secret|credential)\b"
    "|🔴|禁止|嚴禁|不得|絕不|絕對不|切勿"
)
_NOTABLE = r"\b(?:owner|test|validation|command|commit|push|github|pr)\b|必須|務必|一律|紅線"


@dataclass(frozen=True, slots=True)
class Cut:
    kept: str
    lost: Sequence[int]
    cost: int
    """What it takes from the total, markers included."""


@dataclass(frozen=True, slots=True)
class _Policy:
    """A line that the digest may keep, with the line of prose that leads into it."""

    lines: tuple[int, ...]
    """Those that it keeps whole."""
    text: str
    urgent: bool


def cut_middle(text: str, name: str, room: int) -> Cut:
    """Three quarters head and one quarter tail."""
    size = _size(text)
    marker = _LONG_MARKER + 2 * _size(name) + _digits(size)
    line_breaks = 1
    if room - marker - _digits(0, 0) - 2 < _SMALLEST_CONTENT:
        marker, line_breaks = _SHORT_MARKER + _digits(size), 0

    def overhead(head: int, tail: int) -> int:
        return marker + _digits(head, tail) + line_breaks * (bool(head) + bool(tail))

    head = tail = 0
    for _ in range(3):  # The marker states both sizes, so each depends on the other.
        left = max(0, room - overhead(head, tail))
        head, tail = left * 3 // 4, left // 4
    tail = max(0, min(tail, room - head - overhead(head, tail)))
    start, end = UTF16_UNITS.head(text, head), UTF16_UNITS.tail(text, tail)
    return Cut(start + end, lost_lines(text, start, end), min(room, _size(start + end) + overhead(head, tail)))


def cut_instructions(text: str, room: int) -> Cut:
    """AGENTS.md: 45% head, 15% tail, and up to 35% for headings, bullets and policy lines from anywhere."""
    policies = _policies(text)
    chosen = _choose(policies, int(room * 0.35))
    digest = "\n".join(policy.text for policy in chosen)
    omitted = len(policies) - len(chosen)
    notices = _READ_ON_NOTICE + 1 + _SIZES_NOTICE + _digits(_size(digest), _size(text))
    notices += (_DIGEST_TITLE + _size(digest) + 2 if digest else 0) + (
        _OMITTED_NOTICE + _digits(omitted) + 1 if omitted else 0
    )

    def cost(head: int, tail: int) -> int:
        return head + 1 + notices + _digits(head, tail) + (tail + 1 if tail else 0)

    head, tail = int(room * 0.45), int(room * 0.15)
    tail = max(0, tail - max(0, cost(head, tail) - room))
    head = max(1, head - max(0, cost(head, tail) - room))
    start, end = UTF16_UNITS.head(text, head), UTF16_UNITS.tail(text, tail)
    rescued = {line for policy in chosen for line in policy.lines}
    lost = [line for line in lost_lines(text, start, end) if line not in rescued]
    split_pairs = head + tail - _size(start + end)
    return Cut(start + digest + end, lost, min(room, cost(head, tail) - split_pairs))


def _policies(text: str) -> list[_Policy]:
    urgent = re.compile(_URGENT, re.IGNORECASE | re.ASCII)
    notable = re.compile(f"^{_STRUCTURE}|{_URGENT}|{_NOTABLE}", re.IGNORECASE | re.ASCII)
    policies: list[_Policy] = []
    lead: _Policy | None = None
    for number, written in enumerate(text.split("\n"), 1):
        line, whole = " ".join(written.split()), (number,)
        if shortened := _size(line) > _DIGEST_LINE:
            line = UTF16_UNITS.head(line, _DIGEST_LINE - 1) + "…"
        this = _Policy(() if shortened else whole, line, bool(urgent.search(line)))
        if not line or line.startswith(("```", "~~~")):
            lead = None
        elif notable.search(line):
            policies.append(_Policy(lead.lines + this.lines, f"{lead.text}\n{line}", this.urgent) if lead else this)
            lead = None
        else:
            lead = this
    return policies


def _choose(policies: list[_Policy], room: int) -> list[_Policy]:
    """Urgent lines first; one that does not fit is passed over, and a shorter one may still get in."""
    chosen: list[_Policy] = []
    for policy in sorted(policies, key=lambda policy: not policy.urgent):
        cost = _size(policy.text) + bool(chosen)
        if cost <= room:
            chosen.append(policy)
            room -= cost
    return chosen


def _digits(*numbers: int) -> int:
    return sum(len(str(number)) for number in numbers)
