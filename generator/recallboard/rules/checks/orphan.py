"""A topic file is not reachable from the index that the agent reads.

## What it checks

Where MEMORY.md is an index of topic files, as in Claude Code's auto-memory: each file in its folder must be linked or
named in the index, or in a file that the index leads to. Where memory is searched instead, nothing is flagged.

## Why it matters

Only the index is loaded at start-up. The agent does not know that the other file exists.

## Example

`refunds.md` stands beside a MEMORY.md that holds only this:

```markdown
- [Timetable](timetable.md): where sailings are defined
```

## How to fix

Add a line for it to the index, or delete it if it no longer holds.
"""

import posixpath
from collections.abc import Iterator

from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer, Role
from recallboard.rules.problem import Problem, RuleContext
from recallboard.rules.substance import written_texts


def check(context: RuleContext) -> Iterator[Problem]:
    for index in context.documents():
        if index.role is not Role.INDEX:
            continue
        folder = posixpath.join(posixpath.dirname(index.path), "")
        reached = _reachable(context.memory, index)
        for document in context.of(index.agents[0]):
            is_topic = document.layer not in (Layer.DAILY, Layer.SKILLS) and document.role is not Role.INDEX
            unlisted = document.path.startswith(folder) and document.path not in reached
            if is_topic and unlisted and not _is_named(document, index) and written_texts(document):
                yield Problem(
                    document,
                    "The index does not lead to this file, so the agent will not know of it.",
                    "Link it from MEMORY.md with a line on what it holds, or delete it.",
                )


def _reachable(memory: Memory, index: Document) -> set[str]:
    """Files that load at start-up need no link, and lead on as the index does."""
    loaded = (file.path for startup in memory.startups if startup.agent in index.agents for file in startup.files)
    pending = [index.path, *loaded]
    reached = set(pending)
    while pending:
        for link in memory.links.get(pending.pop(), ()):
            if link.document and link.document not in reached:
                reached.add(link.document)
                pending.append(link.document)
    return reached


def _is_named(document: Document, index: Document) -> bool:
    return f" {posixpath.basename(document.path)}" in index.text
