"""Promoted text has no rule yet.

## What it checks

Entries and skills that `recallboard promote` wrote, and that still hold the draft's mark for a missing rule.

## Why it matters

An agent loads it and learns only that something went wrong. Until it has a rule, it covers no pattern.

## Example

```markdown
<!-- recallboard:promoted v1 c34efd71511d -->

- **Problem:** The label printer was offline.
- **Rule:** *[Gap: the notes state no rule yet.]*
```

## How to fix

Replace the gap with what to do and when. If nobody knows yet, delete the draft: the pattern stays in the queue.
"""

from collections.abc import Iterator

from recallboard.patterns import lacks_rule
from recallboard.rules.problem import Problem, RuleContext, is_audited, quote_lines


def check(context: RuleContext) -> Iterator[Problem]:
    for outline in context.promotion.outlines:
        document = context.memory.by_path.get(outline.path)
        if document is None or not is_audited(document):
            continue
        lines = enumerate(document.lines[outline.start - 1 : outline.end], outline.start)
        gap = next((number for number, line in lines if lacks_rule(line)), outline.start)
        yield Problem(
            document,
            f"This promoted {'skill' if outline.stage == 'skill' else 'entry'} has a gap where its rule should be.",
            "Replace the gap with what to do and when, or delete the draft.",
            (gap, gap),
            (outline.entry or "",),
            quotes=(quote_lines(document, gap),),
        )
