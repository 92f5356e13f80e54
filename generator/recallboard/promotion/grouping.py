"""Groups episodes into patterns, oldest first, so that new notes join a pattern and leave its start alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from recallboard.promotion.episodes import Episode
from recallboard.promotion.likeness import Index, Rarity, dot
from recallboard.promotion.wording import Weights

CLOSE = 0.08
AGREED = 2.4
COPY = 0.8
_NEAREST, _WITNESSES = 5, 6


@dataclass(eq=False)
class Group:
    members: list[Episode] = field(default_factory=list)
    total: Weights = field(default_factory=dict)
    """The sum of its members' directions."""

    def add(self, episode: Episode, direction: Weights) -> None:
        self.members.append(episode)
        for term, weight in direction.items():
            self.total[term] = self.total.get(term, 0) + weight

    def closeness(self, direction: Weights) -> float:
        """The mean cosine to its members."""
        return dot(direction, self.total) / len(self.members)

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
        home = next((g for close, g in near if close >= CLOSE and _belongs(episode, g, rarity)), None)
        if home is None:
            groups.append(home := Group())
        elif any(_is_copy(episode, member) for member in home.witnesses()):
            continue
        home.add(episode, direction)
        index.add(home, direction)
    return groups


def _belongs(episode: Episode, group: Group, rarity: Rarity) -> bool:
    return any(rarity.agreement(episode, member) >= AGREED for member in group.witnesses())


def _is_copy(episode: Episode, earlier: Episode) -> bool:
    if "again" in episode.cues - earlier.cues:
        return False
    shared = len(episode.weights.keys() & earlier.weights.keys())
    return shared >= COPY * max(len(episode.weights), len(earlier.weights))
