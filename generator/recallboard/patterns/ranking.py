"""How much a pattern deserves attention, and why."""

import math
from collections.abc import Iterable
from datetime import date

from recallboard.patterns import weights
from recallboard.patterns.episodes import Episode
from recallboard.patterns.patterns import Pattern


def ranked(patterns: Iterable[Pattern], as_of: date) -> list[Pattern]:
    """Best first, and the possible ones after the sure ones."""
    return sorted(patterns, key=lambda pattern: (not pattern.is_sure, -strength(pattern, as_of)))


def reasons(pattern: Pattern, as_of: date, *, has_rule: bool, is_covered: bool) -> tuple[str, ...]:
    """Each thing that its rank rests on, as a sentence."""
    days, first, last = len(pattern.timeline), min(pattern.timeline, default=None), max(pattern.timeline, default=None)
    signs = [episode.signs for episode in pattern.occurrences]
    agents = len({episode.agent for episode in pattern.occurrences})
    if pattern.is_held_apart:
        return (f"{agents} people or agents each hold it in their own memory.",)
    said = {
        f"Its entry counts {pattern.count} recurrences.": pattern.count > 1,
        f"It came up on {days} days, from {first} to {last}.": days > 1,
        "It is tagged #promote.": pattern.tagged,
        f"{agents} agents ran into it.": agents > 1,
        "A rule for it is stated.": has_rule,
        "A note gives a cause or a fix.": any(found & {"cause", "fix"} for found in signs),
        "A note says that it has happened before.": any("again" in found for found in signs[1:]),
        "Its days lie close together, so it may be one long repair.": _is_one_spell(pattern),
        "Its notes share few words, so check that they mean the same.": not pattern.is_sure,
        f"It has not come up for over {weights.RECENT_DAYS} days.": _is_old(pattern, as_of),
        "A skill covers it, so it ranks below the others.": is_covered,
    }
    return tuple(reason for reason, holds in said.items() if holds)


def strength(pattern: Pattern, as_of: date) -> float:
    by_day: dict[tuple[date | None, str], float] = {}
    for episode in pattern.occurrences:
        by_day[episode.day, episode.agent] = max(by_day.get((episode.day, episode.agent), 0), _substance(episode))
    counted = max(max(pattern.days, pattern.count) - len(by_day), 0)
    total = sum(by_day.values()) + counted + weights.TAGGED * pattern.tagged
    if len(pattern.members) > 1 and not pattern.reviewed:
        total *= math.sqrt(min(max(pattern.cohesion, 0.01) / weights.COHESIVE, 1))
    factors = (
        (weights.PAINLESS, not any("trouble" in episode.signs for episode in pattern.occurrences)),
        (weights.ONE_SPELL, _is_one_spell(pattern)),
        (weights.OLD, _is_old(pattern, as_of)),
    )
    return total * math.prod(factor for factor, holds in factors if holds)


def _substance(episode: Episode) -> float:
    signs = episode.signs
    if "self-review" in signs and "failure" not in signs:
        return weights.SELF_REVIEW
    if episode.is_hint or "row" in signs:
        return weights.STATUS_ROW
    told = weights.LESSON_ALONE if "lesson" in signs else weights.TROUBLE_NAMED
    gains = (
        weights.WITH_LESSON * ("lesson" in signs)
        + weights.WITH_CAUSE_OR_FIX * bool(signs & {"cause", "fix"})
        + weights.WITH_AGAIN * ("again" in signs)
    )
    return (weights.FAILURE if "failure" in signs else told) * (1 + gains)


def _is_one_spell(pattern: Pattern) -> bool:
    return len(pattern.timeline) > 1 and (pattern.timeline[-1] - pattern.timeline[0]).days < 3


def _is_old(pattern: Pattern, as_of: date) -> bool:
    return bool(pattern.timeline) and (as_of - pattern.timeline[-1]).days > weights.RECENT_DAYS
