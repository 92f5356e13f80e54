"""Another skill of the same name wins, so this one is never used.

## What it checks

Skills that share a name within one agent, in the order in which its runtime searches its skill folders. An identical
copy is one skill with two paths and is not flagged.

## Why it matters

Edits to the losing skill change nothing.

## Example

Under OpenClaw, `skills/refund/SKILL.md` hides `.agents/skills/refund/SKILL.md`.

## How to fix

Merge the two and delete the loser, or give one of them another name.
"""

from collections.abc import Iterator

from recallboard.audit.problem import Problem, Subject
from recallboard.audit.skills import skill_problems


def check(subject: Subject) -> Iterator[Problem]:
    return skill_problems(
        subject,
        lambda skill: skill.folder.shadowed_by,
        "This skill is never used: {} has the same name and wins.",
        "Merge the two and delete this one, or rename it.",
    )
