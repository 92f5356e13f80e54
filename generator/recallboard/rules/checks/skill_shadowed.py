"""Another skill of the same name wins, so this one is never used.

## What it checks

Skills that share a name within one agent, in the order in which its runtime searches its skill folders. An identical
copy is not flagged.

## Why it matters

Edits to the losing skill change nothing.

## Example

Under OpenClaw, `skills/refund/SKILL.md` hides `.agents/skills/refund/SKILL.md`.

## How to fix

Merge the two and delete the loser, or give one of them another name.
"""

from collections.abc import Iterator

from recallboard.model.memory import Skill
from recallboard.rules.problem import Problem, RuleContext
from recallboard.rules.skills import skill_problems


def check(context: RuleContext) -> Iterator[Problem]:
    def winners(skill: Skill) -> list[tuple[str, str]]:
        files = context.memory.by_path
        winning = ((agent, files[path]) for agent, path in skill.folder.shadowed_by if path in files)
        return [(agent, winner.path) for agent, winner in winning if winner.text != files[skill.path].text]

    return skill_problems(
        context,
        winners,
        "The agent never gets this skill: {} has the same name and wins.",
        "Merge the two and delete this one, or rename it.",
    )
