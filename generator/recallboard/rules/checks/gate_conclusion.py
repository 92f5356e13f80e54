"""A curated entry gives a symptom, a story or a question, but no conclusion.

## What it checks

The second of the five gates, on long-term memory, mistakes and observations: does the entry give a fix, a decision,
a cause or a rule? Plain facts need none.

## Why it matters

An agent that meets the same trouble again learns only that it has happened before.

## Example

```markdown
- The fare import failed again.
```

## How to fix

Add what caused it or what to do. Until that is known, the entry belongs in a daily note.

```markdown
- The fare import fails on files with a byte order mark; read them as `utf-8-sig` (2026-03-02).
```
"""

from collections.abc import Iterator

from recallboard.model.vocabulary import Gate
from recallboard.rules.gates import check_gate
from recallboard.rules.problem import Problem, RuleContext


def check(context: RuleContext) -> Iterator[Problem]:
    return check_gate(context, Gate.CONCLUSION)
