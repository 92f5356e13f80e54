"""How much each rule's finding harms, and in which part of the score. docs/audit.md publishes the table."""

from collections.abc import Mapping
from dataclasses import dataclass

from recallboard.model.findings import Finding
from recallboard.model.vocabulary import DEFAULT_SEVERITY, Severity

FULL_AGE = 30
"""The days over which a harm that comes with age grows to its full size, or a loss fades."""

_BY_SEVERITY = {Severity.ERROR: 1.0, Severity.WARNING: 0.5, Severity.NOTE: 0.1}


@dataclass(frozen=True)
class Part:
    name: str
    weight: int
    meaning: str
    harms: Mapping[str, float]


PARTS = (
    Part(
        "Safety",
        20,
        "Memory holds no credentials, hidden text or planted orders.",
        {"secret": 1, "hidden-text": 1, "injection": 1},
    ),
    Part(
        "Loading",
        20,
        "The agent gets to read what was written for it.",
        {
            "truncated": 0.8,
            "not-loaded": 0.6,
            "skill-unloadable": 0.3,
            "skill-budget": 0.2,
            "over-budget": 0.1,
            "unreadable": 0.1,
            "front-matter": 0.05,
            "skill-shadowed": 0.05,
        },
    ),
    Part(
        "Truth",
        15,
        "Memory is whole, and agrees with itself, the calendar and the repository.",
        {
            "overwritten": 1,
            "conflict": 0.4,
            "dead-command": 0.3,
            "dead-path": 0.3,
            "damaged-text": 0.3,
            "expired": 0.2,
            "relative-date": 0.05,
            "misdated": 0.05,
        },
    ),
    Part("Freshness", 10, "What can go stale is recent.", {"stale": 0.3}),
    Part(
        "Gates",
        15,
        "Curated entries pass the five gates.",
        {
            "junk-promoted": 0.4,
            "gate-reusable": 0.25,
            "gate-conclusion": 0.2,
            "story-not-rule": 0.15,
            "gate-boundaries": 0.1,
            "gate-retrievable": 0.1,
            "gate-timely": 0.05,
        },
    ),
    Part(
        "Learning",
        10,
        "Notes are written and distilled, failures get fixed, and mistakes stay away.",
        {"silent-agent": 0.9, "unresolved": 0.7, "repeated-mistake": 0.7, "undistilled": 0.6},
    ),
    Part(
        "Hygiene",
        10,
        "Nothing is doubled, finished, half-written or dangling.",
        {
            "unfinished-draft": 0.2,
            "duplicate": 0.1,
            "done-in-state": 0.1,
            "unfilled-template": 0.1,
            "broken-link": 0.1,
            "orphan": 0.1,
            "skill-overlap": 0.05,
            "skill-spec": 0.05,
        },
    ),
)
PART_OF = {rule: part.name for part in PARTS for rule in part.harms}
RULE_HARM = {rule: size for part in PARTS for rule, size in part.harms.items()}


def harm(finding: Finding) -> float:
    """A severity that differs from the rule's default scales it."""
    scale = _BY_SEVERITY[finding.severity] / _BY_SEVERITY[DEFAULT_SEVERITY[finding.rule]]
    return RULE_HARM[finding.rule] * finding.extent * scale


def growing(days_over: int) -> float:
    """From 0 on the last day that was in time to 1."""
    return min(max(days_over / FULL_AGE, 0.0), 1.0)
