"""What recurs, what it should become, and whether keeping it helped."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from recallboard.model.document import Quote

Basis = Literal["link", "content"]


@dataclass(frozen=True, slots=True)
class Step:
    """A curated entry or a skill that a pattern led to."""

    stage: Literal["observation", "rule", "skill"]
    path: str
    start: int
    end: int
    day: date | None
    basis: Basis
    entry: str | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    id: str
    title: str
    kind: Literal["lesson", "incident"]
    days: int
    evidence: tuple[Quote, ...]
    """Oldest first. Never from private text."""
    timeline: tuple[date, ...]
    agents: tuple[str, ...]
    next_step: Literal["observation", "longterm", "skill", "none"]
    advice: str
    reasons: tuple[str, ...]
    """Why it ranks where it does."""
    takeaway: Quote | None = None
    terms: tuple[str, ...] = ()
    """The words that its occurrences share."""
    lineage: tuple[Step, ...] = ()
    covered_by: str | None = None
    promoted_on: date | None = None


@dataclass(frozen=True, slots=True)
class RuleRecord:
    """A written rule or skill, and the times that its failure came back afterwards."""

    path: str
    start: int
    end: int
    written: date | None
    recurrences: tuple[Quote, ...]
    days_clear: int | None
    """Since the last recurrence, or since it was written if there was none."""
    entry: str | None = None
    """None for a skill."""


@dataclass(frozen=True, slots=True)
class SkillSource:
    """A lesson or curated entry that a skill came from or covers."""

    skill: str
    quote: Quote
    basis: Basis
    entry: str | None = None
    archivable: bool = False
    """A long-term entry that the skill makes redundant."""


@dataclass(frozen=True, slots=True)
class Transfer:
    """One agent has learned what another still gets wrong."""

    teacher: str
    learner: str
    lesson: Quote
    failures: tuple[Quote, ...]
    candidate: str | None = None


@dataclass(frozen=True, slots=True)
class FailureMode:
    name: Literal["recording-everything", "never-acting", "never-retrieving", "never-deleting"]
    shown: bool | None
    reason: str
    remedy: str


@dataclass(frozen=True, slots=True)
class FunnelCounts:
    notes: int = 0
    lessons: int = 0
    patterns: int = 0
    kept: int = 0
    skills: int = 0


@dataclass(frozen=True, slots=True)
class Funnel:
    agent: str | None
    """None for the team."""
    total: FunnelCounts
    weekly: tuple[tuple[str, FunnelCounts], ...] = ()
    """What each ISO week added."""
    days_to_promotion: float | None = None
    """The median from first occurrence."""
    failure_modes: tuple[FailureMode, ...] = ()


@dataclass(frozen=True, slots=True)
class Promotion:
    candidates: tuple[Candidate, ...] = ()
    dismissed: tuple[Candidate, ...] = ()
    ready: tuple[str, ...] = ()
    """Ids of single lessons that pass every gate and are not yet kept, best first."""
    rules: tuple[RuleRecord, ...] = ()
    skill_sources: tuple[SkillSource, ...] = ()
    transfers: tuple[Transfer, ...] = ()
    funnels: tuple[Funnel, ...] = ()
