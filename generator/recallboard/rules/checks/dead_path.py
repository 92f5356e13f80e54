"""Memory names a file or folder of this project that is not there.

## What it checks

Relative paths in instructions, curated memory, topic files and the team's own skills: in code, in prose, in shell
blocks, as links and in an instructions file's drawn tree. A missing path is a finding only with evidence that it is
the project's: git once held it, or its folder exists. For memory that folder must also keep files of that kind, and
for a skill only git counts. The finding names the commit that deleted or renamed it, and the new name.

Placeholders, other machines' paths, ignored and generated files, files outside a sparse checkout, open tasks and a
sentence that itself says that the file is gone are left alone. An example, a prohibition, a plan or a remark about
another repository counts only if git once held the file. In a monorepo, a path may be meant from any package.

## Why it matters

The agent looks for the file, finds nothing, and guesses or makes a new one. A change to code alone can cause this,
so `recallboard check --since` reports it in the pull request that does.

## Example

```markdown
- Fares are worked out in `src/fares.py`.
```

after a commit has renamed that file to `src/pricing.py`.

## How to fix

Correct the path or restore the file. `recallboard tidy` follows a rename that git is sure of.
"""

from collections.abc import Iterator

from recallboard.model.document import Document
from recallboard.model.repository import DeadReference
from recallboard.rules.dead_references import cause, may_name, standing
from recallboard.rules.problem import Problem, RuleContext, quote_lines
from recallboard.rules.references import broken_links


def check(context: RuleContext) -> Iterator[Problem]:
    for document, places in standing(context, ("file", "folder")):
        first = places[0]
        # Without a commit to blame, `broken-link` already says all that is known.
        if first.day or all(link.target != first.target for link in broken_links(context.memory, document)):
            yield from (_problem(document, dead) for dead in (places if first.is_sure else places[:1]))


def _problem(document: Document, dead: DeadReference) -> Problem:
    """A sure rename is a finding at each of its places, so that `tidy` mends them all."""
    is_named = may_name(document, dead)
    if dead.successor:
        why = cause(dead, f"renamed it to `{dead.successor}`" if is_named else "renamed it")
        fix = "Use the new name." if dead.is_sure else "Check that the new one does the same job, and use its name."
    else:
        why = cause(dead, "deleted it") if dead.day else "Its folder is part of this project, but holds no such file."
        fix = "Name what took its place, restore it, or remove the entry."
    return Problem(
        document,
        f"This names a {dead.kind} that is not there{f', `{dead.target}`' if is_named else ''}. {why}",
        fix,
        (dead.line, dead.line),
        (dead.target,),
        quotes=(quote_lines(document, dead.line),),
        command=("tidy",) if dead.is_sure else (),
        renamed=(dead.target, dead.successor) if dead.is_sure else (),
    )
