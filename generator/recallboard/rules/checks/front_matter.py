"""A file's front matter is not valid YAML.

## What it checks

The block between `---` lines at the top of a file: an unquoted colon, a missing closing line, bad indentation.
Recallboard recovers the fields that it can and keeps the body. Installed skills are not flagged.

## Why it matters

Other readers are less forgiving. Claude Code loads such a skill with no metadata, so its description never triggers it.

## Example

```yaml
description: Use when: a sailing is cancelled
```

## How to fix

Quote the value, or close the block:

```yaml
description: "Use when: a sailing is cancelled"
```
"""

import re
from collections.abc import Iterator

from recallboard.rules.problem import Problem, RuleContext, read_problems

_LENIENT = re.compile(r"\.(?:cursor|windsurf|devin)/rules/")


def check(context: RuleContext) -> Iterator[Problem]:
    rejected = {skill.path for skill in context.memory.skills if skill.folder.unloadable}
    for problem in read_problems(context, "front-matter"):
        path = problem.document.path
        # Cursor and Windsurf write `globs: *.ts` themselves, and `skill-unloadable` has the worse news.
        if path not in rejected and not ("quotes" in problem.fix and _LENIENT.search(path)):
            yield problem
