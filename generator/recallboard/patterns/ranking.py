"""How much a pattern deserves attention, and why."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import product

from recallboard.patterns import weights
from recallboard.patterns.episodes import Episode
from recallboard.patterns.matching import Index, Matcher
from recallboard.patterns.patterns import Pattern
from recallboard.text.counting import count
from recallboard.text.similarity import cosine

_WITNESSES = 4


def ranked(patterns: Iterable[Pattern]) -> list[Pattern]:
    """Best first, and the possible ones after the sure ones."""
    return sorted(patterns, key=lambda pattern: (not pattern.is_sure, pattern.is_twin, -strength(pattern)))


def with_twins_marked(patterns: Sequence[Pattern], matcher: Matcher) -> list[Pattern]:
    """One cause can start two patterns. Joining them would take an id away, so the weaker is only possible."""
    least, enough = weights.TWIN
    stronger: Index[Pattern] = Index()
    twins = set()
    for pattern in ranked(patterns):
        is_guessed = not (pattern.reviewed or any(one.marks.queues for one in pattern.occurrences))
        for other in stronger.near(pattern.vector, 2) if is_guessed else ():
            close = cosine(pattern.vector, other.vector)
            pairs = product(pattern.occurrences[:_WITNESSES], other.occurrences[:_WITNESSES])
            if close >= least and any(matcher.agreement(*pair, close) >= enough for pair in pairs):
                twins.add(pattern)
        if pattern not in twins:
            stronger.add(pattern, pattern.vector)
    return [replace(one, is_sure=False, is_twin=True) if one in twins else one for one in patterns]


def reasons(pattern: Pattern, *, is_covered: bool) -> tuple[str, ...]:
    """Each thing that its rank rests on, as a sentence."""
    days, first, last = len(pattern.timeline), min(pattern.timeline, default=None), max(pattern.timeline, default=None)
    agents = len({episode.agent for episode in pattern.occurrences})
    failed = len({episode.day for episode in pattern.failures})
    if pattern.is_held_apart:
        return (f"{agents} people or agents each hold it in their own memory.",)
    said = {
        f"Its entry counts {pattern.count} recurrences.": pattern.count > 1,
        f"It came up on {days} days, from {first} to {last}.": days > 1,
        f"Something went wrong on {count(failed, 'day')}.": failed > 0,
        "It is tagged #promote.": pattern.tagged,
        f"{agents} agents ran into it.": agents > 1,
        "Its days lie close together, so it may be one long repair.": _is_one_spell(pattern),
        "Little ties its notes together, so check that they mean the same.": not (pattern.is_sure or pattern.is_twin),
        "It may be part of a pattern that ranks higher.": pattern.is_twin,
        "A skill covers it, which lowers its rank.": is_covered,
    }
    return tuple(reason for reason, holds in said.items() if holds)


def strength(pattern: Pattern) -> float:
    by_day: dict[tuple[date | None, str], float] = {}
    for episode in pattern.occurrences:
        by_day[episode.day, episode.agent] = max(by_day.get((episode.day, episode.agent), 0), _substance(episode))
    counted = max(max(pattern.days, pattern.count) - len(by_day), 0)
    total = sum(by_day.values()) + counted + weights.TAGGED * pattern.tagged
    if len(pattern.members) > 1 and not pattern.reviewed:
        total *= math.sqrt(min(max(pattern.cohesion, 0.01) / weights.COHESIVE, 1))
    return total * (weights.ONE_SPELL if _is_one_spell(pattern) else 1)


def _substance(episode: Episode) -> float:
    if not episode.is_plain:
        return weights.FAINT
    return weights.FAILURE if episode.is_failure else weights.LESSON


def _is_one_spell(pattern: Pattern) -> bool:
    return len(pattern.timeline) > 1 and (pattern.timeline[-1] - pattern.timeline[0]).days < 3
