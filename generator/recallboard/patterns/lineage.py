"""Traces notes to observations, rules and skills: by the links that they carry, or else by what they say."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from recallboard.model.memory import Memory, ResolvedLink
from recallboard.model.promotion import Basis, Step
from recallboard.patterns.kept import Kept, Library, Match
from recallboard.patterns.passages import Passage
from recallboard.patterns.patterns import Pattern

CLOSE, COVERS, CLOSE_TO_ONE = 0.22, 0.28, 0.33
"""The least cosine from a pattern to an entry, from a pattern to a skill, and from a single lesson to either."""
AGREED = 2.8
CITED = 2.0
"""Enough agreement where it also links to the note."""
_STAGES = ("observation", "rule", "skill")
_LINES = re.compile(r"L(\d{1,9})(?:-L?(\d{1,9}))?")
_MOST_PER_STAGE, _SAMPLE = 3, 8


@dataclass(frozen=True, slots=True)
class Trace:
    kept: Kept
    basis: Basis

    def step(self) -> Step:
        kept = self.kept
        return Step(kept.stage, kept.path, kept.start, kept.end, kept.day, self.basis, kept.entry)


class Lineage:
    def __init__(self, memory: Memory, library: Library) -> None:
        self._memory, self._library = memory, library
        self._by_marker: dict[str, list[Kept]] = {}
        self._citing: dict[str, list[tuple[Kept, ResolvedLink]]] = {}
        by_line = {path: _links_by_line(memory, path) for path in {kept.path for kept in library.entries}}
        for kept in library.entries:
            lines = by_line[kept.path]
            self._add(kept, (link for line in range(kept.start, kept.end + 1) for link in lines.get(line, ())))
        for path, kept in library.skills.items():
            self._add(kept, memory.links.get(path, ()))

    def _add(self, kept: Kept, links: Iterable[ResolvedLink]) -> None:
        for name in sorted(kept.promoted):
            self._by_marker.setdefault(name, []).append(kept)
        for link in links:
            if link.document and link.document != kept.path:
                self._citing.setdefault(link.document, []).append((kept, link))

    def of_pattern(self, pattern: Pattern) -> list[Trace]:
        """In the order of the ladder; at each stage, what is linked comes first."""
        own = {(episode.path, episode.start) for episode in pattern.members}
        entries = (entry.id for episode in pattern.occurrences for entry in episode.entries(self._memory))
        linked = self._linked(pattern.occurrences, [*(member.id for member in pattern.members), *entries])
        sample = pattern.occurrences[:: -(-len(pattern.occurrences) // _SAMPLE)]
        agents = {agent for episode in pattern.occurrences for agent in self._memory.by_path[episode.path].agents}
        near = [kept for close, kept in self._library.entries_near(pattern.direction, 5) if close >= CLOSE]
        near += [kept for close, kept in self._library.skills_near(pattern.direction) if close >= COVERS]
        alike = [
            kept
            for kept in near
            if (kept.path, kept.start) not in own and not agents.isdisjoint(kept.agents)
            if 2 * sum(self._answers(kept, episode) for episode in sample) >= len(sample)
        ]
        linked += self._linked([kept for kept in (*linked, *alike) if kept.entry], ())
        return _traces([kept for kept in linked if (kept.path, kept.start) not in own], alike)

    def of_lesson(self, lesson: Passage, entry: str) -> list[Trace]:
        """What one lesson in a note has led to."""
        direction = self._library.rarity.direction(lesson)
        near = [*self._library.entries_near(direction), *self._library.skills_near(direction)]
        return _traces(self._linked([lesson], [entry]), self._repeating(lesson, near))

    def skills_from(self, kept: Kept) -> list[Trace]:
        """The skills that a curated entry has led to."""
        linked = [
            other for other in self._linked([kept], [kept.entry or "", *sorted(kept.promoted)]) if not other.entry
        ]
        telling = kept.cues & {"lesson", "trouble"}
        near = self._library.skills_near(self._library.rarity.direction(kept)) if telling else []
        return _traces(linked, self._repeating(kept, near))

    def _repeating(self, passage: Passage, near: Iterable[Match]) -> list[Kept]:
        agents = set(self._memory.by_path[passage.path].agents)
        own = (kept for close, kept in near if close >= CLOSE_TO_ONE and not agents.isdisjoint(kept.agents))
        return [kept for kept in own if self._agrees(kept, passage, AGREED)]

    def _answers(self, kept: Kept, episode: Passage) -> bool:
        """It must speak to the trouble, and not just to the tool that had it."""
        if "trouble" not in episode.cues or not episode.diagnosis.isdisjoint(kept.weights):
            return self._agrees(kept, episode, AGREED)
        return bool(kept.cues & {"trouble", "lesson"}) and self._agrees(kept, episode, AGREED + 0.5)

    def _agrees(self, kept: Kept, passage: Passage, enough: float) -> bool:
        return self._library.rarity.agreement(kept, passage) >= enough

    def _linked(self, passages: Sequence[Passage], ids: Iterable[str]) -> list[Kept]:
        found = [kept for name in ids for kept in self._by_marker.get(name, ())]
        for passage in passages:
            for kept, link in self._citing.get(passage.path, ()):
                # Lines move, and one note holds many things: a link needs the right lines or the right words.
                if _points_at(link, passage) or self._agrees(kept, passage, AGREED if link.fragment else CITED):
                    found.append(kept)
        return found


def _links_by_line(memory: Memory, path: str) -> dict[int, list[ResolvedLink]]:
    found: dict[int, list[ResolvedLink]] = {}
    for link in memory.links.get(path, ()):
        found.setdefault(link.link.line, []).append(link)
    return found


def _points_at(link: ResolvedLink, passage: Passage) -> bool:
    lines = _LINES.fullmatch(link.fragment)
    return lines is not None and int(lines[1]) <= passage.end and passage.start <= int(lines[2] or lines[1])


def _traces(linked: Sequence[Kept], alike: Sequence[Kept]) -> list[Trace]:
    found: dict[str, Trace] = {}
    for trace in (*(Trace(kept, "link") for kept in linked), *(Trace(kept, "content") for kept in alike)):
        found.setdefault(trace.kept.entry or trace.kept.path, trace)
    by_stage = ([trace for trace in found.values() if trace.kept.stage == stage] for stage in _STAGES)
    return [trace for traces in by_stage for trace in traces[:_MOST_PER_STAGE]]


def first_kept(traces: Iterable[Trace]) -> date | None:
    return min((trace.kept.day for trace in traces if trace.kept.day), default=None)
