"""One failure keeps coming back, and nobody has written a rule for it.

## What it checks

The sure patterns of the promotion queue. It fires when one failure is told on three or more days, the last of them
within a week, no later note tells of its repair, and no rule for it stands in a note, a curated file or a skill. The
finding stands on the latest note.

## Why it matters

An agent that meets the same failure every day works round it every day, and nobody is told.

## Example

On three mornings:

```markdown
- The tide feed answered 503 again, so the timetable went out without tide times.
```

## How to fix

Find the cause and fix it, then write down the rule. If the notes tell of different things, dismiss the candidate
with `recallboard dismiss`.
"""

from collections.abc import Iterator

from recallboard.rules.problem import Problem, RuleContext, is_audited, quote_lines
from recallboard.text.counting import count

_DAYS, _SHOWN = 3, 3


def check(context: RuleContext) -> Iterator[Problem]:
    for candidate in context.promotion.candidates:
        has_rule = candidate.takeaway or candidate.covered_by
        if has_rule or not (candidate.is_sure and candidate.is_open) or len(candidate.failed) < _DAYS:
            continue
        latest = [quote for quote in reversed(candidate.evidence) if quote.day in candidate.failed][:_SHOWN]
        documents = [context.memory.by_path[quote.path] for quote in latest]
        if is_audited(documents[0]):
            yield Problem(
                documents[0],
                f"One failure happened on {count(len(candidate.failed), 'day')}, from {candidate.failed[0]} to "
                f"{candidate.failed[-1]}, and no rule for it was found.",
                "Find the cause and fix it, then write the rule. If these notes tell of different things, run "
                f"`recallboard dismiss {candidate.id}`.",
                (latest[0].start, latest[0].end),
                (candidate.id,),
                quotes=tuple(quote_lines(one, q.start, q.end) for one, q in zip(documents, latest, strict=True)),
                agent=candidate.agents[0],
                about_agent=True,
                judged_by=candidate.judged_by,
            )
