"""Memory gives a script or target of this project that is not defined.

## What it checks

`npm`, `pnpm`, `yarn` and `bun` scripts, `make` targets and `just` recipes, in the code of instructions, curated memory,
topic files and the team's own skills. Each is looked up in the nearest `package.json`, Makefile or justfile, or in the
one that `cd`, `-C`, `--prefix`, `--filter` or a workspace's name leads to. The finding names the commit that removed or
renamed it.

A name that was never defined is a finding only where nothing else could supply it: no other package, no include or
pattern in the Makefile, and no built-in command or installed program of that name.

## Why it matters

The agent runs it, gets an error, and skips the check or improvises another.

## Example

```markdown
- Run `npm run e2e` before a release.
```

after a commit has taken `e2e` out of `package.json`.

## How to fix

Give the command that does the job now, restore the script, or remove the entry.
"""

from collections.abc import Iterator

from recallboard.rules.dead_references import cause, may_name, standing
from recallboard.rules.problem import Problem, RuleContext, quote_lines


def check(context: RuleContext) -> Iterator[Problem]:
    for document, (dead, *_) in standing(context, ("script", "target", "recipe")):
        is_named = may_name(document, dead)
        missing = (
            f"`{dead.manifest}` has no {dead.kind} `{dead.target}`" if is_named else f"This {dead.kind} is not defined"
        )
        act = f"renamed it to `{dead.successor}`" if dead.successor and is_named else "removed it"
        yield Problem(
            document,
            f"{missing}. {cause(dead, act) if dead.day else ''}".strip(),
            f"Give the command that does this job now, restore the {dead.kind}, or remove the entry.",
            (dead.line, dead.line),
            (dead.kind, dead.target),
            quotes=(quote_lines(document, dead.line),),
        )
