"""The notes and curated entries that each skill came from, and the entries that it makes redundant."""

from collections.abc import Mapping, Sequence

from recallboard.model.memory import Memory
from recallboard.model.promotion import SkillSource
from recallboard.patterns import weights
from recallboard.patterns.kept import Kept, Library
from recallboard.patterns.lineage import Lineage, Trace
from recallboard.patterns.patterns import Pattern
from recallboard.patterns.statements import Statement, weigh
from recallboard.text.similarity import containment


def skill_sources(
    memory: Memory,
    library: Library,
    lineage: Lineage,
    patterns: Mapping[Pattern, Sequence[Trace]],
    lessons: Mapping[str, Statement],
) -> tuple[SkillSource, ...]:
    if not library.skills:
        return ()
    traced: list[tuple[Statement, str | None, Sequence[Trace]]] = [
        (episode, next((entry.id for entry in episode.entries(memory)), None), skills)
        for pattern, traces in patterns.items()
        if (skills := [trace for trace in traces if trace.kept.stage == "skill"])
        for episode in pattern.occurrences
    ]
    traced += [(lesson, entry, lineage.skills_from(lesson, [entry])) for entry, lesson in lessons.items()]
    for kept in (kept for kept in library.entries if "curated" in kept.signs):
        traced.append((kept, kept.entry, lineage.skills_from(kept, [kept.entry or "", *sorted(kept.promoted)])))
    found: dict[tuple[str, str, str | int], SkillSource] = {}
    for origin, entry, traces in reversed(traced):
        for trace in traces:
            archivable = isinstance(origin, Kept) and _is_redundant(origin, trace.kept, memory)
            source = SkillSource(trace.kept.path, origin.quote(memory), trace.basis, entry, archivable)
            found.setdefault((source.skill, origin.path, entry or origin.start), source)
    return tuple(sorted(found.values(), key=lambda source: (source.skill, source.quote.path, source.quote.start)))


def _is_redundant(entry: Kept, skill: Kept, memory: Memory) -> bool:
    """Its agents all have the skill, and one passage of the skill says nearly all that the entry says."""
    entries = entry.entries(memory)
    if not set(entry.agents) <= set(skill.agents) or not entry.signs & {"lesson", "trouble"} or len(entries) > 1:
        return False
    if entry.promoted & skill.promoted:
        return True
    said = {term for term, weight in weigh(entries[0].plain).items() if weight > weights.EVERYDAY}
    return containment(said, skill.weights.keys()) >= weights.REDUNDANT
