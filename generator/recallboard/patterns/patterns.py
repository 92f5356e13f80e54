"""What recurs: the groups of episodes that are more than chance."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from recallboard.model.review import ReviewedPattern
from recallboard.patterns import weights
from recallboard.patterns.episodes import Episode
from recallboard.patterns.grouping import Group
from recallboard.patterns.matching import Matcher
from recallboard.patterns.statements import is_symptom
from recallboard.text.similarity import Vector, cosine, unit

_TOLD = frozenset({"trouble", "lesson"})


@dataclass(frozen=True, eq=False)
class Pattern:
    members: tuple[Episode, ...]
    """Everything that speaks of it. The first gives it its id."""
    occurrences: tuple[Episode, ...]
    """The clearest fresh account in each note, oldest first."""
    vector: Vector
    cohesion: float
    """The mean cosine between two of its members."""
    is_sure: bool
    reviewed: ReviewedPattern | None = None
    is_held_apart: bool = False
    """Its members are the same lesson in the memories of several agents."""
    is_twin: bool = False
    """A stronger pattern may be about the same thing."""

    @cached_property
    def ids(self) -> tuple[str, ...]:
        """Its own first."""
        return tuple(name for member in self.members for name in member.ids)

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

    @cached_property
    def failures(self) -> tuple[Episode, ...]:
        """One for each note in which it went wrong."""
        return tuple(episode for episode in self.occurrences if episode.is_failure)

    @property
    def tagged(self) -> bool:
        return any(episode.marks.tagged for episode in self.occurrences)

    def is_open(self, as_of: date) -> bool:
        """It went wrong within the last week, and no note since has told of its repair."""
        last = max((episode.day for episode in self.failures if episode.day), default=None)
        if last is None or (as_of - last).days > weights.OPEN_DAYS:
            return False
        # A fix that was needed on two earlier days as well is a stopgap.
        holds = _days(one for one in self.occurrences if "mended" in one.signs and one.day != last) < 2
        since = (member for member in self.members if (member.day or date.min) >= last)
        return not any(_tells(one, "repair") or (holds and _tells(one, "mended")) for one in since)


def _tells(episode: Episode, sign: str) -> bool:
    return sign in episode.signs and (episode.reviewed is not None or "again" not in episode.signs)


def patterns_of(groups: Iterable[Group], matcher: Matcher) -> list[Pattern]:
    return [pattern_of(found, matcher) for found in groups if _is_marked(found) or _recurs(found)]


def _is_marked(found: Group) -> bool:
    return any(episode.marks.queues for episode in found.fresh)


def _days(episodes: Iterable[Episode]) -> int:
    return len({episode.day for episode in episodes if episode.day})


def _is_said_again(found: Group) -> bool:
    return any(episode.is_failure and "again" in episode.signs for episode in found.fresh[1:])


def _recurs(found: Group) -> bool:
    """Status rows and a bare "again" add days, but make no pattern. More notes never undo this."""
    told = [one for one in found.fresh if "row" not in one.signs and (one.diagnosis or one.signs & _TOLD)]
    if _days(told) < 2 or (_days(told) == 2 and _may_be_chance(found, told)):
        return False
    return any(episode.is_plain for episode in told) or _days(one for one in told if one.is_firm) > 1


def _may_be_chance(found: Group, told: Sequence[Episode]) -> bool:
    """Among hundreds of episodes, some two will share a few words."""
    if found.reviewed or _is_said_again(found):
        return False
    has_substance = _days(one for one in told if one.is_firm) > 1 or any(one.is_failure for one in told)
    return found.closeness < weights.POSSIBLE or not (has_substance or _share_a_point(found.fresh))


def _is_sure(found: Group) -> bool:
    if found.reviewed or _is_marked(found):
        return True
    is_again = _is_said_again(found)
    if not (is_again or found.closeness >= weights.ALIKE or _share_a_point(found.fresh)):
        return False
    if _days(one for one in found.fresh if one.is_firm) >= weights.SURE_DAYS:
        return True
    days = [one.day for one in found.fresh if one.day]
    # The next day's note may only go over the same failure.
    is_close = is_again or (found.closeness >= weights.SURE and bool(days) and (max(days) - min(days)).days > 1)
    has_failed = any(one.is_failure for one in found.fresh)
    # A failure, and on another day some advice about the same thing, is not yet a failure that returns.
    troubled = (one for one in found.fresh if one.is_plain and (is_again or "trouble" in one.signs))
    return is_close and has_failed and _days(troubled) > 1


def _share_a_point(episodes: Sequence[Episode]) -> bool:
    """Two days name the same fault, cause or symptom, or both draw a moral. Two troubles of one tool do neither."""
    days: dict[str, set[date | None]] = {}
    told = {term for episode in episodes for term in episode.diagnosis}
    for episode in episodes:
        points = [term for term in episode.weights if term in told or is_symptom(term)]
        for point in (*points, *(["a moral"] if episode.is_maxim else [])):
            days.setdefault(point, set()).add(episode.day)
    return any(len(found) > 1 for found in days.values())


def pattern_of(found: Group, matcher: Matcher, *, is_held_apart: bool = False) -> Pattern:
    vectors = {member: matcher.vector(member) for member in found.members}
    total: Vector = {}
    for vector in vectors.values():
        for term, weight in vector.items():
            total[term] = total.get(term, 0) + weight
    # The mean cosine to the other members.
    fit = {member: (cosine(vector, total) - 1) / max(len(vectors) - 1, 1) for member, vector in vectors.items()}
    by_note: dict[tuple[date, str], list[Episode]] = {}
    for episode in found.fresh:
        by_note.setdefault((episode.day or date.max, episode.path), []).append(episode)
    occurrences = tuple(
        max(by_note[note], key=lambda one: (one.marks.queues, one.is_firm, fit[one] * (1 + one.is_failure / 3)))
        for note in sorted(by_note)
    )
    is_sure = is_held_apart or _is_sure(found)
    cohesion = sum(fit.values()) / len(fit)
    return Pattern(tuple(found.members), occurrences, unit(total), cohesion, is_sure, found.reviewed, is_held_apart)
