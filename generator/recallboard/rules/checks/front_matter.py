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

from collections.abc import Iterator

from recallboard.rules.problem import Problem, RuleContext
from recallboard.rules.reading import read_problems


def check(context: RuleContext) -> Iterator[Problem]:
    return read_problems(context, "front-matter")
