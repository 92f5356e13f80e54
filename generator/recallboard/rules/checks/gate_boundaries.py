"""A curated lesson does not say when or where it holds.

## What it checks

The third of the five gates, on lessons in long-term memory, mistakes and observations: is there a condition,
a trigger, a named system or situation, an exception or a risk? Headings above the entry count, so an item of
a table, a titled list or a section on one subject is not flagged.

## Why it matters

An unconditional maxim is either applied everywhere, even where it does harm, or ignored.

## Example

```markdown
- Always be careful.
```

## How to fix

Name the situation, and any exception:

```markdown
- Before refunding a group booking, check the deposit in the ledger. Single tickets need no check (2026-03-02).
```
"""

from collections.abc import Iterator

from recallboard.model.vocabulary import Gate
from recallboard.rules.gates import check_gate
from recallboard.rules.problem import Problem, RuleContext


def check(context: RuleContext) -> Iterator[Problem]:
    return check_gate(context, Gate.BOUNDARIES)
