"""Says whose a finding is."""

from collections.abc import Iterable

from recallboard.model.findings import Finding
from recallboard.model.memory import Memory

_PER_AGENT = frozenset(
    {
        "truncated",
        "over-budget",
        "undistilled",
        "silent-agent",
        "skill-unloadable",
        "skill-shadowed",
        "not-loaded",
        "skill-budget",
    }
)
"""These depend on one agent's runtime or habits, so they do not pass to others who share the file and fare better."""


def agents_of(memory: Memory, finding: Finding) -> tuple[str, ...]:
    document = memory.by_path.get(finding.path)
    if finding.rule == "truncated" and document and len(document.agents) > 1:
        loads = (
            (startup.agent, file)
            for each in memory.startups
            for startup in each.every_tool
            for file in (*startup.files, *startup.conditional)
            if file.cut
        )
        place = (finding.path, finding.line, finding.end_line)
        return tuple(
            dict.fromkeys(agent for agent, file in loads if (file.path, file.cut[0][0], file.cut[-1][1]) == place)
        )
    return (finding.agent,) if document is None or finding.rule in _PER_AGENT else document.agents


def findings_of(memory: Memory, findings: Iterable[Finding], agent: str | None) -> list[Finding]:
    """One agent's findings, those in files that it shares included, or the team's for None."""
    return [finding for finding in findings if agent is None or agent in agents_of(memory, finding)]
