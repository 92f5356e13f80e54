"""Memory could not be read, or not with certainty.

## What it checks

Files that should be memory but are binary, too large, or closed to the reader; text past a limit on nesting or table
size; dates that can be read in two ways; and one of several PATHs that holds no memory. The Sources page lists
everything that was skipped.

A file that is not UTF-8 is a note that names the encoding it was read in. That is a guess, and UTF-8 with a damaged
byte is often taken for a code page.

## Why it matters

What was not read was not audited, and the agent may have the same trouble with it.

## Example

`memory/2026-03-02.md` holds the bytes of an image, or a stamp says `Last updated: 5/3/2026`.

## How to fix

Save the file as UTF-8 text, split it, or correct its permissions; write dates as `2026-03-05`. If the file is not
memory, add it to `exclude` in the settings.
"""

from collections.abc import Iterator

from recallboard.model.vocabulary import Severity
from recallboard.model.workspace import NO_MEMORY
from recallboard.rules.problem import Problem, RuleContext, Unread, read_problems


def check(context: RuleContext) -> Iterator[Problem]:
    yield from read_problems(context, "unreadable")
    for document in context.documents():
        if document.encoding != "utf-8":
            yield Problem(
                document,
                f"This file is not UTF-8, and was read as {document.encoding}. The agent may see other characters.",
                "Check that its page reads right, and save it as UTF-8.",
                identity=("encoding",),
                severity=Severity.NOTE,
                extent=0.1,
            )
    roots = {agent.id: agent.root for agent in context.memory.agents}
    for skipped in context.memory.skipped:
        if skipped.unreadable and roots:
            agent = skipped.agent or next(iter(roots))
            local_path = skipped.path.removeprefix(f"{roots.get(agent)}/")
            yield Problem(
                Unread(skipped.path, (agent,), f"{agent}/{local_path}"),
                f"This was not read: {skipped.reason[:1].lower()}{skipped.reason[1:].rstrip('.')}.",
                "Check the PATH, or leave it out."
                if skipped.reason == NO_MEMORY
                else "Make it readable Markdown text, or add it to `exclude` in the settings.",
            )
