"""A skill will not load in its agent's runtime.

## What it checks

Each skill against what the agent's own runtime demands. OpenClaw, for one, skips a skill with no description, while
Claude Code needs no field at all. An agent's installed skills make one finding between them.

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
        "Give it valid front matter with a `name` and a `description`, in a place that the runtime searches.",
    )
