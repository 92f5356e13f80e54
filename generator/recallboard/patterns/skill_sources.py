"""The notes and curated entries that each skill came from, and the entries that it makes redundant."""

from collections.abc import Mapping, Sequence

from recallboard.model.memory import Memory
from recallboard.model.promotion import SkillSource
from recallboard.patterns.kept import Kept, Library
from recallboard.patterns.lineage import Lineage, Trace
from recallboard.patterns.passages import Passage
from recallboard.patterns.patterns import Pattern
from recallboard.patterns.wording import EVERYDAY, weigh

_CONTAINED = 0.8
"""How much of an entry a skill must repeat before the entry can go."""


def skill_sources(
    memory: Memory,
    library: Library,
    lineage: Lineage,
    patterns: Mapping[Pattern, Sequence[Trace]],
    lessons: Mapping[str, tuple[Passage, Sequence[Trace]]],
) -> tuple[SkillSource, ...]:
    pairs: list[tuple[Passage, str | None, Sequence[Trace]]] = []
    for pattern, traces in patterns.items():
        if _skills(traces):
            for episode in pattern.occurrences:
                pairs.append((episode, next((entry.id for entry in episode.entries(memory)), None), traces))
    pairs += [(passage, entry, traces) for entry, (passage, traces) in lessons.items()]
    if library.skills:
        curated = (kept for kept in library.entries if "curated" in kept.cues)
        pairs += [(kept, kept.entry, lineage.skills_from(kept)) for kept in curated]
    found: dict[tuple[str, str, str | int], SkillSource] = {}
    for passage, entry, traces in reversed(pairs):
        for trace in _skills(traces):
            archivable = isinstance(passage, Kept) and _is_redundant(passage, trace.kept, memory)
            source = SkillSource(trace.kept.path, passage.quote(memory), trace.basis, entry, archivable)
            found.setdefault((source.skill, passage.path, entry or passage.start), source)
    return tuple(sorted(found.values(), key=lambda source: (source.skill, source.quote.path, source.quote.start)))


def _skills(traces: Sequence[Trace]) -> list[Trace]:
    return [trace for trace in traces if trace.kept.stage == "skill"]


def _is_redundant(entry: Kept, skill: Kept, memory: Memory) -> bool:
    """Its agents all have the skill, and one passage of the skill says nearly all that the entry says."""
    if not set(entry.agents) <= set(skill.agents) or not entry.cues & {"lesson", "trouble"}:
        return False
    if entry.promoted & skill.promoted:
        return True
    text = "\n".join(found.text for found in entry.entries(memory))
    telling = {term for term, weight in weigh(text.lower()).items() if weight > EVERYDAY}
    return bool(telling) and len(telling & skill.weights.keys()) >= _CONTAINED * len(telling)
