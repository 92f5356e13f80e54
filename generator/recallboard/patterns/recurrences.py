"""Whether rules work: the failures that match a rule or skill and are dated after it."""

from collections.abc import Iterator, Mapping, Sequence

from recallboard.model.memory import Memory
from recallboard.model.promotion import RuleRecord
from recallboard.patterns.episodes import Episode
from recallboard.patterns.grouping import FOCUS
from recallboard.patterns.kept import Kept, Library
from recallboard.patterns.lineage import Trace
from recallboard.patterns.patterns import Pattern

CLOSE, AGREED = 0.25, 4.0
"""Stricter than for a pattern, since each match raises a warning."""
_RESTATED = 0.75


def failures_by_rule(
    episodes: Sequence[Episode], library: Library, patterns: Mapping[Pattern, Sequence[Trace]]
) -> dict[Kept, list[Episode]]:
    """Each later failure, by any agent, under the one rule and the one skill that fit it best."""
    found: dict[Kept, list[Episode]] = {}
    promoted = {
        episode: [trace.kept for trace in traces if trace.basis == "link" and trace.kept.promoted]
        for pattern, traces in patterns.items()
        for episode in pattern.occurrences
    }
    for episode in filter(is_failure, episodes):
        matches = [*promoted.get(episode, ()), *_matches(episode, library)]
        later = [kept for kept in matches if _guards(kept) and _is_later(episode, kept)]
        chosen: dict[tuple[str, bool], Kept] = {}
        for kept in later:
            whole = library.skills[kept.path] if kept.stage == "skill" else kept
            chosen.setdefault((kept.stage, episode.agent in kept.agents), whole)
        for kept in chosen.values():
            found.setdefault(kept, []).append(episode)
    return found


def is_failure(episode: Episode) -> bool:
    """Something went wrong on that day, as opposed to a summary, a status row or a maxim."""
    found = episode.cues
    if "trouble" not in found or not found.isdisjoint(("retold", "row", "logged")):
        return False
    happened = "failure" in found or ("cause" in found and "lesson" not in found)
    return "again" in found or (happened and "continued" not in found)


def _matches(episode: Episode, library: Library) -> Iterator[Kept]:
    direction = library.rarity.direction(episode)
    for close, kept in (*library.entries_near(direction), *library.skills_near(direction)):
        adds_nothing = (episode.cues - kept.cues).isdisjoint(("again", "failure"))
        restated = close >= _RESTATED and "lesson" in episode.cues and adds_nothing
        if close >= CLOSE and not restated and library.rarity.agreement(episode, kept) + FOCUS * close >= AGREED:
            yield kept


def _guards(kept: Kept) -> bool:
    """It was written to prevent a failure: a tool's manual and a bug report in a topic file were not."""
    if kept.stage == "skill":
        return bool(kept.promoted or kept.cues & {"trouble", "lesson"})
    return kept.is_rule and ("curated" in kept.cues or {"directive", "trouble"} <= kept.cues)


def _is_later(episode: Episode, kept: Kept) -> bool:
    """The day after a rule, a note with a fix or lesson is still writing up the failure that led to it."""
    if episode.day is None or kept.day is None:
        return False
    writes_up = episode.cues & {"lesson", "remedy"} and "again" not in episode.cues
    return (episode.day - kept.day).days > (1 if writes_up else 0)


def rule_records(memory: Memory, library: Library, failures: Mapping[Kept, list[Episode]]) -> tuple[RuleRecord, ...]:
    """One for each rule of a curated file and each home-grown skill, and for any other that has failed."""
    installed = {skill.path for skill in memory.skills if skill.folder.installed}
    records = []
    for kept in (*library.entries, *library.skills.values()):
        own = [episode for episode in failures.get(kept, ()) if episode.agent in kept.agents]
        curated = kept.is_rule and "curated" in kept.cues
        if kept.path not in installed and (own or curated or kept.stage == "skill"):
            since = own[-1].day if own else kept.day
            clear = max((memory.as_of - since).days, 0) if since else None
            quotes = tuple(episode.quote(memory) for episode in own)
            records.append(RuleRecord(kept.path, kept.start, kept.end, kept.day, quotes, clear, kept.entry))
    return tuple(records)
