"""The steps from notes to the promotion queue, in order."""

from collections.abc import Sequence, Set
from dataclasses import replace

from recallboard.config import Settings
from recallboard.model.memory import Memory
from recallboard.model.promotion import Promotion
from recallboard.model.review import Review
from recallboard.patterns.candidates import Describer
from recallboard.patterns.collecting import collect_episodes, dated_notes
from recallboard.patterns.funnel import funnels
from recallboard.patterns.grouping import group
from recallboard.patterns.held_apart import held_apart
from recallboard.patterns.kept import Library
from recallboard.patterns.lineage import Lineage
from recallboard.patterns.matching import Matcher
from recallboard.patterns.patterns import Pattern, patterns_of
from recallboard.patterns.ranking import ranked, with_twins_marked
from recallboard.patterns.ready import ready, single_lessons
from recallboard.patterns.recurrences import Failures
from recallboard.patterns.skill_sources import skill_sources
from recallboard.patterns.transfers import find_transfers


def find_promotion(memory: Memory, settings: Settings) -> Promotion:
    notes, episodes = dated_notes(memory), collect_episodes(memory, memory.review)
    matcher = Matcher(episodes, notes)
    patterns = with_twins_marked(patterns_of(group(episodes, notes, memory.review), matcher), matcher)

    library = Library(memory, matcher)
    lineage = Lineage(memory, library, patterns)
    traced = {pattern: lineage.of_pattern(pattern) for pattern in patterns}
    apart = held_apart(memory, library, {trace.kept for traces in traced.values() for trace in traces})
    traced |= {pattern: lineage.of_pattern(pattern) for pattern in apart}
    failures = Failures(memory, library, lineage)
    failures.trace(episodes, traced)

    describer = Describer(memory, failures, library.outlines)
    candidates = {pattern: describer.candidate(pattern, traced[pattern]) for pattern in ranked(traced)}
    unwanted = frozenset(settings.promotion.dismissed)
    dismissed = _dismissed(list(candidates), unwanted, memory, matcher)
    queue = [pattern for pattern in candidates if pattern not in dismissed]
    queue.sort(key=lambda pattern: (not pattern.is_sure, candidates[pattern].covered_by is not None))
    lessons = single_lessons(memory, patterns)
    promotion = Promotion(
        candidates=tuple(candidates[pattern] for pattern in queue),
        dismissed=tuple(candidates[pattern] for pattern in dismissed),
        ready=ready(lessons, memory, lineage, unwanted),
        rules=tuple(failures.records()),
        skill_sources=skill_sources(memory, library, lineage, traced, lessons),
        transfers=find_transfers(memory, {pattern: traced[pattern] for pattern in queue}, failures),
        outlines=tuple(kept.step("link") for kept in library.outlines),
        suspects=tuple(failures.suspects),
    )
    return replace(promotion, funnels=funnels(memory, library, promotion))


def _dismissed(patterns: Sequence[Pattern], unwanted: Set[str], memory: Memory, matcher: Matcher) -> list[Pattern]:
    """A review may leave out the note that an id names. The pattern that holds two of its fellows is then meant."""
    lost = unwanted - {name for pattern in patterns for name in pattern.ids} - memory.entry_by_id.keys()
    fellows: list[set[str]] = []
    if lost and memory.review.episodes:
        guessed = patterns_of(group(collect_episodes(memory, Review()), dated_notes(memory), Review()), matcher)
        fellows = [{one.ids[0] for one in found.members} for found in guessed if not lost.isdisjoint(found.ids)]
    return [
        pattern
        for pattern in patterns
        if not unwanted.isdisjoint(pattern.ids) or any(len(ids.intersection(pattern.ids)) > 1 for ids in fellows)
    ]
