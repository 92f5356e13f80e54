"""An agent that used to write notes has written nothing of substance for over seven days.

## What it checks

The time since the agent last wrote something new in a daily note, against `audit.silent_days`. Empty skeletons, saved
conversations, heartbeat reports, dreaming output and copies of earlier notes are not substance, so files that keep
arriving do not hide the silence. An agent that never wrote notes is not flagged, nor is one that has since written
in its other memory files.

## Why it matters

Either the agent has stopped, or it works on and remembers nothing. A folder of fresh, empty files looks healthy.

## Example

Every note since 2 March holds only this:

```markdown
## Summary
## Decisions
```

## How to fix

Check that the agent runs, and that its task template or ritual tells it to write. If it is retired, add its folder to
`exclude` in the settings.
"""

from collections.abc import Iterator
from datetime import date

from recallboard.model.document import DateSource
from recallboard.model.vocabulary import CURATED, PERISHABLE, Layer
from recallboard.rules.harm import growing
from recallboard.rules.problem import Problem, RuleContext
from recallboard.rules.substance import Wording, written_texts
from recallboard.text.counting import count

_WRITING = (DateSource.GIT, DateSource.HEADING, DateSource.TEXT)


def check(context: RuleContext) -> Iterator[Problem]:
    today = context.memory.as_of
    for agent in context.memory.agents:
        days = context.note_days[agent.id]
        if not days or (today - days[-1][0]).days <= context.settings.silent_days:
            continue
        last, note = days[-1]
        if (today - _last_other_entry(context, agent.id)).days <= context.settings.silent_days:
            continue
        later = sum(bool(other.day and last < other.day <= today) for other in context.memory.of(agent.id, Layer.DAILY))
        arriving = f" Since then, {count(later, 'file')} arrived with only headings, machine text or copies."
        yield Problem(
            note,
            f"No note of substance for {(today - last).days:,} days, since {last}.{arriving if later else ''}",
            "Check that the agent runs and that its routine tells it to write; exclude its folder if it is retired.",
            agent=agent.id,
            about_agent=True,
            command=("note", "What happened today"),
            by_time=True,
            extent=growing((today - last).days - context.settings.silent_days),
        )


def _last_other_entry(context: RuleContext, agent: str) -> date:
    """A file that others share says nothing about this agent, and a file's own time nothing about its entries."""
    own = (document for document in context.of(agent, *(CURATED | PERISHABLE)) if len(document.agents) == 1)
    # A copy is as old as its original.
    first_said: dict[Wording, date] = {}
    for text, entry in (item for document in own for item in written_texts(document).items()):
        day = entry.written.day if entry.written and entry.written.source in _WRITING else date.min
        first_said[text] = min(day, first_said.get(text, day))
    return max(first_said.values(), default=date.min)
