"""Memory could not be read, or not with certainty.

## What it checks

Files that should be memory but are binary, too large, or closed to the reader; text past a limit on nesting or table
size; and dates that can be read in two ways. The Sources page lists everything that was skipped.

## Why it matters

What was not read was not audited, and the agent may have the same trouble with it.

## Example

`memory/2026-03-02.md` holds the bytes of an image, or a stamp says `Last updated: 5/3/2026`.

## How to fix

Save the file as UTF-8 text, split it, or correct its permissions; write dates as `2026-03-05`. If the file is not
memory, add it to `exclude` in the settings.
"""

from collections.abc import Iterator

from recallboard.rules.problem import Problem, RuleContext, Unread
from recallboard.rules.reading import read_problems


def check(context: RuleContext) -> Iterator[Problem]:
    yield from read_problems(context, "unreadable")
    roots = {agent.id: agent.root for agent in context.memory.agents}
    for skipped in context.memory.skipped:
        if skipped.unreadable and roots:
            agent = skipped.agent or next(iter(roots))
            local_path = skipped.path.removeprefix(f"{roots.get(agent)}/")
            yield Problem(
                Unread(skipped.path, (agent,), f"{agent}/{local_path}"),
                f"This was not read: {skipped.reason[:1].lower()}{skipped.reason[1:].rstrip('.')}.",
                "Make it readable Markdown text, or add it to `exclude` in the settings.",
            )
