"""A skill departs from the Agent Skills specification.

## What it checks

In skills that load and are not installed: `name` is 1 to 64 lower-case letters, digits and single inner hyphens, and
equals the folder's name; `description` has 1 to 1,024 characters; `compatibility` has at most 500; and the file
keeps to the advised 500 lines. Extra fields, such as nested `metadata`, are normal. One skill makes one finding.

## Why it matters

It works here, but a stricter runtime or a registry may turn it down.

## Example

In `skills/refund/SKILL.md`:

```yaml
name: Refund Helper
```

## How to fix

Write `name: refund`. Move long reference material into files beside SKILL.md, and link to them.
"""

from collections.abc import Iterator, Mapping

from recallboard.model.document import Document
from recallboard.rules.problem import Problem, RuleContext, quote_lines

_LONGEST = {"name": 64, "description": 1024, "compatibility": 500}
_ADVISED_LINES = 500


def check(context: RuleContext) -> Iterator[Problem]:
    for skill, document in context.own_skills():
        faults = {} if skill.folder.unloadable else specification_faults(document, skill.folder.folder_name)
        if faults:
            line = _line_of(document, next(iter(faults)))
            yield Problem(
                document,
                f"Off the Agent Skills specification: {'; '.join(faults.values())}.",
                "Give it a lower-case `name` equal to its folder, a brief `description`, and a short body.",
                (line, line),
                parts=tuple(faults),
                quotes=(quote_lines(document, line),) if line > 1 else (),
            )


def specification_faults(document: Document, folder: str) -> Mapping[str, str]:
    """What is wrong with each field."""
    values = {key: value.strip() for key, value in document.front_matter.items() if isinstance(value, str)}
    faults = {key: f"it has no `{key}`" for key in ("name", "description") if not values.get(key)}
    if name := values.get("name"):
        if name != name.lower() or not all(word.isalnum() for word in name.split("-")):
            faults["name"] = "`name` must be lower-case letters, digits and single inner hyphens"
        elif name != folder:
            faults["name"] = "`name` differs from the folder's name"
    for key, longest in _LONGEST.items():
        if len(values.get(key, "")) > longest:
            faults[key] = f"`{key}` has {len(values[key]):,} characters, and {longest:,} are allowed"
    if (lines := document.text.rstrip().count("\n") + 1) > _ADVISED_LINES:
        faults["length"] = f"it has {lines:,} lines, and under {_ADVISED_LINES} are advised"
    return faults


def _line_of(document: Document, key: str) -> int:
    header = document.lines[: document.body_start - 1]
    return next((number for number, line in enumerate(header, 1) if line.startswith(f"{key}:")), 1)
