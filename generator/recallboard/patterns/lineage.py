"""Traces notes to observations, rules and skills: by their links, by a review, or else by what they say."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from recallboard.model.memory import Memory, ResolvedLink
from recallboard.model.promotion import Basis
from recallboard.patterns import weights
from recallboard.patterns.kept import Kept, Library, Match
from recallboard.patterns.patterns import Pattern
from recallboard.patterns.statements import Statement

_STAGES = ("observation", "rule", "skill")
_LINES = re.compile(r"L(\d{1,9})(?:-L?(\d{1,9}))?")
_MOST_PER_STAGE, _SAMPLE = 3, 8
_NO_SHARED_FAULT = 0.5
"""How much more agreement an entry needs that names neither the fault nor its cause."""


@dataclass(frozen=True, slots=True)
class Trace:
    kept: Kept
    basis: Basis


class Lineage:
    def __init__(self, memory: Memory, library: Library, patterns: Iterable[Pattern]) -> None:
        self._memory, self._library = memory, library
        self._candidates = {name for pattern in patterns for name in pattern.ids}
        self._by_marker: dict[str, list[Kept]] = {}
        self._citing: dict[str, list[tuple[Kept, ResolvedLink]]] = {}
        self._by_entry: dict[str, Kept] = {}
        by_line = {path: _links_by_line(memory, path) for path in {kept.path for kept in library.entries}}
        for kept in library.entries:
            lines = by_line[kept.path]
            self._add(kept, (link for line in range(kept.start, kept.end + 1) for link in lines.get(line, ())))
            self._by_entry.update((entry.id, kept) for entry in kept.entries(memory))
        for path, kept in library.skills.items():
            self._add(kept, memory.links.get(path, ()))
            self._by_entry.update((entry.id, kept) for entry in memory.by_path[path].entries[:1])

    def _add(self, kept: Kept, links: Iterable[ResolvedLink]) -> None:
        for name in sorted(kept.promoted):
            self._by_marker.setdefault(name, []).append(kept)
        for link in links:
            if link.document and link.document != kept.path:
                self._citing.setdefault(link.document, []).append((kept, link))

    def kept_as(self, entry: str) -> Kept | None:
        """A skill goes by the id of its first entry."""
        return self._by_entry.get(entry)

    def of_pattern(self, pattern: Pattern) -> list[Trace]:
        """In the order of the ladder; at each stage, what is linked comes first."""
        entries = (entry.id for episode in pattern.occurrences for entry in episode.entries(self._memory))
        linked = self._linked(pattern.occurrences, [*pattern.ids, *entries])
        named = self._named_by_reviewer(pattern)
        similar = self._answering(pattern)
        linked += self._linked([kept for kept in (*linked, *named, *similar) if kept.entry], ())
        # What was promoted from another reviewed pattern may cite the same note, and still be about something else.
        if pattern.reviewed:
            linked, similar = (
                [one for one in found if not self._is_anothers(one, pattern)] for found in (linked, similar)
            )
        linked, similar = ([one for one in found if _is_other(one, pattern)] for found in (linked, similar))
        return _traces(linked, named, similar)

    def of_lesson(self, lesson: Statement, entry: str) -> list[Trace]:
        """What one lesson in a note has led to."""
        vector = self._library.matcher.vector(lesson)
        near = [*self._library.entries_near(vector), *self._library.skills_near(vector)]
        return _traces(self._linked([lesson], [entry]), (), self._repeating(lesson, near))

    def skills_from(self, source: Statement, ids: Iterable[str]) -> list[Trace]:
        """The skills that a lesson or a curated entry has led to."""
        linked = [kept for kept in self._linked([source], ids) if kept.stage == "skill"]
        tells = source.signs & {"lesson", "trouble"}
        near = self._library.skills_near(self._library.matcher.vector(source)) if tells else []
        return _traces(linked, (), self._repeating(source, near))

    def _is_anothers(self, kept: Kept, pattern: Pattern) -> bool:
        promoted = (self._library.skills[kept.path] if kept.stage == "skill" else kept).promoted
        return not promoted.isdisjoint(self._candidates) and promoted.isdisjoint(pattern.ids)

    def _named_by_reviewer(self, pattern: Pattern) -> list[Kept]:
        if not pattern.reviewed:
            return []
        rules, skills = (
            map(self.kept_as, pattern.reviewed.rules),
            map(self._library.skills.get, pattern.reviewed.skills),
        )
        return [kept for kept in (*rules, *skills) if kept and kept.agents]

    def _answering(self, pattern: Pattern) -> list[Kept]:
        sample = pattern.occurrences[:: -(-len(pattern.occurrences) // _SAMPLE)]
        agents = {agent for episode in pattern.occurrences for agent in self._memory.by_path[episode.path].agents}
        near = [kept for close, kept in self._library.entries_near(pattern.vector, 5) if close >= weights.ANSWERS[0]]
        near += [kept for close, kept in self._library.skills_near(pattern.vector) if close >= weights.COVERS[0]]
        return [
            kept
            for kept in near
            if kept.rule or kept.stage != "rule"
            if (pattern.is_held_apart and kept.agents) or not agents.isdisjoint(kept.agents)
            if 2 * sum(self._answers(kept, episode) for episode in sample) >= len(sample)
        ]

    def _answers(self, kept: Kept, episode: Statement) -> bool:
        """It must speak to the trouble, and not just to the tool that had it."""
        enough = (weights.COVERS if kept.stage == "skill" else weights.ANSWERS)[1]
        if "trouble" not in episode.signs or not episode.diagnosis.isdisjoint(kept.weights):
            return self._agrees(kept, episode, enough)
        return bool(kept.signs & {"trouble", "lesson"}) and self._agrees(kept, episode, enough + _NO_SHARED_FAULT)

    def _repeating(self, source: Statement, near: Iterable[Match]) -> list[Kept]:
        agents, (least, enough) = set(self._memory.by_path[source.path].agents), weights.REPEATS
        own = (kept for close, kept in near if close >= least and not agents.isdisjoint(kept.agents))
        return [kept for kept in own if self._agrees(kept, source, enough)]

    def _agrees(self, kept: Kept, other: Statement, enough: float) -> bool:
        return self._library.matcher.agreement(kept, other) >= enough

    def _linked(self, sources: Sequence[Statement], ids: Iterable[str]) -> list[Kept]:
        found = [kept for name in ids for kept in self._by_marker.get(name, ())]
        for source in sources:
            for kept, link in self._citing.get(source.path, ()):
                # Lines move, and one note holds many things: a link needs the right lines or the right words.
                enough = weights.ANSWERS[1] if link.fragment else weights.CITES
                if _points_at(link, source) or self._agrees(kept, source, enough):
                    found.append(kept)
        return [kept for kept in found if kept.agents]


def _is_other(kept: Kept, pattern: Pattern) -> bool:
    """An entry that is itself evidence is not what the pattern led to, unless a reviewer read it as a dated rule."""
    return not any(kept.overlaps(member) and not (member.reviewed and kept.rule) for member in pattern.members)


def _links_by_line(memory: Memory, path: str) -> dict[int, list[ResolvedLink]]:
    found: dict[int, list[ResolvedLink]] = {}
    for link in memory.links.get(path, ()):
        found.setdefault(link.link.line, []).append(link)
    return found


def _points_at(link: ResolvedLink, source: Statement) -> bool:
    lines = _LINES.fullmatch(link.fragment)
    return lines is not None and int(lines[1]) <= source.end and source.start <= int(lines[2] or lines[1])


def _traces(linked: Sequence[Kept], named: Sequence[Kept], similar: Sequence[Kept]) -> list[Trace]:
    found: dict[str, Trace] = {}
    bases: dict[Basis, Sequence[Kept]] = {"link": linked, "review": named, "content": similar}
    for basis, everything in bases.items():
        for kept in everything:
            found.setdefault(kept.entry or kept.path, Trace(kept, basis))
    by_stage = ([trace for trace in found.values() if trace.kept.stage == stage] for stage in _STAGES)
    return [trace for traces in by_stage for trace in traces[:_MOST_PER_STAGE]]
