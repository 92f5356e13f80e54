"""How much a pattern deserves attention, and why."""

import math
from collections.abc import Iterable
from datetime import date

from recallboard.patterns import weights
from recallboard.patterns.episodes import Episode
from recallboard.patterns.patterns import Pattern
from recallboard.text.counting import count


def ranked(patterns: Iterable[Pattern]) -> list[Pattern]:
    """Best first, and the possible ones after the sure ones."""
    return sorted(patterns, key=lambda pattern: (not pattern.is_sure, -strength(pattern)))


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
        "Little ties its notes together, so check that they mean the same.": not pattern.is_sure,
        "A skill covers it, so it ranks below the others.": is_covered,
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
