"""What one agent has learned and another is still getting wrong."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from recallboard.model.memory import Memory
from recallboard.model.promotion import Transfer
from recallboard.patterns.episodes import Episode
from recallboard.patterns.lineage import Trace
from recallboard.patterns.patterns import Pattern
from recallboard.patterns.recurrences import Failures
from recallboard.patterns.statements import Statement


def find_transfers(
    memory: Memory, patterns: Mapping[Pattern, Sequence[Trace]], failures: Failures
) -> tuple[Transfer, ...]:
    """Most failures first. No failure is counted twice."""
    found = [transfer for pattern, traces in patterns.items() for transfer in _within(pattern, traces, memory)]
    told = {(quote.path, quote.start) for transfer in found for quote in transfer.failures}
    informed = {episode for kept, tied in failures.tied.items() for episode in tied if episode.agent in kept.agents}
    for kept, tied in failures.tied.items():
        later = (one for one in tied if failures.is_return(one, kept) and "lesson" not in one.signs)
        news = [one for one in later if (one.path, one.start) not in told and one not in informed]
        found += _transfers(kept.agents[0], kept, news, memory) if news and kept.agents else ()
        told.update((episode.path, episode.start) for episode in news)
    return tuple(sorted(found, key=lambda transfer: -len(transfer.failures)))


def _within(pattern: Pattern, traces: Sequence[Trace], memory: Memory) -> Iterator[Transfer]:
    written = [trace.kept for trace in reversed(traces) if trace.kept.is_rule or trace.kept.stage == "skill"]
    stated = [episode for episode in pattern.members if "lesson" in episode.signs]
    if not pattern.is_sure or not (written or stated):
        return
    teacher, lesson = (written[0].agents[0], written[0]) if written else (stated[0].agent, stated[0])
    knowing = {agent for kept in written for agent in kept.agents} | {episode.agent for episode in stated}
    reviewer = pattern.reviewed.reviewer if pattern.reviewed else None
    for transfer in _transfers(teacher, lesson, [one for one in pattern.failures if one.agent not in knowing], memory):
        yield replace(transfer, candidate=pattern.ids[0], reviewer=reviewer)


def _transfers(teacher: str, lesson: Statement, failed: Sequence[Episode], memory: Memory) -> Iterator[Transfer]:
    for learner in dict.fromkeys(episode.agent for episode in failed):
        quotes = tuple(episode.quote(memory) for episode in failed if episode.agent == learner)
        yield Transfer(teacher, learner, lesson.quote(memory), quotes)
