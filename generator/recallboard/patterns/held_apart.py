"""Lessons that several people or agents each hold in their own memory. They need no date."""

from collections.abc import Collection, Iterator

from recallboard.model.memory import Memory
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import Layer
from recallboard.patterns import weights
from recallboard.patterns.episodes import Episode
from recallboard.patterns.grouping import Group
from recallboard.patterns.kept import Kept, Library
from recallboard.patterns.matching import Index
from recallboard.patterns.patterns import Pattern, pattern_of
from recallboard.text.similarity import cosine

_NEAREST = 4


def held_apart(memory: Memory, library: Library, traced: Collection[Kept]) -> Iterator[Pattern]:
    """What is `traced` to a dated pattern is in the queue already."""
    if len(memory.agents) < 2:
        return
    matcher, (least, enough) = library.matcher, weights.HELD_APART
    index: Index[Episode] = Index()
    groups: dict[Episode, Group] = {}
    for kept in sorted((one for one in library.entries if _is_own_lesson(one, memory)), key=_oldest_first):
        if kept in traced:
            continue
        lesson, vector = _episode(kept), matcher.vector(kept)
        found = Group()
        for other in index.near(vector, _NEAREST):
            close = cosine(vector, matcher.vector(other))
            is_new_holder = all(member.agent != lesson.agent for member in groups[other].members)
            if is_new_holder and close >= least and matcher.agreement(lesson, other, close) >= enough:
                found = groups[other]
                break
        found.add(lesson, vector)
        groups[lesson] = found
        index.add(lesson, vector)
    for found in dict.fromkeys(groups.values()):
        # Where one's words all stand in the others, they were copied, as from a template, and not learned.
        worded = [{term for entry in one.entries(memory) for term in entry.term_text.split()} for one in found.members]
        if set.intersection(*worded) not in worded:
            yield pattern_of(found, matcher, is_held_apart=True)


def _is_own_lesson(kept: Kept, memory: Memory) -> bool:
    is_shared = len(kept.agents) > 1 or memory.by_path[kept.path].layer is Layer.IDENTITY
    return kept.rule is not None and not is_shared and not kept.promoted


def _oldest_first(kept: Kept) -> tuple[bool, str, str, int]:
    return kept.day is None, str(kept.day), kept.path, kept.start


def _episode(kept: Kept) -> Episode:
    place = kept.path, kept.start, kept.end, kept.day
    signs = kept.signs - {"failure", "again", "cause"}
    return Episode(*place, kept.weights, signs, kept.diagnosis, (short_hash("held", kept.entry or ""),), kept.agents[0])
