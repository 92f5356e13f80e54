"""A failure came back after its rule or skill was written.

## What it checks

Each written rule and home-grown skill against the daily notes that are dated after it. The finding stands on the rule
and quotes the notes in which the failure returned, the latest first. A note that says that the rule worked is no
repeat, and a rule dates from its own line.

## Why it matters

A rule works if the mistake does not come back. This one is not loaded, not found, or not clear enough to act on.

## Example

In `memory/mistakes.md`:

```markdown
- 2026-03-01: Never restart the gate readers during boarding, because they forget scanned tickets.
```

and in the note of 12 March:

```markdown
- Restarted the gate readers while boarding; they lost the scanned tickets.
```

## How to fix

Check that the rule is in a file that loads at start-up, and that it names its trigger. If it is, make it a step of
a skill or an automatic check.
"""

from collections.abc import Iterator

from recallboard.rules.problem import Problem, RuleContext, is_audited, quote_lines

_SHOWN = 5


def check(context: RuleContext) -> Iterator[Problem]:
    for record in context.promotion.rules:
        document, days = context.memory.by_path.get(record.path), record.returned
        if document is None or not days or not is_audited(document):
            continue
        kind = "rule" if record.entry else "skill"
        when = f"on {len(days)} days, last on {days[-1]}" if days[1:] else f"on {days[0]}"
        yield Problem(
            document,
            f"This {kind} was written on {record.written}, and its failure came back {when}.",
            f"Make sure that the {kind} is read in time and names its trigger, or turn it into an automatic check.",
            (record.start, record.end) if record.entry else (1, 1),
            (record.entry or "",),
            parts=tuple(map(str, days)),
            quotes=(quote_lines(document, record.start, record.end), *record.recurrences[::-1][:_SHOWN]),
            entry=context.memory.entry_by_id.get(record.entry or ""),
            judged_by="review" if record.reviewer else "words",
        )
