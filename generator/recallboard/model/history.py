"""Memory as it stood on earlier Sundays, and what commits took out of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from recallboard import cache
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.metrics import DeletedSkill
from recallboard.model.vocabulary import CURATED, Layer

FOLLOWED = CURATED | {Layer.IDENTITY}
"""The layers whose changes a digest tells."""


@dataclass(frozen=True, slots=True)
class LinesRemoved:
    """By one commit, from one file."""

    day: date
    commit: str
    lines: frozenset[str]
    """Unmasked, so they are only ever compared."""


@dataclass(frozen=True)
class History:
    memories: Sequence[tuple[date, Memory | None]] = ()
    """For the trend, oldest first. None stands where git cannot tell."""
    kept: Mapping[date, Sequence[Document]] = field(default_factory=dict)
    """The files of the followed layers."""
    removals: Mapping[str, Sequence[LinesRemoved]] = field(default_factory=dict)
    """By path."""
    deleted_skills: Sequence[DeletedSkill] = ()

    @property
    def digest(self) -> bytes:
        return cache.digest(
            [(day, memory and memory.digest) for day, memory in self.memories],
            [(day, [cache.digest_of(document) for document in documents]) for day, documents in self.kept.items()],
            {path: [one.commit for one in removals] for path, removals in self.removals.items()},
            self.deleted_skills,
        )
