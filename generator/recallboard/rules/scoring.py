"""The health score: weighted parts, each from 0 to 1. docs/audit.md publishes the formula."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from recallboard.config import Settings
from recallboard.model.findings import Finding, Score, ScorePart
from recallboard.model.memory import Memory
from recallboard.rules.harm import PART_OF, PARTS, Part
from recallboard.rules.measures import Holdings, Measure, freshness, gates, penalty
from recallboard.rules.ownership import agents_of
from recallboard.rules.silencing import BY_SETTINGS
from recallboard.rules.substance import Wording
from recallboard.text.counting import count

ENOUGH_ENTRIES = 3
_ENTRIES_PER_COST = 20
_LEAST_POINTS = 0.01


def score(memory: Memory, findings: Sequence[Finding], settings: Settings) -> tuple[Score, ...]:
    """The team's score, then each agent's."""
    return with_points(memory, findings, settings, priced=False)[1]


def with_points(
    memory: Memory, findings: Sequence[Finding], settings: Settings, *, priced: bool = True
) -> tuple[tuple[Finding, ...], tuple[Score, ...]]:
    """The findings, each with what mending it adds to the team's score, and the scores."""
    by_agent: dict[str, list[Finding]] = {}
    for finding in findings:
        for agent in agents_of(memory, finding):
            by_agent.setdefault(agent, []).append(finding)
    holdings = {agent.id: Holdings(memory, agent.id, by_agent.get(agent.id, ())) for agent in memory.agents}
    own = [_score(agent, held, by_agent.get(agent, ()), 1, settings) for agent, held in holdings.items()]
    if len(own) == 1:
        team, points = replace(own[0][0], agent=None), own[0][1]
    else:
        agents = _distinct_agents(holdings.values())
        team, points = _score(None, Holdings(memory, None, findings), findings, agents, settings)
    if priced:
        findings = [replace(finding, points=_rounded(points.get(finding.fingerprint, 0))) for finding in findings]
    return tuple(findings), (team, *(result for result, _ in own))


def _rounded(points: float) -> float:
    """What counts at all never shows as nothing."""
    return max(round(points, 2), _LEAST_POINTS) if points > 1e-9 else 0.0


def _distinct_agents(holdings: Iterable[Holdings]) -> int:
    """Personas and copies of another agent do not thin out the team's faults."""
    said: set[Wording] = set()
    agents = 0
    for held in holdings:
        agents += len(held.texts - said) >= ENOUGH_ENTRIES
        said |= held.texts
    return max(agents, 1)


def _score(
    agent: str | None, held: Holdings, findings: Sequence[Finding], agents: int, settings: Settings
) -> tuple[Score, Mapping[str, float]]:
    """With the points that each finding costs, by fingerprint."""
    if (
        len(held.texts) + sum(finding.lost_entries for finding in findings) < ENOUGH_ENTRIES
        and not held.has_instructions
    ):
        entries = count(len(held.texts), "written entry", "written entries")
        reason = f"Too little memory to judge: {entries} and no instructions. A score needs {ENOUGH_ENTRIES} entries."
        return Score(agent, None, reason=reason), {}
    measures = _measures(held, findings, agents, settings)
    values = {name: measure.value for name, measure in measures.items()}
    changes: dict[str, dict[str, float | None]] = {}
    for name, measure in measures.items():
        for fingerprint, value in measure.mended.items():
            changes.setdefault(fingerprint, {})[name] = value
    exact = _mean(values)
    points = {fingerprint: _mean(values | changed) - exact for fingerprint, changed in changes.items()}
    total = sum(part.weight for part in PARTS if values[part.name] is not None)
    parts = tuple(_weighed(part, measures[part.name], total, points) for part in PARTS)
    # Rounded down, so that only flawless memory gets 100. The tiny term undoes floating-point error.
    return Score(agent, math.floor(exact + 1e-9), parts), points


def _mean(values: Mapping[str, float | None]) -> float:
    earned = total = 0.0
    for part in PARTS:
        if (value := values[part.name]) is not None:
            earned += part.weight * value
            total += part.weight
    return 100 * earned / total


def _measures(held: Holdings, findings: Sequence[Finding], agents: int, settings: Settings) -> Mapping[str, Measure]:
    costing: dict[str, list[Finding]] = {part.name: [] for part in PARTS}
    for finding in findings:
        if finding.silenced_by != BY_SETTINGS:
            costing[PART_OF[finding.rule]].append(finding)
    excused = [finding for finding in findings if finding.silenced_by == BY_SETTINGS]
    wiped = [finding for finding in costing["Truth"] if finding.lost_entries]
    ignored = settings.audit.ignore
    by_size = max(agents, held.kept_entries / _ENTRIES_PER_COST)
    return {
        "Safety": penalty(costing["Safety"], 1),
        "Loading": penalty(costing["Loading"], agents),
        "Truth": penalty(costing["Truth"], agents),
        "Freshness": freshness(held, costing["Freshness"] + wiped, excused, ignored),
        "Gates": gates(held, costing["Gates"] + wiped, ignored),
        "Learning": penalty(costing["Learning"], agents, "" if held.keeps_notes else "No dated notes."),
        "Hygiene": penalty(costing["Hygiene"], by_size),
    }


def _weighed(part: Part, measure: Measure, total: int, points: Mapping[str, float]) -> ScorePart:
    lost = 0.0 if measure.value is None else 100 * part.weight * (1 - measure.value) / total
    costing = (fingerprint for fingerprint, value in measure.mended.items() if value != measure.value)
    dearest = tuple(sorted(costing, key=lambda fingerprint: -round(points[fingerprint], 9)))
    return ScorePart(part.name, part.meaning, part.weight, measure.value, round(lost, 1), measure.detail, dearest)
