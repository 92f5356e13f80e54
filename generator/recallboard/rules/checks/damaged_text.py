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
from recallboard.model.document import Document
from recallboard.model.vocabulary import Origin
from recallboard.rules.fences import fenced_blocks
from recallboard.rules.problem import Problem, RuleContext, quote_lines
from recallboard.text.counting import count
from recallboard.text.marks import list_item

_OPENS, _CLOSES = re.compile(r"^<{7}(?: .*)?$", re.MULTILINE), re.compile(r"^>{7}(?: .*)?$", re.MULTILINE)
_NUMBERED = re.compile(r"^ *+(\d{1,6}+)(→|\t|\||:(?= |$))(.*)", re.MULTILINE)
_FEWEST_NUMBERED = 3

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
    lines = [(number, line) for number, line in enumerate(document.lines, 1) if number not in fenced]
    return list(_conflicts(lines)), list(_numbered_runs(lines))


def _conflicts(lines: list[tuple[int, str]]) -> Iterator[_Span]:
    """A marker that was left behind alone counts, if it names its branch."""
    opened = None
    for number, line in lines:
        if _OPENS.match(line):
            opened = opened or number
        elif _CLOSES.match(line) and (opened or len(line.split()) == 2):
            yield opened or number, number
            opened = None
    if opened:
        yield opened, opened


def _numbered_runs(lines: list[tuple[int, str]]) -> Iterator[_Span]:
    """People number lines too, but not the empty ones, nor headings and list items."""
    numbered = [(number, found) for number, line in lines if (found := _NUMBERED.match(line))]
    keys = ((number - place, int(found[1]) - place, found[2]) for place, (number, found) in enumerate(numbered))
    for (*_, mark), group in groupby(zip(keys, numbered, strict=True), key=lambda pair: pair[0]):
        run = [pair[1] for pair in group]
        rests = (found[3].strip() for _, found in run)
        is_markdown = mark == "→" or any(not rest or rest.startswith("#") or list_item(rest) for rest in rests)
        if len(run) >= _FEWEST_NUMBERED and is_markdown:
            yield run[0][0], run[-1][0]
