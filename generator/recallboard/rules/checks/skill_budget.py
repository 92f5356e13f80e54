"""An agent's skills overflow its runtime's listing.

## What it checks

Every session is given a list of skills by name and description. OpenClaw lists 150 skills or 18,000 characters.
Claude Code and Codex allow a share of the model's window, taken here as 8,000 and 20,000 characters; with a larger
window, set `skill_limit` under `[runtimes]`. Skills that the model may not pick, that depend on a program being
installed, or that belong to a plugin are not counted, so the real list can only be longer.

Hermes has no total, but cuts each description to 60 characters. Skills whose first sentence is longer make one note.

## Why it matters

Past the limit, descriptions are shortened or dropped, and the agent stops picking skills whose purpose it cannot see.

## Example

80 skills with descriptions of 700 characters under Claude Code.

## How to fix

Remove the skills that nobody uses, and shorten the longest descriptions. Mark those that only a person starts with
`disable-model-invocation: true`.
"""

from collections.abc import Iterator

from recallboard.model.memory import Skill
from recallboard.model.vocabulary import Severity
from recallboard.model.workspace import Startup
from recallboard.rules.problem import Problem, RuleContext, quote_lines
from recallboard.rules.skills import listed_skills
from recallboard.text.counting import count
from recallboard.text.sentences import split_sentences
from recallboard.workspace.runtimes import PROFILES

_SHOWN = 5


def check(context: RuleContext) -> Iterator[Problem]:
    for startup in context.memory.startups:
        for tool in startup.every_tool:
            listed = sorted(listed_skills(context.memory, tool), key=lambda each: (-each[1], each[0].path))
            if listed and (problem := _overflow(context, tool, listed) or _cut_short(context, tool, listed)):
                yield problem


def _overflow(context: RuleContext, tool: Startup, listed: list[tuple[Skill, int]]) -> Problem | None:
    listing, size = PROFILES[tool.tool].skills.listing, sum(cost for _, cost in listed)
    if tool.skill_limit and size > tool.skill_limit:
        basis = f" ({listing.basis})" if listing.basis and tool.skill_limit == listing.characters else ""
        message = (
            f"Listing the agent's {count(len(listed), 'skill')} takes about {size:,} characters, and {tool.title} "
            f"allows {tool.skill_limit:,}{basis}, so descriptions are shortened or dropped. This one's is the longest."
        )
        fix = f"Remove unused skills or shorten descriptions, by about {size - tool.skill_limit:,} characters."
    elif listing.skills and len(listed) > listing.skills:
        message = f"The agent has {len(listed):,} skills, and {tool.title} lists {listing.skills:,}."
        fix = f"Remove {count(len(listed) - listing.skills, 'skill')} that the agent does not use."
    else:
        return None
    return _problem(context, tool, [skill for skill, _ in listed], message, fix)


def _cut_short(context: RuleContext, tool: Startup, listed: list[tuple[Skill, int]]) -> Problem | None:
    longest = PROFILES[tool.tool].skills.listing.description
    if not longest or tool.skill_limit:
        return None
    own = (skill for skill, _ in listed if skill.description and not skill.folder.installed)
    if not (cut := [skill for skill in own if len(next(iter(split_sentences(skill.description)), "")) > longest]):
        return None
    others = f", and of {count(len(cut) - 1, 'other')}" if cut[1:] else ""
    message = f"{tool.title} lists only the first {longest} characters of this skill's description{others}."
    return _problem(context, tool, cut, message, f"Say what it is for within {longest} characters.", Severity.NOTE)


def _problem(
    context: RuleContext, tool: Startup, skills: list[Skill], message: str, fix: str, severity: Severity | None = None
) -> Problem:
    documents = [context.memory.by_path[skill.path] for skill in skills[:_SHOWN]]
    quotes = tuple(
        quote_lines(document, 1, text=f"{skill.name}: {skill.description}")
        for skill, document in zip(skills, documents, strict=False)
    )
    if len(documents[0].agents) > 1:  # Each of its owners may have a finding on this line.
        message += f" This is about the agent {tool.agent}."
    return Problem(
        documents[0],
        message,
        fix,
        identity=(tool.tool,),
        quotes=quotes,
        agent=tool.agent,
        about_agent=True,
        severity=severity,
    )
