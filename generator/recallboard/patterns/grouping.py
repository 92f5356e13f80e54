"""Groups episodes, oldest first, by what was known on their day. So a later note can only add to a group."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby, pairwise

from recallboard.model.document import Document
from recallboard.model.review import Review, ReviewedPattern
from recallboard.patterns import weights
from recallboard.patterns.episodes import Episode
from recallboard.patterns.matching import Index, Matcher
from recallboard.text.lexicon.cues import FAULT
from recallboard.text.similarity import Vector, containment, cosine, unit

_NEAREST, _WITNESSES = 4, 6
_GROWTH = 1.2
"""Term weights are worked out anew once the episodes and notes have grown by this factor."""
_NEXT_DAYS, _WEEK = 2, 7


@dataclass(eq=False)
class Group:
    reviewed: ReviewedPattern | None = None
    members: list[Episode] = field(default_factory=list)
    """In the order in which they joined."""
    fresh: list[Episode] = field(default_factory=list)
    """Those of them that are no echo of an earlier one."""
    copies: list[Episode] = field(default_factory=list)
    """They count for nothing, but a copy of a copy is known by them."""
    total: Vector = field(default_factory=dict)
    """The sum of its members' vectors."""
    closeness: float = 0
    """The best cosine with which a note of another day joined it."""

    def add(self, episode: Episode, vector: Vector) -> None:
        if not self.fresh or episode.reviewed or episode.marks.queues or not _echoes(episode, self.fresh[-1]):
            self.fresh.append(episode)
        self.members.append(episode)
        for term, weight in vector.items():
            self.total[term] = self.total.get(term, 0) + weight

    @property
    def spans_days(self) -> bool:
        return any(member.day != self.fresh[0].day for member in reversed(self.fresh))

    def witnesses(self) -> list[Episode]:
        """Its first and latest members, which stand for the rest."""
        return self.members[:2] + self.members[2:][2 - _WITNESSES :]


def group(episodes: Sequence[Episode], notes: Sequence[Document], review: Review) -> list[Group]:
    """A reviewer's groups come first and stay as they are; other episodes may join them by their words."""
    grouper = _Grouper()
    settled = {one.id: Group() for one in review.episodes if one.grouped}
    for pattern in review.patterns:
        settled.update(dict.fromkeys((one.id for one in pattern.episodes), Group(pattern)))
    seen: list[Episode] = []
    size, latest = 0, date.min
    ordered = sorted(episodes, key=lambda episode: episode.reviewed not in settled)
    for day, of_day in groupby(ordered, key=lambda episode: episode.day):
        todays, latest = list(of_day), max(latest, day or latest)
        seen += todays
        known = bisect_right(notes, latest, key=lambda note: note.day or date.min)
        if len(seen) + known >= size * _GROWTH:
            grouper.matcher, size = Matcher(seen, notes[:known]), len(seen) + known
        for episode in todays:
            grouper.place(episode, settled.get(episode.reviewed or ""))
    return list(grouper.groups)


class _Grouper:
    def __init__(self) -> None:
        self.matcher = Matcher((), ())
        self.groups: dict[Group, None] = {}
        self._index: Index[Group] = Index()
        self._patterns: Index[Group] = Index()

    def place(self, episode: Episode, settled: Group | None) -> None:
        vector = self.matcher.vector(episode)
        found = settled or self._nearest(episode, vector)
        if not episode.reviewed and any(_is_copy(episode, one) for one in (*found.witnesses(), *found.copies[-2:])):
            found.copies.append(episode)
            return
        was_pattern = bool(found.fresh) and found.spans_days
        found.add(episode, vector)
        self.groups[found] = None
        if found.spans_days and not was_pattern and not settled:
            found = self._known_pattern(found)
        self._index.add(found, vector)
        if found.spans_days:
            self._patterns.add(found, vector if was_pattern else unit(found.total))

    def _nearest(self, episode: Episode, vector: Vector) -> Group:
        """A new group if none is near enough. It takes more to start a pattern than to add to one."""
        near = {
            other: cosine(vector, other.total) / len(other.members)
            for other in (*self._patterns.near(vector, 2), *self._index.near(vector, _NEAREST))
            if other in self.groups
        }
        for other in sorted(near, key=lambda other: -near[other] * (weights.KNOWN if other.spans_days else 1)):
            least, enough = _thresholds(episode, other)
            if near[other] >= least and self._agreement(episode, other, near[other]) >= enough:
                if episode.day != other.members[0].day:
                    other.closeness = max(other.closeness, near[other])
                return other
        return Group()

    def _known_pattern(self, new: Group) -> Group:
        """One problem can be told from several sides. What was no pattern yet can still join one without loss."""
        if new.reviewed or any(member.marks.queues for member in new.members):
            return new
        vector, enough = unit(new.total), weights.SAME_PATTERN[1]
        for other in self._patterns.near(vector, _NEAREST):
            close = cosine(vector, unit(other.total))
            # Where only one of them names a kind of fault, shared words may be no more than a shared setting.
            own, known = _faults(new), _faults(other)
            least = weights.SAME_PATTERN[0] if own & known or not (own or known) else weights.SAME_WITHOUT_FAULT
            if close >= least and any(self._agreement(member, other, close) >= enough for member in new.witnesses()):
                for member in new.members:
                    other.add(member, self.matcher.vector(member))
                del self.groups[new]
                return other
        return new

    def _agreement(self, episode: Episode, other: Group, close: float) -> float:
        """A group of three or more needs two witnesses, so that one stray member draws in no others."""
        is_firm = episode.is_firm or ("repair" in episode.signs and other.spans_days)
        agreed = sorted(
            self.matcher.agreement(episode, member, close) + weights.NOT_FIRM * (2 - is_firm - member.is_firm)
            for member in other.witnesses()
        )
        return agreed[-1 if len(agreed) < 3 else -2]


def _thresholds(episode: Episode, other: Group) -> tuple[float, float]:
    if other.spans_days:
        return weights.JOINS
    if episode.day and episode.day == other.members[0].day:
        return weights.SAME_DAY
    return weights.JOINS if "again" in episode.signs else weights.STARTS


def _faults(found: Group) -> set[str]:
    return {term for member in found.witnesses() for term in member.diagnosis if term.startswith(FAULT)}


def _is_copy(episode: Episode, earlier: Episode) -> bool:
    """Carried forward with a word or two changed: most of its pairs of terms stood in the earlier one."""
    if "again" in episode.signs - earlier.signs or not episode.wordings or not earlier.wordings:
        return False
    new, old = (" ".join(one.wordings).split() for one in (episode, earlier))
    return containment(set(map(" ".join, pairwise(new))), set(map(" ".join, pairwise(old)))) >= weights.COPY


def _echoes(episode: Episode, last: Episode) -> bool:
    """A summary of earlier notes, one repair running into the next day, or its write-up."""
    if "retold" in episode.signs or ("repair" in episode.signs and not episode.is_firm):
        return True
    if not episode.day or not last.day or "again" in episode.signs or episode.agent != last.agent:
        return False
    gap = abs((episode.day - last.day).days)
    if "repair" in episode.signs and "fix" not in last.signs and gap <= _WEEK:
        return True
    if gap == 1 and {"trouble", "fix"} <= last.signs and "trouble" in episode.signs and "failure" not in episode.signs:
        return True
    news = (term for term, weight in episode.weights.items() if weight > weights.SYMPTOM and term not in last.weights)
    if "ongoing" in episode.signs and not any(news):
        return True
    return gap <= _NEXT_DAYS and bool(episode.signs & {"continued", "logged"})
