"""Reports what keeps skills from their agents, without letting installed ones flood the findings."""

from collections.abc import Callable, Iterator, Sequence

from recallboard.model.document import Document
from recallboard.model.memory import Skill
from recallboard.rules.problem import Problem, RuleContext, is_audited, quote_lines
from recallboard.text.counting import count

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
                yield Problem(document, message.format(detail), fix, agent=agent)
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
