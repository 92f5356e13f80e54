"""A curated entry is a one-off status, count or happening.

## What it checks

The first of the five gates, on long-term memory, mistakes and observations: would this entry matter in a later task?
Daily notes are raw and are never flagged.

## Why it matters

Curated memory is read again and again. Each report of one day's work takes room and attention from what lasts.

## Example

```markdown
- Sent the March timetable to the printer; 400 copies ordered.
```

## How to fix

Move it to that day's note. If something was learned, keep only that:

```markdown
- The printer needs the timetable five working days before a season starts (2026-03-02).
```
"""

from collections.abc import Iterator

from recallboard.model.vocabulary import Gate
from recallboard.rules.gates import check_gate
from recallboard.rules.problem import Problem, RuleContext


def check(context: RuleContext) -> Iterator[Problem]:
    return check_gate(context, Gate.REUSABLE)
