"""The health score: six weighted parts, each from 0 to 1. docs/audit.md publishes the formula."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from recallboard.config import Settings
from recallboard.model.findings import Finding, Score, ScorePart
from recallboard.model.memory import Memory
from recallboard.rules.measures import Holdings, Measure, freshness, gates, penalty
from recallboard.rules.ownership import agents_of
from recallboard.rules.silencing import BY_SETTINGS
from recallboard.rules.substance import Wording
from recallboard.text.counting import count

ENOUGH_ENTRIES = 3
_ENTRIES_PER_COST = 20


@dataclass(frozen=True)
class Part:
    name: str
    weight: int
    meaning: str
    rules: str


PARTS = (
    Part("Safety", 20, "Memory holds no credentials and no hidden text.", "secret hidden-text"),
    Part(
        "Loading",
        20,
        "The agent gets to read what was written for it.",
        "truncated over-budget skill-unloadable skill-shadowed unreadable front-matter",
    ),
    Part("Freshness", 15, "What can go stale is known to be recent.", "stale"),
    Part(
        "Gates",
        20,
        "Curated entries pass the five gates.",
        "gate-reusable gate-conclusion gate-boundaries gate-retrievable gate-timely junk-promoted story-not-rule",
    ),
    Part(
        "Learning",
        15,
        "Notes are written and distilled, and mistakes stay away.",
        "silent-agent undistilled repeated-mistake",
    ),
    Part(
        "Hygiene",
        10,
        "Nothing is contradictory, doubled, finished or dangling.",
        "conflict expired duplicate done-in-state unfilled-template broken-link orphan skill-spec",
    ),
)
_PART_OF = {rule: part.name for part in PARTS for rule in part.rules.split()}


def score(memory: Memory, findings: Sequence[Finding], settings: Settings) -> tuple[Score, ...]:
    """The team's score, then each agent's."""
    by_agent: dict[str, list[Finding]] = {}
    for finding in findings:
        for agent in agents_of(memory, finding):
            by_agent.setdefault(agent, []).append(finding)
    holdings = {agent.id: Holdings(memory, agent.id, by_agent.get(agent.id, ())) for agent in memory.agents}
    team = Holdings(memory, None, findings) if len(holdings) != 1 else next(iter(holdings.values()))
    own = [_score(agent, held, by_agent.get(agent, ()), 1, settings) for agent, held in holdings.items()]
    return (_score(None, team, findings, _distinct_agents(holdings.values()), settings), *own)


def _distinct_agents(holdings: Iterable[Holdings]) -> int:
    """Personas and copies of another agent do not thin out the team's faults."""
    said: set[Wording] = set()
    agents = 0
    for held in holdings:
        agents += len(held.texts - said) >= ENOUGH_ENTRIES
        said |= held.texts
    return max(agents, 1)


def _score(agent: str | None, held: Holdings, findings: Sequence[Finding], agents: int, settings: Settings) -> Score:
    if len(held.texts) < ENOUGH_ENTRIES:
        entries = count(len(held.texts), "written entry", "written entries")
        return Score(agent, None, reason=f"Too little memory to judge: {entries}, and a score needs {ENOUGH_ENTRIES}.")
    measures = _measures(held, findings, agents, settings)
    total = sum(part.weight for part in PARTS if measures[part.name].value is not None)
    parts = tuple(_weighed(part, measures[part.name], total) for part in PARTS)
    earned = sum(part.weight * part.value for part in parts if part.value is not None)
    # Rounded down, so that only flawless memory gets 100. The tiny term undoes floating-point error.
    return Score(agent, math.floor(100 * earned / total + 1e-9), parts)


def _measures(held: Holdings, findings: Sequence[Finding], agents: int, settings: Settings) -> Mapping[str, Measure]:
    costing: dict[str, list[Finding]] = {part.name: [] for part in PARTS}
    for finding in findings:
        if finding.silenced_by != BY_SETTINGS:
            costing[_PART_OF[finding.rule]].append(finding)
    excused = [finding for finding in findings if finding.silenced_by == BY_SETTINGS]
    ignored = settings.audit.ignore
    return {
        "Safety": penalty(costing["Safety"], 1),
        "Loading": penalty(costing["Loading"], agents, "" if held.can_fail_to_load else "No load limit and no skills."),
        "Freshness": freshness(held, costing["Freshness"], excused, ignored),
        "Gates": gates(held, costing["Gates"], excused, ignored),
        "Learning": penalty(costing["Learning"], agents, "" if held.keeps_notes else "No dated notes."),
        "Hygiene": penalty(costing["Hygiene"], max(agents, held.kept_entries / _ENTRIES_PER_COST)),
    }


def _weighed(part: Part, measure: Measure, total: int) -> ScorePart:
    lost = 0.0 if measure.value is None else 100 * part.weight * (1 - measure.value) / total
    return ScorePart(part.name, part.meaning, part.weight, measure.value, round(lost, 1), measure.detail, measure.costs)
