"""How much a pattern deserves attention, and why."""

import math
from collections.abc import Mapping, Sequence
from datetime import date

from recallboard.promotion.episodes import Episode
from recallboard.promotion.lineage import Trace
from recallboard.promotion.patterns import Pattern

W = {
    "lesson": 0.5,
    "explained": 0.5,
    "row": 0.5,
    "both": 0.0,
    "coh": 0.5,
    "cap": 0.3,
    "again": 0.0,
    "story": 0.0,
    "fault": 0.0,
    "calm": 1.0,
    "power": 1.0,
    "span": 0.0,
}


def strength(pattern: Pattern, as_of: date) -> float:
    by_day: dict[date | None, float] = {}
    for episode in pattern.occurrences:
        by_day[episode.day] = max(by_day.get(episode.day, 0), _substance(episode))
    span = (pattern.timeline[-1] - pattern.timeline[0]).days if pattern.timeline else 0
    return (
        math.pow(sum(by_day.values()), W["power"])
        * math.pow(min(max(pattern.cohesion, 0.05), W["cap"]), W["coh"])
        * (1 if span > 2 else 1 - W["span"])
    )


def _substance(e: Episode) -> float:
    c = e.cues
    return (
        (
            1
            + W["lesson"] * ("lesson" in c)
            + W["explained"] * bool(c & {"cause", "remedy"})
            + W["again"] * ("again" in c)
            + W["story"] * ("story" in c)
            + W["fault"] * any(x[0] == "!" for x in c)
        )
        * (W["row"] if "row" in c else 1)
        * (1 if "trouble" in c else W["calm"])
    )


def ranked(traced: Mapping[Pattern, Sequence[Trace]], as_of: date) -> dict[Pattern, Sequence[Trace]]:
    """Best first; whatever a skill covers comes after everything that is still open."""

    def place(pattern: Pattern) -> tuple[bool, float]:
        return any(trace.kept.stage == "skill" for trace in traced[pattern]), -strength(pattern, as_of)

    return {pattern: traced[pattern] for pattern in sorted(traced, key=place)}


def reasons(pattern: Pattern, traces: Sequence[Trace], as_of: date) -> tuple[str, ...]:
    return (f"It came up on {pattern.days} days.",)
