"""What has been written down to last: observations, rules and skills, ready to be compared with episodes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry
from recallboard.model.memory import Memory, Skill
from recallboard.model.vocabulary import CURATED, Kind, Layer, Role
from recallboard.patterns import cues
from recallboard.patterns.likeness import Index, Rarity, dot
from recallboard.patterns.passages import Passage, describe, describe_entry, is_quotable
from recallboard.patterns.wording import Weights

Stage = Literal["observation", "rule", "skill"]

_MARKER = re.compile(r"recallboard:promoted v1 ([\w-]+)")
_SHORT_SKILL = 1200
_ON_TOPIC = 0.2
_BURIED = 0.8
"""A passage in a body counts for less than the description, by which an agent chooses the skill."""


@dataclass(frozen=True, slots=True, eq=False)
class Kept(Passage):
    """Its `day` is when it was written. Its cues say if it is `curated`, or a `directive` in the instructions."""

    stage: Stage
    agents: tuple[str, ...]
    entry: str | None
    """None for a skill."""
    promoted: frozenset[str] = frozenset()
    """The ids in its `recallboard:promoted` markers."""

    @property
    def is_rule(self) -> bool:
        return self.stage == "rule" and "lesson" in self.cues


Match = tuple[float, Kept]
"""With the cosine to what was looked up."""


class Library:
    """Everything kept. A skill is found by its name and description; only then is its body read."""

    def __init__(self, memory: Memory, rarity: Rarity) -> None:
        self.rarity = rarity
        self._memory = memory
        self.entries = [kept for document in memory.documents for kept in _entries_of(document)]
        documents = ((skill, memory.by_path.get(skill.path)) for skill in memory.skills)
        self.skills = {skill.path: _skill(skill, found) for skill, found in documents if found and not found.withheld}
        self._directions: dict[Kept, Weights] = {}
        self._entry_index, self._skill_index = self._indexed(self.entries), self._indexed(self.skills.values())
        self._bodies: dict[str, Index[Kept]] = {}

    def entries_near(self, direction: Weights, most: int = 3) -> list[Match]:
        return self._near(self._entry_index, direction, most)

    def skills_near(self, direction: Weights) -> list[Match]:
        """Skills as wholes, and the passages on trouble in their bodies."""
        found = self._near(self._skill_index, direction, 3)
        for path in [skill.path for close, skill in found if close >= _ON_TOPIC]:
            if path not in self._bodies:
                self._bodies[path] = self._indexed(_parts_of(self._memory.by_path[path]))
            found += [(close * _BURIED, part) for close, part in self._near(self._bodies[path], direction, 1)]
        return sorted(found, key=lambda match: -match[0])

    def _indexed(self, everything: Iterable[Kept]) -> Index[Kept]:
        index: Index[Kept] = Index()
        for kept in everything:
            self._directions[kept] = self.rarity.direction(kept)
            index.add(kept, self._directions[kept])
        return index

    def _near(self, index: Index[Kept], direction: Weights, most: int) -> list[Match]:
        found = [(dot(direction, self._directions[kept]), kept) for kept in index.near(direction, most)]
        return sorted(found, key=lambda match: -match[0])


@per_object
def _entries_of(document: Document) -> tuple[Kept, ...]:
    """Every entry of a curated file, and the rules that stand in the agent's instructions and topic files."""
    if document.layer in (Layer.DAILY, Layer.STATE, Layer.SKILLS) or document.role in (Role.ARCHIVE, Role.DREAMING):
        return ()
    markers = list(_markers(document))
    return tuple(
        _entry(entry, document, markers)
        for entry in document.entries
        if is_quotable(entry) and not document.withheld and entry.assessment.kind is not Kind.TASK
        if document.layer in CURATED or entry.assessment.kind is Kind.LESSON or _is_instruction(entry, document)
    )


def _is_instruction(entry: Entry, document: Document) -> bool:
    return document.layer is Layer.IDENTITY and entry.assessment.is_rule


def _entry(entry: Entry, document: Document, markers: list[tuple[int, str]]) -> Kept:
    first, last = min(entry.start, entry.section[0]), max(entry.end, entry.section[1])
    promoted = frozenset(name for line, name in markers if first <= line <= last)
    setting = {
        "lesson": bool(promoted) or entry.assessment.is_rule,
        "curated": document.layer in CURATED,
        "directive": _is_instruction(entry, document),
    }
    meaning = describe_entry(entry, frozenset(filter(setting.get, setting)), "".join(entry.headings[-1:]))
    stage: Stage = "observation" if document.layer is Layer.OBSERVATIONS else "rule"
    day = entry.written.day if entry.written else None
    return Kept(entry.path, entry.start, entry.end, day, *meaning, stage, document.agents, entry.id, promoted)


def _skill(skill: Skill, document: Document) -> Kept:
    body = "\n".join(document.lines[document.body_start - 1 :]) if len(document.text) < _SHORT_SKILL else ""
    text = f"{skill.name}. {skill.description[:_SHORT_SKILL]}\n{body}".lower()
    found = cues.cues_in(text) | ({"lesson"} if cues.has("advice", text) else set())
    promoted = frozenset(name for _, name in _markers(document))
    place = (skill.path, 1, len(document.text.rstrip().split("\n")), _created(document))
    return Kept(*place, *describe([(text, 1.0)], found), "skill", skill.agents, None, promoted)


@per_object
def _parts_of(document: Document) -> tuple[Kept, ...]:
    if len(document.text) < _SHORT_SKILL:
        return ()
    created = _created(document)
    troubled = (e for e in document.entries if is_quotable(e) and "trouble" in cues.cues_in(e.text[:2000].lower()))
    return tuple(
        Kept(e.path, e.start, e.end, created, *describe_entry(e), "skill", document.agents, None) for e in troubled
    )


def _markers(document: Document) -> Iterator[tuple[int, str]]:
    return ((line, found[1]) for line, _, text in document.comments if (found := _MARKER.search(text)))


def _created(document: Document) -> date | None:
    """The earliest day on which a skill is known to have existed."""
    metadata = document.front_matter.get("metadata")
    try:
        return date.fromisoformat(str(metadata["created"] if isinstance(metadata, dict) else ""))
    except (KeyError, ValueError):
        days = [change.day for change in document.changes if not change.deleted]
        return min([*days, *([document.updated.day] if document.updated else [])], default=None)
