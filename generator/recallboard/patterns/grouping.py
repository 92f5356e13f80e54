"""Groups episodes into patterns, oldest first, so that new notes join a pattern and leave its start alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from recallboard.patterns.episodes import Episode
from recallboard.patterns.likeness import Index, Rarity, dot
from recallboard.patterns.wording import Weights

CLOSE = 0.08
"""The least mean cosine between an episode and the group that it joins."""
AGREED, FOCUS = 2.8, 3.0
"""The agreement that it needs with one member. Between short passages, a high cosine makes up for few words."""
DOUBTFUL = 0.7
"""How much more it needs for each of the two that only hints at trouble."""
MAXIM_RARITY = 0.3
"""How far rarity counts between two bare lessons, whose subject is the agent's everyday work."""
SAME = 0.25
"""The cosine between two groups that tell of one problem."""
COPY = 0.75
"""The share of an episode's letters that, found in an earlier one, makes it a copy."""
_NEAREST, _WITNESSES = 4, 6


@dataclass(eq=False)
class Group:
    members: list[Episode] = field(default_factory=list)
    copies: list[Episode] = field(default_factory=list)
    """They count for nothing, but a copy of a copy is known by them."""
    total: Weights = field(default_factory=dict)
    """The sum of its members' directions."""

    def add(self, members: Sequence[Episode], total: Weights) -> None:
        self.members += members
        for term, weight in total.items():
            self.total[term] = self.total.get(term, 0) + weight

    def closeness(self, direction: Weights) -> float:
        return dot(direction, self.total) / len(self.members)

    def direction(self) -> Weights:
        length = math.hypot(*self.total.values())
        return {term: weight / length for term, weight in self.total.items()}

    def witnesses(self) -> list[Episode]:
        """Its first and latest members, which stand for the rest."""
        return self.members[:2] + self.members[2:][2 - _WITNESSES :]


def group(episodes: Sequence[Episode], rarity: Rarity) -> list[Group]:
    groups: list[Group] = []
    index: Index[Group] = Index()
    for episode in episodes:
        direction = rarity.direction(episode)
        near = [(other.closeness(direction), other) for other in index.near(direction, _NEAREST)]
        near.sort(key=lambda pair: -pair[0])
        home = next((g for close, g in near if close >= CLOSE and _belongs(episode, g, close, rarity)), None)
        if home is None:
            groups.append(home := Group())
        elif any(_is_copy(episode, earlier) for earlier in (*home.witnesses(), *home.copies[-2:])):
            home.copies.append(episode)
            continue
        home.add([episode], direction)
        index.add(home, direction)
    groups = _merged(groups, rarity)
    order = {episode: place for place, episode in enumerate(episodes)}
    for found in groups:
        found.members.sort(key=order.__getitem__)
    return groups


def _belongs(episode: Episode, group: Group, close: float, rarity: Rarity) -> bool:
    return any(_agreement(episode, member, rarity) + FOCUS * close >= AGREED for member in group.witnesses())


def _agreement(one: Episode, other: Episode, rarity: Rarity) -> float:
    maxims = all("lesson" in episode.cues and "failure" not in episode.cues for episode in (one, other))
    return rarity.agreement(one, other, MAXIM_RARITY if maxims else 1) - DOUBTFUL * (one.doubtful + other.doubtful)


def _merged(groups: list[Group], rarity: Rarity) -> list[Group]:
    """One problem can start several groups, from different sides. Each joins a larger one that it has grown like."""
    index: Index[Group] = Index()
    directions: dict[Group, Weights] = {}
    absorbed = set()
    for found in sorted((g for g in groups if len(g.members) > 1), key=lambda g: -len(g.members)):
        direction = found.direction()
        for other in index.near(direction, _NEAREST):
            close = dot(direction, directions[other])
            if close >= SAME and any(_belongs(member, other, close, rarity) for member in found.witnesses()):
                other.add(found.members, found.total)
                absorbed.add(found)
                break
        else:
            directions[found] = direction
            index.add(found, direction)
    return [found for found in groups if found not in absorbed]


def _is_copy(episode: Episode, earlier: Episode) -> bool:
    """Carried forward with a word or two changed."""
    if "again" in episode.cues - earlier.cues or not episode.wordings or not earlier.wordings:
        return False
    if 2 * len(episode.weights.keys() & earlier.weights.keys()) < min(len(episode.weights), len(earlier.weights)):
        return False
    new, old = "".join(episode.wordings), "".join(earlier.wordings)
    size = 7 if new.isascii() else 3
    pieces = [new[start : start + size] for start in range(0, min(len(new) - size + 1, 600), 2)]
    return sum(piece in old for piece in pieces) >= COPY * max(len(pieces), 1)
