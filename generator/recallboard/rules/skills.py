"""Reports what keeps skills from their agents, without letting installed ones flood the findings."""

from collections.abc import Callable, Iterator, Sequence

from recallboard.model.document import Document
from recallboard.model.memory import Memory, Skill
from recallboard.model.vocabulary import Severity
from recallboard.model.workspace import Startup
from recallboard.rules.problem import Problem, RuleContext, is_audited, quote_lines
from recallboard.text.counting import count
from recallboard.text.front_matter import lookup_text
from recallboard.workspace.runtimes import PROFILES

_SHOWN = 5


def skill_problems(
    context: RuleContext, faults: Callable[[Skill], Sequence[tuple[str, str]]], message: str, fix: str
) -> Iterator[Problem]:
    """`faults` gives (agent, detail), and the detail goes into `message`. Each agent's installed skills make one."""
    installed: dict[str, list[tuple[Document, str]]] = {}
    for skill in context.memory.skills:
        document = context.memory.by_path[skill.path]
        for agent, detail in faults(skill)[:1]:
            if is_audited(document):
                yield Problem(document, message.format(detail), fix, agent=agent, severity=_severity(skill, agent))
            elif document.installed:
                installed.setdefault(agent, []).append((document, detail))
    for agent, found in installed.items():
        (document, detail), others = found[0], [other for other, _ in found[1:]]
        also = f" The same goes for {count(len(others), 'other installed skill')}." if others else ""
        yield Problem(
            document,
            message.format(detail) + also,
            "Update it from its registry, or remove it.",
            parts=tuple(other.key for other, _ in found),
            quotes=tuple(quote_lines(other, 1, text=other.title) for other in others[:_SHOWN]),
            agent=agent,
            about_agent=True,
        )


def _severity(skill: Skill, agent: str) -> Severity | None:
    """Another folder may be for a tool that has left no sign, and settings that we never read may allow a link."""
    is_doubtful = agent in skill.folder.misplaced or (skill.folder.linked_out and skill.folder.unloadable)
    return Severity.WARNING if is_doubtful else None


def listed_skills(memory: Memory, tool: Startup) -> list[tuple[Skill, int]]:
    """The skills that a tool surely lists in every session, each with about how many characters it takes."""
    listing = PROFILES[tool.tool].skills.listing
    listed = []
    for skill in memory.skills:
        if (tool.agent, tool.tool) in skill.folder.offered_to:
            document = memory.by_path[skill.path]
            is_manual = lookup_text(document.front_matter, "disable-model-invocation").lower() == "true"
            if (
                not is_manual
                and "requires" not in document.excerpt(1, document.body_start - 1).partition("metadata")[2]
            ):
                path = len(document.local_path) * listing.with_path
                listed.append(
                    (skill, len(skill.name + skill.description[: listing.description]) + path + listing.overhead)
                )
    return listed
