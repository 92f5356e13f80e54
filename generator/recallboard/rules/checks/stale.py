"""A file that can go out of date has not been updated for over seven days.

## What it checks

The age of state files (a warning), and of long-term memory, knowledge and observations (a note), against
`audit.stale_days`. The finding says where the date came from. Identity, mistakes, daily notes and skills never go
stale, nor does an empty file. A file of unknown age raises no finding, and earns nothing in the score.

## Why it matters

An agent takes what it reads for the present. The flag blocks nothing: it says to verify before acting.

## Example

```markdown
> Last updated: 2026-02-10

## In Progress
- Moving the timetable to the new server
```

## How to fix

Check what the file says, change what no longer holds, and set its `Last updated` line to today.
"""

from collections.abc import Iterator

from recallboard.model.vocabulary import PERISHABLE, Layer, Severity
from recallboard.rules.problem import Problem, RuleContext, quote_lines
from recallboard.rules.substance import written_texts
from recallboard.text.counting import count


def check(context: RuleContext) -> Iterator[Problem]:
    for document in context.documents(*PERISHABLE):
        updated = document.updated
        if updated and context.memory.is_stale(document) and written_texts(document):
            age = count((context.memory.as_of - updated.day).days, "day")
            yield Problem(
                document,
                f"Last updated {age} ago ({updated.day}, by {updated.source}): verify before acting.",
                "Check that it still holds, and set its `Last updated` line to today.",
                (updated.line or 1, updated.line or 1),
                quotes=(quote_lines(document, updated.line),) if updated.line else (),
                severity=Severity.WARNING if document.layer is Layer.STATE else Severity.NOTE,
                by_time=True,
            )
