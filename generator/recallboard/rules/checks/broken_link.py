"""A link in memory, or a skill's reference to its own files, leads nowhere.

## What it checks

Relative links, wiki links and `@imports` whose target does not exist, outside daily notes, which are never edited.
In a home-grown skill, paths such as `scripts/run.sh` or `references/api.md` must exist in its folder too. Web
addresses, placeholders and templates are not checked. One missing target is one finding in each file; the file of
a skill, or one with over ten, makes one in all. A target that a commit removed is reported as `dead-path`.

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

from recallboard.model.document import Document, Link, LinkKind
from recallboard.model.vocabulary import Layer, Role
from recallboard.rules.dead_references import standing
from recallboard.rules.problem import Problem, RuleContext, quote_lines
from recallboard.rules.references import broken_links, example_lines, is_template, missing_bundled
from recallboard.text.counting import count

_FLOOD = 10
_NAMES = {LinkKind.IMPORT: "import", LinkKind.IMAGE: "image", LinkKind.MENTION: "reference"}


def check(context: RuleContext) -> Iterator[Problem]:
    skills = {path: skill for skill in context.memory.skills for path in (skill.path, *skill.references)}
    paths = () if "dead-path" in context.settings.ignore else standing(context, ("file", "folder"))
    removed = {(first.path, first.target.removeprefix("./")) for _, (first, *_) in paths if first.day}
    for document in context.documents():
        if document.layer is Layer.DAILY or is_template(document):
            continue
        dead = broken_links(context.memory, document)
        skill = skills.get(document.path)
        if skill and document.role is Role.SKILL:
            dead += missing_bundled(context.memory, skill, document)
        elif skill:  # Reference files link from the skill's top as often as from their own folder.
            dead = [link for link in dead if _file(link).endswith(".md") and _file(link) not in skill.folder.files]
        shown = example_lines(document) if dead else frozenset()
        dead = [link for link in dead if link.line not in shown and (document.path, _file(link)) not in removed]
        yield from _problems(document, dead)


def _file(link: Link) -> str:
    return link.target.partition("#")[0].removeprefix("./")


def _problems(document: Document, dead: list[Link]) -> Iterator[Problem]:
    by_target: dict[str, list[Link]] = {}
    for link in dead:
        by_target.setdefault(_file(link), []).append(link)
    if len(by_target) > (1 if document.layer is Layer.SKILLS else _FLOOD):
        firsts = sorted((links[0] for links in by_target.values()), key=lambda link: link.line)
        yield Problem(
            document,
            f"This file refers to {len(firsts):,} files that do not exist.",
            "Point each reference at the right file, restore the file, or remove it.",
            (firsts[0].line, firsts[-1].line),
            parts=tuple(by_target),
            quotes=tuple(quote_lines(document, link.line, text=link.target) for link in firsts[:_FLOOD]),
        )
        return
    for target, (first, *repeats) in by_target.items():
        again = f" It stands in {count(len(repeats), 'more place')} in this file." if repeats else ""
        yield Problem(
            document,
            f"This {_NAMES.get(first.kind, 'link')} leads to a file that does not exist.{again}",
            "Point it at the right file, restore the file, or remove it.",
            (first.line, first.line),
            parts=(target,),
            quotes=(quote_lines(document, first.line, text=first.target),),
        )
