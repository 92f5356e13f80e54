"""Figures per layer, day, week and month. An `agent` of None is the whole team; a figure of None is unknown."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from recallboard.model.document import Quote
from recallboard.model.review import Reviewer
from recallboard.model.vocabulary import Element, Layer, TierField


@dataclass(frozen=True, slots=True)
class LayerMetrics:
    agent: str | None
    layer: Layer
    files: int
    entries: int
    tokens: int
    stale: int
    undated: int
    updated: date | None
    gated: int
    gate_pass_rate: float | None
    gate_unknown: int = 0
    """Gated entries that the rate leaves out: a gate is unknown, and none fails."""


@dataclass(frozen=True, slots=True)
class Activity:
    """How one agent, or the team, writes its daily notes."""

    agent: str | None
    entries_by_day: Mapping[date, int] = field(default_factory=dict)
    """Authored entries; 0 where only machine text or skeletons arrived."""
    sections: int = 0
    elements: Mapping[Element, float] = field(default_factory=dict)
    """The share of those sections that have each."""
    tier_fields: Mapping[TierField, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class TrendPoint:
    """The state of things at the end of a week."""

    agent: str | None
    week: str
    day: date
    score: int | None = None
    gate_pass_rate: float | None = None
    stale: int | None = None
    longterm_tokens: int | None = None
    startup_tokens: int | None = None


@dataclass(frozen=True, slots=True)
class EntryChange:
    kind: Literal["added", "changed", "removed"]
    path: str
    layer: Layer
    agents: tuple[str, ...]
    start: int
    end: int
    """Its lines at the time of the change."""
    text: str
    """Masked, and empty where it is withheld."""
    before: str = ""
    entry: str | None = None
    """Its id, if it still stands."""
    is_rule: bool = False
    commit: str = ""
    """The one that took the old text out; empty where there is none yet."""
    moved_to: str = ""
    """The file that holds a removed entry today."""


@dataclass(frozen=True, slots=True)
class DeletedSkill:
    path: str
    agents: tuple[str, ...]
    day: date
    commit: str


@dataclass(frozen=True, slots=True)
class Highlight:
    """A lesson or decision that a digest quotes."""

    quote: Quote
    entry: str
    reviewer: Reviewer | None


@dataclass(frozen=True, slots=True)
class Digest:
    """One ISO week. Every quote is selected from the notes, best first."""

    agent: str | None
    week: str
    start: date
    end: date
    """Its Sunday, or the as-of date in the running week."""
    url: str
    notes: tuple[str, ...] = ()
    """The daily notes in which something was written."""
    entries: int = 0
    """Those that were written there."""
    learned: tuple[Highlight, ...] = ()
    decided: tuple[Highlight, ...] = ()
    broken: tuple[str, ...] = ()
    """What failed in this week, and is open or has failed since."""
    new_patterns: tuple[str, ...] = ()
    returned_patterns: tuple[str, ...] = ()
    promoted: tuple[str, ...] = ()
    """Candidate ids, as are the three lists before it."""
    new_skills: tuple[str, ...] = ()
    deleted_skills: tuple[DeletedSkill, ...] = ()
    changes: tuple[EntryChange, ...] | None = None
    """To curated layers and instructions; None without history."""
    large_deletions: tuple[tuple[str, int, int], ...] = ()
    """(path, entries removed, entries before)"""
    went_stale: tuple[str, ...] = ()
    silent_days: tuple[date, ...] = ()
    before: TrendPoint | None = None
    after: TrendPoint | None = None


@dataclass(frozen=True, slots=True)
class MonthReview:
    month: str
    url: str
    weeks: tuple[str, ...]
    due: tuple[str, ...]
    """Ids of candidates that recurred in the month and are still open."""
    promoted: tuple[str, ...]
    new_skills: tuple[str, ...]
    ready: tuple[str, ...]
    """Entry ids."""
