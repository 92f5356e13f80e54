"""A link in memory, or a skill's reference to its own files, leads nowhere.

## What it checks

Relative links, wiki links and `@imports` whose target does not exist, outside daily notes, which are never edited.
In a home-grown skill, paths such as `scripts/run.sh` or `references/api.md` must exist in its folder too. Web
addresses and placeholders are not checked. One missing target is one finding in each file.

## Why it matters

The agent follows the link, finds nothing, and goes on without what it was meant to read.

## Example

```markdown
- Refund rules: see [the policy](policies/refunds.md)
```

where `policies/refunds.md` has been renamed.

## How to fix

Point the link at the file's new place, restore the file, or remove the link.
"""

from collections.abc import Iterator

from recallboard.audit.problem import Problem, Subject, count, quote_lines
from recallboard.audit.references import dead_references, is_sample
from recallboard.model.document import Document, Link, LinkKind
from recallboard.model.vocabulary import Layer

_NAMES = {LinkKind.IMPORT: "import", LinkKind.IMAGE: "image", LinkKind.MENTION: "reference"}


def check(subject: Subject) -> Iterator[Problem]:
    skills = {skill.path: skill for skill in subject.memory.skills}
    for document in subject.documents():
        if document.layer is not Layer.DAILY:
            resolved = subject.memory.links.get(document.path, ())
            dead = [found.link for found in resolved if found.broken and not is_sample(found.link.target)]
            if skill := skills.get(document.path):
                dead += dead_references(subject.memory, skill, document)
            yield from _problems(document, dead)


def _problems(document: Document, dead: list[Link]) -> Iterator[Problem]:
    by_target: dict[str, list[Link]] = {}
    for link in dead:
        by_target.setdefault(link.target.partition("#")[0].removeprefix("./"), []).append(link)
    for target, (first, *repeats) in by_target.items():
        again = f" It stands in {count(len(repeats), 'more place')} in this file." if repeats else ""
        yield Problem(
            document,
            f"This {_NAMES.get(first.kind, 'link')} leads to a file that does not exist.{again}",
            "Point it at the right file, restore the file, or remove it.",
            (first.line, first.line),
            (target,),
            quotes=(quote_lines(document, first.line, text=first.target),),
        )
