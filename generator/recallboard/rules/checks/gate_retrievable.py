"""A curated entry has no term that anyone would search for.

## What it checks

The fourth of the five gates, on long-term memory, mistakes and observations: does the entry, or a heading above it,
name a tool, a project, an error, a file or a person? An entry that already fails `gate-reusable` is not flagged.

## Why it matters

Memory is found by its words. An entry in general words does not turn up when it is needed.

## Example

```markdown
- When it gets slow, restart the thing first.
```

## How to fix

Use the names that will be on the screen next time:

```markdown
- When seat maps time out, restart `seatmap-worker` first (2026-03-02).
```
"""

from collections.abc import Iterator

from recallboard.model.vocabulary import Gate
from recallboard.rules.gates import check_gate
from recallboard.rules.problem import Problem, RuleContext


def check(context: RuleContext) -> Iterator[Problem]:
    return check_gate(context, Gate.RETRIEVABLE)
