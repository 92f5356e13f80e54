"""What one agent has learned and another is still getting wrong."""

from collections.abc import Iterator, Mapping, Sequence

from recallboard.model.memory import Memory
from recallboard.model.promotion import Transfer
from recallboard.patterns.episodes import Episode
from recallboard.patterns.kept import Kept
from recallboard.patterns.lineage import Trace
from recallboard.patterns.passages import Passage
from recallboard.patterns.patterns import Pattern
from recallboard.patterns.recurrences import is_failure


def find_transfers(
    memory: Memory, patterns: Mapping[Pattern, Sequence[Trace]], failures: Mapping[Kept, list[Episode]]
) -> tuple[Transfer, ...]:
    """Most failures first. No failure is counted twice."""
    found = [transfer for pattern, traces in patterns.items() for transfer in _within(pattern, traces, memory)]
    told = {(quote.path, quote.start) for transfer in found for quote in transfer.failures}
    informed = {episode for kept, episodes in failures.items() for episode in episodes if episode.agent in kept.agents}
    for kept, episodes in failures.items():
        news = [e for e in episodes if (e.path, e.start) not in told and e not in informed and "lesson" not in e.cues]
        found += _transfers(kept.agents[0], kept, news, None, memory)
        told.update((episode.path, episode.start) for episode in news)
    return tuple(sorted(found, key=lambda transfer: -len(transfer.failures)))


def _within(pattern: Pattern, traces: Sequence[Trace], memory: Memory) -> Iterator[Transfer]:
    written = [trace.kept for trace in reversed(traces) if trace.kept.is_rule or trace.kept.stage == "skill"]
    stated = [episode for episode in pattern.members if "lesson" in episode.cues]
    if not written and not stated:
        return
    teacher, lesson = (written[0].agents[0], written[0]) if written else (stated[0].agent, stated[0])
    knowing = {agent for kept in written for agent in kept.agents} | {episode.agent for episode in stated}
    failed = [episode for episode in pattern.occurrences if is_failure(episode) and episode.agent not in knowing]
    yield from _transfers(teacher, lesson, failed, pattern.id, memory)


def _transfers(
    teacher: str, lesson: Passage, failed: Sequence[Episode], candidate: str | None, memory: Memory
) -> Iterator[Transfer]:
    for learner in dict.fromkeys(episode.agent for episode in failed):
        quotes = tuple(episode.quote(memory) for episode in failed if episode.agent == learner)
        yield Transfer(teacher, learner, lesson.quote(memory), quotes, candidate)
