"""A commit replaced most of a note or curated file, and the text is nowhere in today's memory.

## What it checks

The last 30 days of commits, and changes that are not committed yet, to daily notes, curated memory and knowledge.
More than half of what was written in a file must be gone. Deleting a curated file counts too. Text that was moved,
archived or reworded is not lost, nor is a template that was filled in, machine output, or a credential. A knowledge
file that is replaced again and again is a snapshot, and is left alone.

The finding fades from the score over 30 days, and then goes. It quotes nothing of a file that is or was private.

## Why it matters

An agent that writes a file where it meant to append destroys the morning's notes, or all that it has learned, and
nobody is told.

## Example

A commit leaves `memory/2026-03-17.md`, which had three sections, with only this:

```markdown
## 18:00 Closing
- Locked up and set the alarm.
```

## How to fix

The finding's command adds the earlier text to the end of the file; then put it in order. If the text was meant to go,
add it to a file in `memory/archive/` instead. Tell the agent to append, or to write with `recallboard note`.
"""

import shlex
from collections.abc import Iterator, Sequence

from recallboard.model.memory import Memory
from recallboard.model.repository import Overwrite
from recallboard.model.vocabulary import CURATED
from recallboard.rules.dead_references import SHORT_COMMIT
from recallboard.rules.harm import FULL_AGE, growing
from recallboard.rules.problem import Problem, RuleContext, Unread
from recallboard.text.counting import count

_NOTE_EXTENT = 0.3
"""A day's notes or one topic, against the loss of curated memory."""
_SHORT_BLOB = 12


def check(context: RuleContext) -> Iterator[Problem]:
    memory = context.memory
    agents = {agent.id for agent in memory.agents}
    by_path: dict[str, list[Overwrite]] = {}
    for one in memory.repository.overwrites:
        if 0 <= (memory.as_of - one.day).days < FULL_AGE and one.agents[0] in agents:
            by_path.setdefault(one.path, []).append(one)
    return (_problem(memory, changes) for changes in by_path.values())


def _problem(memory: Memory, changes: Sequence[Overwrite]) -> Problem:
    worst = max(changes, key=lambda change: change.lost)
    document = memory.by_path.get(worst.path)
    is_curated = document is None or document.layer in CURATED
    act = "replaced most of" if document else "deleted"
    who = (
        f"On {worst.day}, commit {worst.commit[:SHORT_COMMIT]}"
        if worst.commit
        else "A change that is not committed yet"
    )
    lost = f"{worst.share:.0%} of its text, in {count(worst.lost, 'entry', 'entries')}, is"
    again = f" It lost text in {count(len(changes) - 1, 'other change')} too." if changes[1:] else ""
    blobs = " ".join(change.digest[:_SHORT_BLOB] for change in reversed(changes))
    place = "" if document and document.withheld else f" >> {shlex.quote(worst.repository_path)}"
    newest = max(change.day for change in changes)
    return Problem(
        document or Unread(worst.path, worst.agents, f"{worst.agents[0]}/{worst.local_path}"),
        f"{who} {act} this file: {lost} nowhere in memory now.{again}",
        "Bring the text back, or archive it if it was meant to go.",
        parts=tuple(change.digest for change in changes),
        quotes=worst.quotes,
        shell_command=f"git show {blobs}{place}",
        extent=(1 - growing((memory.as_of - newest).days)) * (1 if is_curated else _NOTE_EXTENT),
        lost_entries=worst.lost if is_curated else 0,
    )
