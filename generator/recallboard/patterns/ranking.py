"""How much a pattern deserves attention, and why."""

import math
from collections.abc import Mapping, Sequence
from datetime import date

from recallboard.patterns.episodes import Episode
from recallboard.patterns.lineage import Trace
from recallboard.patterns.patterns import Pattern

# What one day counts for: a failure 1, a lesson without one, trouble that is only named, a self-review, a hint or row.
LEARNED, NAMED, REVIEW, FAINT = 0.85, 0.7, 0.5, 0.4
# What it gains by a takeaway, by a cause or fix, and by saying that it has happened before.
LESSON, EXPLAINED, AGAIN = 0.5, 0.5, 0.25
TAGGED = 2.0

# Factors on the sum: its days all lie within three, nothing ever went wrong, it has not come up lately.
ONE_SPELL, PAINLESS, OLD = 0.5, 0.8, 0.85
RECENT_DAYS = 30
COHESIVE = 0.3
"""Occurrences less alike than this may be different problems."""


def ranked(traced: Mapping[Pattern, Sequence[Trace]], as_of: date) -> dict[Pattern, Sequence[Trace]]:
    """Best first; whatever a skill covers comes after everything that is still open."""
    order = sorted(traced, key=lambda pattern: (_is_covered(traced[pattern]), -_strength(pattern, as_of)))
    return {pattern: traced[pattern] for pattern in order}


def reasons(pattern: Pattern, traces: Sequence[Trace], as_of: date, *, has_takeaway: bool) -> tuple[str, ...]:
    """Each thing that `ranked` weighed, as a sentence."""
    days, first, last = len(pattern.timeline), min(pattern.timeline, default=None), max(pattern.timeline, default=None)
    found = [episode.cues for episode in pattern.occurrences]
    agents = len({episode.agent for episode in pattern.occurrences})
    said = {
        f"Its entry counts {pattern.count} recurrences.": pattern.count > 1,
        f"It came up on {days} days, from {first} to {last}.": days > 1,
        "It is tagged #promote.": pattern.tagged,
        f"{agents} agents ran into it.": agents > 1,
        "A note states a takeaway.": has_takeaway,
        "A note gives a cause or a fix.": any(cues & {"cause", "remedy"} for cues in found),
        "A note says that it has happened before.": any("again" in cues for cues in found[1:]),
        "Its days lie close together, so it may be one long repair.": _is_one_spell(pattern),
        "Its notes share few words, so check that they mean the same.": len(found) > 1
        and pattern.cohesion < COHESIVE / 2,
        f"It has not come up for over {RECENT_DAYS} days.": _is_old(pattern, as_of),
        "A skill covers it, so it ranks below the open ones.": _is_covered(traces),
    }
    return tuple(reason for reason, holds in said.items() if holds)


def _strength(pattern: Pattern, as_of: date) -> float:
    by_day: dict[tuple[date | None, str], float] = {}
    for episode in pattern.occurrences:
        by_day[episode.day, episode.agent] = max(by_day.get((episode.day, episode.agent), 0), _substance(episode))
    strength = sum(by_day.values()) + max(max(pattern.days, pattern.count) - len(by_day), 0) + TAGGED * pattern.tagged
    if len(pattern.members) > 1:
        strength *= math.sqrt(min(max(pattern.cohesion, 0.01) / COHESIVE, 1))
    if not any("trouble" in episode.cues for episode in pattern.occurrences):
        strength *= PAINLESS
    return strength * (ONE_SPELL if _is_one_spell(pattern) else 1) * (OLD if _is_old(pattern, as_of) else 1)


def _substance(episode: Episode) -> float:
    cues = episode.cues
    if "review" in cues and "failure" not in cues:
        return REVIEW
    if episode.doubtful or "row" in cues:
        return FAINT
    gained = LESSON * ("lesson" in cues) + EXPLAINED * bool(cues & {"cause", "remedy"}) + AGAIN * ("again" in cues)
    return (1 + gained) * (1 if "failure" in cues else LEARNED if "lesson" in cues else NAMED)


def _is_covered(traces: Sequence[Trace]) -> bool:
    return any(trace.kept.stage == "skill" for trace in traces)


def _is_one_spell(pattern: Pattern) -> bool:
    return len(pattern.timeline) > 1 and (pattern.timeline[-1] - pattern.timeline[0]).days < 3


def _is_old(pattern: Pattern, as_of: date) -> bool:
    return bool(pattern.timeline) and (as_of - pattern.timeline[-1]).days > RECENT_DAYS
