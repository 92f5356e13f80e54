"""What each week held, for the team and for each agent."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from recallboard.analyze.authorship import authored, note_day, skill_added
from recallboard.metrics.changes import WeekChanges
from recallboard.metrics.selection import Quotable, highlights, quotable
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.metrics import DeletedSkill, Digest, TrendPoint
from recallboard.model.report import Report
from recallboard.model.urls import week_url
from recallboard.model.vocabulary import CURATED, Layer, Role
from recallboard.text.weeks import sunday_before, week_days, week_of


@dataclass(slots=True)
class _Week:
    notes: list[Document] = field(default_factory=list)
    entries: int = 0
    quotable: list[Quotable] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)
    new_patterns: list[str] = field(default_factory=list)
    returned_patterns: list[str] = field(default_factory=list)
    promoted: list[str] = field(default_factory=list)
    new_skills: list[str] = field(default_factory=list)
    deleted_skills: list[DeletedSkill] = field(default_factory=list)
    went_stale: list[str] = field(default_factory=list)
    has_writing: bool = False


class _Calendar:
    def __init__(self, as_of: date) -> None:
        self.as_of = as_of
        self.weeks: dict[tuple[str, str | None], _Week] = {}

    def at(self, day: date | None, agents: Iterable[str]) -> Iterator[_Week]:
        """That day's week, for the team and for each of the agents."""
        if day and day <= self.as_of:
            week = week_of(day)
            for agent in (None, *agents):
                if (week, agent) not in self.weeks:
                    self.weeks[week, agent] = _Week()
                yield self.weeks[week, agent]


def digests(report: Report, changes: Mapping[str, WeekChanges], deleted: Iterable[DeletedSkill]) -> tuple[Digest, ...]:
    """A week has a digest if something was written or changed in it."""
    memory = report.memory
    calendar = _Calendar(memory.as_of)
    _enter_documents(calendar, memory)
    _enter_patterns(calendar, report)
    for skill in deleted:
        for week in calendar.at(skill.day, skill.agents):
            week.deleted_skills.append(skill)
            week.has_writing = True
    wanted = {key for key, week in calendar.weeks.items() if week.has_writing}
    wanted |= {(name, agent) for name in changes for one in changes[name].changes for agent in (None, *one.agents)}
    active = {activity.agent: activity.entries_by_day for activity in report.activity}
    first_days = {agent: min(days, default=None) for agent, days in active.items()}
    points = {(point.week, point.agent): point for point in report.trend}
    found = []
    for name, agent in sorted((key for key in wanted if key[1] in active), key=lambda key: (key[0], key[1] or "")):
        digest = _digest(name, agent, calendar.weeks.get((name, agent), _Week()), memory.as_of, points)
        if name in changes:
            digest = _with_changes(digest, changes[name])
        found.append(replace(digest, silent_days=_silent_days(digest, active[agent], first_days[agent], memory.as_of)))
    return tuple(found)


def _digest(
    name: str, agent: str | None, week: _Week, as_of: date, points: Mapping[tuple[str, str | None], TrendPoint]
) -> Digest:
    start, end = week_days(name)
    learned, decided = highlights(week.quotable)
    return Digest(
        agent=agent,
        week=name,
        start=start,
        end=min(end, as_of),
        url=week_url(name, agent),
        notes=tuple(note.path for note in sorted(week.notes, key=lambda note: (note_day(note) or start, note.path))),
        entries=week.entries,
        learned=learned,
        decided=decided,
        broken=tuple(week.broken),
        new_patterns=tuple(week.new_patterns),
        returned_patterns=tuple(week.returned_patterns),
        promoted=tuple(week.promoted),
        new_skills=tuple(week.new_skills),
        deleted_skills=tuple(week.deleted_skills),
        went_stale=tuple(dict.fromkeys(week.went_stale)),
        before=points.get((week_of(sunday_before(start)), agent)),
        after=points.get((name, agent)),
    )


def _with_changes(digest: Digest, week: WeekChanges) -> Digest:
    own = tuple(change for change in week.changes if digest.agent is None or digest.agent in change.agents)
    paths = {change.path for change in own}
    return replace(digest, changes=own, large_deletions=tuple(row for row in week.large_deletions if row[0] in paths))


def _silent_days(digest: Digest, written: Mapping[date, int], first: date | None, as_of: date) -> tuple[date, ...]:
    """Days without authored text since the first note. Today is not over, so it is not silent."""
    days = (digest.start + timedelta(days=offset) for offset in range(7))
    return tuple(day for day in days if first and first <= day < as_of and not written.get(day))


def _enter_documents(calendar: _Calendar, memory: Memory) -> None:
    for document in memory.documents:
        written = authored(document)
        if document.layer is Layer.DAILY:
            found = quotable(written)
            for week in calendar.at(note_day(document), document.agents):
                week.notes += [document] if written else []
                week.entries += len(written)
                week.quotable += found
                week.has_writing = True
        elif document.layer in CURATED or document.role is Role.ONE_MEMORY:
            for entry in written:
                found = quotable([entry])
                for week in calendar.at(entry.written.day if entry.written else None, document.agents):
                    week.quotable += found
                    week.has_writing = True
        elif document.role is Role.SKILL and not document.installed:
            for week in calendar.at(skill_added(document), document.agents):
                week.new_skills.append(document.path)
                week.has_writing = True
        for day in _days_gone_stale(document, memory):
            for week in calendar.at(day, document.agents):
                week.went_stale.append(document.path)


def _days_gone_stale(document: Document, memory: Memory) -> Iterator[date]:
    if not memory.can_go_stale(document):
        return
    limit = timedelta(days=memory.stale_days + 1)
    updates = {change.day: not change.dates_nothing for change in document.changes}
    if document.updated:
        updates[document.updated.day] = True
    days = sorted(updates)
    for day, following in zip(days, [*days[1:], date.max], strict=False):
        if updates[day] and day + limit < following:
            yield day + limit


def _enter_patterns(calendar: _Calendar, report: Report) -> None:
    for candidate in report.promotion.candidates:
        # Something becomes a pattern on its second day.
        seen = {week_of(day): day for day in candidate.timeline[1:] or candidate.timeline}
        for index, day in enumerate(seen.values()):
            for week in calendar.at(day, candidate.agents):
                (week.returned_patterns if index else week.new_patterns).append(candidate.id)
        failed = {week_of(day): day for day in candidate.failed if day > candidate.failed[0]}
        for day in failed.values() if candidate.is_sure else ():
            if candidate.is_open or day < candidate.failed[-1]:
                for week in calendar.at(day, candidate.agents):
                    week.broken.append(candidate.id)
        for day in {week_of(step.day): step.day for step in candidate.lineage if step.day}.values():
            for week in calendar.at(day, candidate.agents):
                week.promoted.append(candidate.id)
