"""A curated entry has no date or version.

## What it checks

The last of the five gates, on long-term memory, mistakes and observations: does a date or a version stand in the
entry, in a heading above it, in its front matter or in its file's name? A "last updated" stamp for the whole file
does not count. Each undated lesson is a finding; all other undated entries of a file make one.

## Why it matters

Without a date nobody can tell whether an entry still holds, or which of two is the newer.

## Example

```markdown
- The harbour API allows 60 requests a minute.
```

## How to fix

Date the entry, or the heading above it. `recallboard note` adds the date itself.

```markdown
- The harbour API allows 60 requests a minute (2026-03-02).
```
"""

from collections.abc import Iterator

from recallboard.model.vocabulary import CURATED, Gate, Kind
from recallboard.rules.gates import SHOWN, failures, one_by_one
from recallboard.rules.problem import Problem, RuleContext, quote_entry
from recallboard.text.counting import count


def check(context: RuleContext) -> Iterator[Problem]:
    for document in context.documents(*CURATED):
        found = failures(document, Gate.TIMELY)
        yield from one_by_one(document, [pair for pair in found if pair[0].assessment.kind is Kind.LESSON])
        others = [entry for entry, _ in found if entry.assessment.kind is not Kind.LESSON]
        if others:
            yield Problem(
                document,
                f"No date or version on {count(len(others), 'fact or other entry', 'facts or other entries')}.",
                "Add the date on which each was last true, in the entry or in its heading.",
                quotes=tuple(quote_entry(document, entry) for entry in others[:SHOWN]),
                entries=tuple(others),
            )
