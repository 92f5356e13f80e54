"""What recurs, what it should become, and whether keeping it helped."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from recallboard.model.document import Quote
from recallboard.model.review import JudgedBy, Reviewer

Basis = Literal["link", "review", "content"]
NextStep = Literal["observation", "longterm", "skill", "instructions", "none"]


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
    next_step: NextStep
    advice: str
    reasons: tuple[str, ...]
    """Why it ranks where it does."""
    takeaway: Quote | None = None
    """Its rule, as a note, a kept entry or a reviewer states it."""
    terms: tuple[str, ...] = ()
    """The words that its occurrences share."""
    lineage: tuple[Step, ...] = ()
    covered_by: str | None = None
    promoted_on: date | None = None
    ids: tuple[str, ...] = ()
    """Every id that it answers to, its own first."""
    is_sure: bool = True
    """False for a possible pattern, which little ties together."""
    is_held_apart: bool = False
    """Its evidence is one lesson in the memories of several people or agents."""
    is_open: bool = False
    """It went wrong within the last week, and no note since tells of its repair."""
    failed: tuple[date, ...] = ()
    """The days of its timeline on which something went wrong."""
    returned: tuple[date, ...] = ()
    """Those of them that are recurrences of a rule or skill in its lineage."""
    outlines: tuple[Step, ...] = ()
    """Drafts of it that were saved with no rule. They are no part of its lineage."""
    reviewer: Reviewer | None = None
    """Who found and named it; None where word lists did."""
    is_rule_reviewed: bool = False
    """Its takeaway is in a reviewer's words."""
    pattern: str | None = None
    """The id of the reviewed pattern behind it."""
    summaries: tuple[Quote, ...] = ()
    """What a reviewer says of each passage of the evidence that they have read."""
    guessed: tuple[Quote, ...] = ()
    """The evidence that only its words tie to it."""

    @property
    def judged_by(self) -> JudgedBy:
        return "review" if self.reviewer else "words"


@dataclass(frozen=True, slots=True)
class RuleRecord:
    """A written rule or skill, and the times that its failure came back afterwards."""

    path: str
    start: int
    end: int
    written: date | None
    recurrences: tuple[Quote, ...]
    days_clear: int | None
    """Since the last recurrence, or since it was written. None if it has no date, or no failure is tied to it."""
    entry: str | None = None
    """None for a skill."""
    sentence: Quote | None = None
    """The rule itself; None for a skill."""
    earlier: tuple[Quote, ...] = ()
    """The failures that it answers, up to the day it was written."""
    reviewer: Reviewer | None = None
    """Who tied its last failure to it; None where word lists did."""

    @property
    def is_tied(self) -> bool:
        """Whether a recorded failure belongs to it. Otherwise nothing shows if it works."""
        return bool(self.earlier or self.recurrences)

    @property
    def returned(self) -> list[date]:
        """The days on which its failure came back."""
        return sorted({quote.day for quote in self.recurrences if quote.day})

    @property
    def timeline(self) -> list[date]:
        return sorted({quote.day for quote in (*self.earlier, *self.recurrences) if quote.day})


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
    reviewer: Reviewer | None = None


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
    """Ids of the best few single lessons that pass every gate and are not yet kept, best first."""
    rules: tuple[RuleRecord, ...] = ()
    skill_sources: tuple[SkillSource, ...] = ()
    transfers: tuple[Transfer, ...] = ()
    funnels: tuple[Funnel, ...] = ()
    outlines: tuple[Step, ...] = ()
    """Promoted text that has no rule yet."""
    suspects: tuple[tuple[str, str], ...] = ()
    """Entry ids of a rule and a later note that may be its failure coming back, for a reviewer to settle."""

    @property
    def tied_rules(self) -> list[RuleRecord]:
        return [record for record in self.rules if record.is_tied]
