"""Finds what recurs: the episodes of every note, grouped, with the echoes of earlier notes left out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import fmean, median

from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.patterns import cues
from recallboard.patterns.episodes import Episode, episodes_of
from recallboard.patterns.grouping import Group, group
from recallboard.patterns.likeness import Rarity, dot
from recallboard.patterns.wording import SYMPTOM, Weights

STRAY = 0.5
"""A member that fits less than this share of the median came in by a chain of likenesses, and is no evidence."""
_NEXT_DAYS, _WEEK = 2, 7


@dataclass(frozen=True, eq=False)
class Pattern:
    members: tuple[Episode, ...]
    """Everything that speaks of it, oldest first."""
    occurrences: tuple[Episode, ...]
    """The clearest fresh account in each note."""
    core: Weights
    """The mean of its members' directions."""
    cohesion: float
    """The mean cosine between two of its members."""

    @property
    def id(self) -> str:
        return self.members[0].id

    @cached_property
    def direction(self) -> Weights:
        length = math.hypot(*self.core.values())
        return {term: weight / length for term, weight in self.core.items()}

    @cached_property
    def ids(self) -> frozenset[str]:
        """Every id that it may have had, should an earlier note have joined it since."""
        return frozenset(member.id for member in self.members)

    @cached_property
    def timeline(self) -> tuple[date, ...]:
        return tuple(sorted({day for episode in self.occurrences for day in (episode.day, *episode.marks.seen) if day}))

    @cached_property
    def count(self) -> int:
        """The highest `Recurrence-Count` in it."""
        return max(episode.marks.count for episode in self.occurrences)

    @cached_property
    def days(self) -> int:
        """A counter stands for that many days, as far as they fit between its dates."""
        if len(self.timeline) < 2:
            return 1
        return max(len(self.timeline), min(self.count, (self.timeline[-1] - self.timeline[0]).days + 1))

    @property
    def tagged(self) -> bool:
        return any(episode.marks.tagged for episode in self.occurrences)


def fresh_episodes(memory: Memory) -> list[Episode]:
    """Oldest first, without those whose words were copied from an earlier one."""
    found = [
        (episode.day or date.min, document.key, episode)
        for document in memory.documents
        if document.origin is Origin.AUTHORED and not document.withheld
        if document.layer is not Layer.SKILLS and document.role not in (Role.ARCHIVE, Role.DREAMING)
        for episode in episodes_of(document)
        if episode.day is None or episode.day <= memory.as_of
    ]
    found.sort(key=lambda placed: placed[:2])
    fresh: list[Episode] = []
    seen: set[str] = set()
    for _, _, episode in found:
        copied = sum(len(wording) for wording in episode.wordings if wording in seen)
        if 2 * copied <= sum(map(len, episode.wordings)):
            fresh.append(episode)
        seen.update(episode.wordings)
    return fresh


def find_patterns(episodes: Sequence[Episode], rarity: Rarity) -> list[Pattern]:
    wanted = (found for found in group(episodes, rarity) if len(found.members) > 1 or _is_marked(found.members[0]))
    patterns = (_pattern(found, rarity) for found in wanted)
    return [pattern for pattern in patterns if _holds(pattern)]


def _holds(pattern: Pattern) -> bool:
    """Status rows and hints can add days to a pattern, but cannot make one."""
    told = [episode for episode in pattern.occurrences if "row" not in episode.cues]
    if any(map(_is_marked, pattern.occurrences)):
        return True
    # A word such as "error" is not enough: one note must tell of a failure or a lesson, or two must name a fault.
    plain = any(not episode.doubtful and episode.cues & {"failure", "lesson", "again", "cause"} for episode in told)
    faults = sum(bool(cues.faults_of(episode.cues)) for episode in told)
    return len({episode.day for episode in told}) > 1 and (plain or faults > 1)


def _is_marked(episode: Episode) -> bool:
    return episode.marks.tagged or episode.marks.count > 1


def _pattern(found: Group, rarity: Rarity) -> Pattern:
    size = len(found.members)
    core = {term: weight / size for term, weight in found.total.items()}
    # The mean cosine to the other members.
    fit = {member: (dot(rarity.direction(member), found.total) - 1) / max(size - 1, 1) for member in found.members}
    least = STRAY * median(fit.values())
    by_note: dict[tuple[date | None, str], list[Episode]] = {}
    for episode in _afresh([member for member in found.members if fit[member] >= least or _is_marked(member)]):
        by_note.setdefault((episode.day, episode.path), []).append(episode)
    occurrences = tuple(max(told, key=lambda episode: _clarity(episode, fit[episode])) for told in by_note.values())
    return Pattern(tuple(found.members), occurrences, core, fmean(fit.values()))


def _clarity(episode: Episode, fit: float) -> tuple[bool, bool, float]:
    return _is_marked(episode), not episode.doubtful, fit * (1.3 if "failure" in episode.cues else 1)


def _afresh(members: Sequence[Episode]) -> Iterator[Episode]:
    """Leaves out summaries of earlier notes, and one repair running into the next day."""
    last: Episode | None = None
    for episode in members:
        if last is None or _is_marked(episode) or not _echoes(episode, last):
            yield episode
            last = episode


def _echoes(episode: Episode, last: Episode) -> bool:
    if "retold" in episode.cues:
        return True
    if not episode.day or not last.day or "again" in episode.cues or episode.agent != last.agent:
        return False
    gap = (episode.day - last.day).days
    if "repair" in episode.cues and "remedy" not in last.cues and gap <= _WEEK:
        return True
    news = (term for term, weight in episode.weights.items() if weight > SYMPTOM and term not in last.weights)
    if "ongoing" in episode.cues and not any(news):
        return True
    return gap <= _NEXT_DAYS and bool(episode.cues & {"continued", "logged"})
