"""A commit replaced most of a note or curated file, and the text is nowhere in today's memory.

## What it checks

The last 30 days of commits, and changes that are not committed yet, to daily notes, curated memory and knowledge.
More than half of what was written in a file must be gone. Deleting a curated file counts too. Text that was moved,
archived or reworded is not lost, nor is a template that was filled in, machine output, or a credential. A knowledge
file that is replaced again and again is a snapshot, and is left alone. So are the days of a report such as
`health-2026-03-17.md`, once one of them is.
One commit that wrote over several notes makes one finding.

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
from itertools import islice

from recallboard.model.memory import Memory
from recallboard.model.repository import Overwrite
from recallboard.model.vocabulary import CURATED
from recallboard.rules.dead_references import SHORT_COMMIT
from recallboard.rules.harm import FULL_AGE, growing
from recallboard.rules.problem import Problem, RuleContext, Unread
from recallboard.text.counting import count

_NOTE_EXTENT = 0.3
"""A day's notes or one topic, against the loss of curated memory."""
_SHORT_BLOB, _FILES_IN_A_COMMAND = 12, 5


def check(context: RuleContext) -> Iterator[Problem]:
    memory = context.memory
    agents = {agent.id for agent in memory.agents}
    by_path: dict[str, list[Overwrite]] = {}
    for one in memory.repository.overwrites:
        if 0 <= (memory.as_of - one.day).days < FULL_AGE and one.agents[0] in agents:
            by_path.setdefault(one.path, []).append(one)
    # One commit that wrote over many notes is one cause.
    causes: dict[str, list[Overwrite]] = {}
    for path, changes in by_path.items():
        worst = max(changes, key=lambda change: change.lost)
        causes.setdefault(path if _is_curated(memory, worst) else worst.commit, []).extend(changes)
    return (_problem(memory, changes) for changes in causes.values())


def _is_curated(memory: Memory, change: Overwrite) -> bool:
    return change.path not in memory.by_path or memory.by_path[change.path].layer in CURATED


def _problem(memory: Memory, changes: Sequence[Overwrite]) -> Problem:
    worst = max(changes, key=lambda change: change.lost)
    document, is_curated = memory.by_path.get(worst.path), _is_curated(memory, worst)
    by_path = {
        path: [one for one in changes if one.path == path] for path in {one.path: None for one in (worst, *changes)}
    }
    who = (
        f"On {worst.day}, commit {worst.commit[:SHORT_COMMIT]}"
        if worst.commit
        else "A change that is not committed yet"
    )
    message = (
        f"{who} {'replaced most of' if document else 'deleted'} this file: {worst.share:.0%} of its text, "
        f"in {count(worst.lost, 'entry', 'entries')}, is nowhere in memory now."
    )
    if again := len(by_path[worst.path]) - 1:
        message += f" It lost text in {count(again, 'other change')} too."
    if others := len(by_path) - 1:
        message += f" The same goes for {count(others, 'other file')}."
    fix = "Bring the text back, or archive it if it was meant to go."
    if len(by_path) > _FILES_IN_A_COMMAND:
        fix += f" The command does {_FILES_IN_A_COMMAND} files; check again for the next."
    size = 1.0 if is_curated else min(1.0, _NOTE_EXTENT * len(by_path))
    return Problem(
        document or Unread(worst.path, worst.agents, f"{worst.agents[0]}/{worst.local_path}"),
        message,
        fix,
        parts=tuple(change.digest for change in changes),
        quotes=worst.quotes,
        shell_command=" && ".join(_restoring(memory, own) for own in islice(by_path.values(), _FILES_IN_A_COMMAND)),
        extent=size * (1 - growing((memory.as_of - max(change.day for change in changes)).days)),
        lost_entries=worst.lost if is_curated else 0,
    )


def _restoring(memory: Memory, changes: Sequence[Overwrite]) -> str:
    """The text of a withheld file is only printed, since its path may be private too."""
    document = memory.by_path.get(changes[0].path)
    place = "" if document and document.withheld else f" >> {shlex.quote(changes[0].repository_path)}"
    return f"git show {' '.join(change.digest[:_SHORT_BLOB] for change in reversed(changes))}{place}"
