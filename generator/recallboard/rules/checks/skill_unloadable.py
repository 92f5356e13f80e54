"""A skill will not load in its agent's runtime.

## What it checks

Each skill against what the agent's own runtime demands. OpenClaw, Cline and Roo skip a skill that has no description,
whose YAML is not valid, or that has anything before its first `---`; Cline and Roo also want it named as its folder.
Claude Code needs no field at all, but looks only one folder deep. A skill in a folder that Cline, Roo or Codex never
search is a warning. It is enough that one of a repository's tools loads it, and an agent's installed skills make one
finding between them.

## Why it matters

The skill is on disk, and the agent is never offered it.

## Example

```markdown
---
name: refund
---
Refund a cancelled sailing.
```

## How to fix

Start the file with front matter that says what the skill does and when to use it:

```markdown
---
name: refund
description: Refund passengers. Use when a sailing is cancelled.
---
```
"""

from collections.abc import Iterator

from recallboard.rules.problem import Problem, RuleContext
from recallboard.rules.skills import skill_problems


def check(context: RuleContext) -> Iterator[Problem]:
    return skill_problems(
        context,
        lambda skill: skill.folder.unloadable,
        "This skill will not load. {}",
        "Start it with valid front matter that has a `description` and its folder's `name`, with quotes round any "
        "value that holds a colon or brackets, and keep it where the runtime searches.",
    )
