"""What reviewers have said about today's memory, placed on its entries.

A reviewer's words are masked and bounded, but still untrusted text. Nothing here rests on a private entry:
such answers are left out before these records are made.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal

CLAUDE_CODE = 'claude -p --tools "" --strict-mcp-config --setting-sources user --no-session-persistence'
"""The command that is offered as an example for `review --with`."""

JudgedBy = Literal["review", "words"]
Relation = Literal["duplicate", "conflict", "recurrence", "unrelated"]


@dataclass(frozen=True, slots=True)
class Reviewer:
    who: str
    day: date
    is_person: bool = False


@dataclass(frozen=True, slots=True)
class Coverage:
    agent: str | None
    """None for the team."""
    entries: int = 0
    """Those that a review would be asked about."""
    reviewed: int = 0
    skipped: int = 0

    @property
    def waiting(self) -> int:
        return self.entries - self.reviewed - self.skipped

    @property
    def share(self) -> float | None:
        return self.reviewed / self.entries if self.entries else None


@dataclass(frozen=True, slots=True)
class ReviewedEpisode:
    """One trouble or lesson, as it came up on one occasion. An entry can hold several."""

    id: str
    path: str
    start: int
    end: int
    day: date | None
    entries: tuple[str, ...]
    summary: str
    reviewer: Reviewer
    takeaway: str = ""
    """The fix or rule that the note states, in the reviewer's words."""
    is_failure: bool = True
    """Something went wrong that day. False where a note only states a lesson, or says that a rule worked."""
    grouped: bool = False
    """A reviewer has looked for its pattern, whether or not it has one."""


@dataclass(frozen=True, slots=True)
class ReviewedPattern:
    id: str
    """Given when it was first found, and kept as it grows."""
    title: str
    episodes: tuple[ReviewedEpisode, ...]
    """Oldest first. They may all be of one day, as in a past week."""
    reviewer: Reviewer
    takeaway: str = ""
    rules: tuple[str, ...] = ()
    """Ids of the curated entries that already state its lesson."""
    skills: tuple[str, ...] = ()
    """Paths of the skills that cover it."""
    former_ids: tuple[str, ...] = ()
    """Of the patterns that were merged into it."""


@dataclass(frozen=True, slots=True)
class Comparison:
    entries: tuple[str, str]
    """For a recurrence, the rule and then the note."""
    relation: Relation
    reviewer: Reviewer
    why: str = ""
    keep: str | None = None
    """Of duplicates, the entry that says all that both say; of a conflict, the one that holds. None in doubt."""


@dataclass(frozen=True, slots=True)
class ReviewedDraft:
    candidate: str
    kind: Literal["skill", "rule"]
    text: str
    """What `promote --from` takes: a whole SKILL.md, or a rule's sentences. It has no lineage."""
    reviewer: Reviewer


@dataclass(frozen=True, slots=True)
class WeekLine:
    week: str
    text: str
    entries: tuple[str, ...]
    """Those that it cites; never none."""
    reviewer: Reviewer


@dataclass(frozen=True, slots=True)
class DamagedLine:
    """A line of the stored answers that was skipped."""

    path: str
    line: int
    reason: str


@dataclass(frozen=True)
class Review:
    coverage: tuple[Coverage, ...] = ()
    read: frozenset[str] = frozenset()
    """Ids of the entries that a reviewer has read. Their only episodes are those here."""
    episodes: tuple[ReviewedEpisode, ...] = ()
    """Oldest first."""
    patterns: tuple[ReviewedPattern, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    drafts: tuple[ReviewedDraft, ...] = ()
    week_lines: tuple[WeekLine, ...] = ()
    """Within a week, the most important first."""
    damaged: tuple[DamagedLine, ...] = ()

    def coverage_of(self, agent: str | None = None) -> Coverage:
        return next((one for one in self.coverage if one.agent == agent), Coverage(agent))

    def comparison(self, one: str, other: str) -> Comparison | None:
        """Of two entries by their ids, in either order."""
        return self._by_pair.get(frozenset((one, other)))

    def draft(self, *candidate_ids: str) -> ReviewedDraft | None:
        return next((draft for draft in self.drafts if draft.candidate in candidate_ids), None)

    @cached_property
    def _by_pair(self) -> Mapping[frozenset[str], Comparison]:
        return {frozenset(comparison.entries): comparison for comparison in self.comparisons}
