"""A tool has left its debris in memory: merge markers, or a reader's line numbers.

## What it checks

Outside fenced code: the markers of a merge conflict that nobody settled, and runs of lines that each start with their
own number, as an agent's tool for reading files prints them. Saved conversations, which quote such output, are left
alone.

## Why it matters

A conflict holds two versions, and the agent reads both as true. Line numbers that were written back cost tokens and
hide every heading and list, and they pile up each time that it happens again.

## Example

```markdown
     1→# Memory
     2→
     3→- The night ferry leaves from pier 4.
```

## How to fix

Keep the side of the conflict that holds, or both, and delete the markers. Strip the numbers from the lines.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from recallboard.memo import per_object
from recallboard.model.document import BlockKind, Document
from recallboard.model.vocabulary import Origin
from recallboard.rules.fences import fenced_blocks
from recallboard.rules.problem import Problem, RuleContext, quote_lines
from recallboard.text.counting import count
from recallboard.text.marks import list_item

_MARKER = re.compile(r" {0,3}+([<=>])\1{6}(?: .*)?$")
_NUMBERED = re.compile(r"^( *+L?\d{1,6}+)(→|\t| ?\||:(?= |$))(.*)", re.MULTILINE)
_HEADING = re.compile(r"#{1,6} +[^a-z]")
_FEWEST_NUMBERED = 3
_PADDED = 5
"""The width to which tools pad a line's number."""

_Span = tuple[int, int]


def check(context: RuleContext) -> Iterator[Problem]:
    for document in context.documents():
        conflicts, numbered = _debris(document)
        if conflicts:
            message = f"A merge has left {count(len(conflicts), 'unsettled conflict')} here."
            yield _problem(
                document, "merge", conflicts, message, "Keep what holds of each side, and delete the markers."
            )
        if numbered:
            lines = sum(last + 1 - first for first, last in numbered)
            message = f"{lines:,} lines start with the numbers that a tool showed when it read the file."
            yield _problem(document, "numbers", numbered, message, "Strip the numbers from these lines.")


def _problem(document: Document, kind: str, spans: list[_Span], message: str, fix: str) -> Problem:
    first, last = spans[0]
    quotes = (quote_lines(document, first, min(last, first + 4)),)
    parts = tuple(map(str, range(len(spans))))
    return Problem(document, message, fix, spans[0], (kind,), parts, quotes)


@per_object
def _debris(document: Document) -> tuple[list[_Span], list[_Span]]:
    text = document.text
    has_marker = "<<<<<<<" in text or ">>>>>>>" in text
    if document.origin is Origin.CONVERSATION or not (has_marker or _NUMBERED.search(text)):
        return [], []
    fenced = {line for _, lines in fenced_blocks(document) for line in lines}
    rows = {block.start for block in document.blocks if block.kind is BlockKind.ROW}
    lines = [(number, line) for number, line in enumerate(document.lines, 1) if number not in fenced]
    return list(_conflicts(lines)), list(_numbered_runs([pair for pair in lines if pair[0] not in rows]))


def _conflicts(lines: list[tuple[int, str]]) -> Iterator[_Span]:
    """A closing marker that was left behind alone may be a deep quotation, unless it names one branch."""
    opened = parted = None
    for number, line in lines:
        mark = found[1] if (found := _MARKER.match(line)) else ""
        if mark == "<":
            opened = opened or number
        elif mark == "=":
            parted = number
        elif mark and (opened or parted or len(line.split()) == 2):
            yield opened or number, number
            opened = parted = None
    if opened:
        yield opened, opened


def _numbered_runs(lines: list[tuple[int, str]]) -> Iterator[_Span]:
    """People number lines too, but not the empty ones, nor headings and list items, and they do not pad the numbers."""
    numbered = [(number, found) for number, line in lines if (found := _NUMBERED.match(line))]
    keys = (
        (number - place, int(found[1].lstrip(" L")) - place, found[2]) for place, (number, found) in enumerate(numbered)
    )
    for (*_, mark), group in groupby(zip(keys, numbered, strict=True), key=lambda pair: pair[0]):
        run = [pair[1] for pair in group]
        rests = [found[3].strip() for _, found in run]
        is_padded = mark != ":" and all(len(found[1]) >= _PADDED and found[1][0] in " 0" for _, found in run)
        is_markdown = any(not rest or _HEADING.match(rest) or list_item(rest) for rest in rests)
        is_arrow = mark == "→" and not any(rest[:1].isdigit() for rest in rests)
        if any(rests) and len(run) >= _FEWEST_NUMBERED - is_padded and (is_padded or is_markdown or is_arrow):
            yield run[0][0], run[-1][0]
