"""`week`: a digest's few lines, written from what the week's reviewed notes learned, decided and got wrong."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from msgspec import Struct

from recallboard.answers.keys import reviewable
from recallboard.answers.records import Week
from recallboard.model.document import Entry, Shape
from recallboard.model.review import ReviewedEpisode
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import CURATED, Kind, Layer
from recallboard.review.packet import Item, Question, Signature, Sourced, Task, numbered, one_line, skipped
from recallboard.review.replies import BadAnswerError, Numbers, decoded, picked, sentence
from recallboard.review.session import Session
from recallboard.text.counting import count
from recallboard.text.shortening import shorten
from recallboard.text.similarity import jaccard
from recallboard.text.terms import terms
from recallboard.text.weeks import week_of

USUAL_WEEKS, MOST_LINES = 2, 5
_WEEK_ROOM, _LONGEST_POINT, _LONGEST_HEADING, _LONGEST_LINE = 4500, 200, 60, 300
_MOST_TOGETHER = 4
_RETOLD = 0.2
"""The share of terms at which a curated and a daily summary of one day tell the same incident."""
_NUMBER, _HEADING = len("[100] \n"), len("=== Week 2026-W01 (without 100 lesser items)\n")
_RETURNING, _TROUBLE, _DECISION, _LESSON = 0, 1, 2, 4
"""How long each sort of point waits for its next turn, where a week has too many."""


class _Line(Struct):
    n: Numbers
    text: str


class _Answer(Struct):
    lines: list[_Line]


@dataclass(frozen=True, slots=True)
class _Point(Item):
    weight: int = _LESSON
    parts: tuple[str, ...] = ()
    """Keys of the episodes or entries that it tells of."""


class WeekTask(Task):
    name, nouns = "week", ("week", "weeks")

    def waiting(self, session: Session) -> list[Item]:
        """The newest first. A week is asked about again when its points change."""
        written = {record.week: record.basis for record in session.answers.of(Week)}
        items = []
        for age, (week, points) in enumerate(sorted(_points_by_week(session).items(), reverse=True)):
            basis = short_hash(week, *sorted(part for point in points for part in point.parts))
            if written.get(week) != basis:
                shown = _weightiest(points)
                size = sum(len(point.text) + _NUMBER for point in shown) + _HEADING
                items.append(Item(basis, shown[0].entries, week, size=size, on_request=age >= USUAL_WEEKS))
        return items

    def question(self, session: Session, batch: Sequence[Item], room: int) -> Question:
        by_week, items, lines = _points_by_week(session), list[Item](), []
        for week in reversed(batch):
            shown = _weightiest(by_week[week.text])
            left_out = len(by_week[week.text]) - len(shown)
            lines.append(f"=== Week {week.text}" + (f" (without {count(left_out, 'lesser item')})" if left_out else ""))
            for point in shown:
                items.append(replace(point, apart=week))
                lines.append(numbered(len(items), point.text))
        return Question(items, "\n".join(lines), partial(_records, session, items, batch))


def _points_by_week(session: Session) -> dict[str, list[_Point]]:
    """Of each week that has been read to its end."""
    unread = {week_of(day) for day in _unread_days(session)}
    found: dict[str, list[_Point]] = {}
    for point in (*_troubles(session), *_notable(session)):
        if point.day and point.day <= session.memory.as_of and week_of(point.day) not in unread:
            found.setdefault(week_of(point.day), []).append(point)
    return found


def _weightiest(points: Sequence[_Point]) -> list[_Point]:
    """As many as fit, in the order of their days. Days take turns, and so do the sorts, troubles most often."""
    of_day, of_sort = Counter[tuple[int, date | None]](), Counter[int]()
    by_day, by_sort = [], []
    for point in points:
        of_day[point.weight, point.day] += 1
        by_day.append((of_day[point.weight, point.day], point))
    for _, point in sorted(by_day, key=itemgetter(0)):
        of_sort[point.weight] += 1
        by_sort.append((of_sort[point.weight] * point.weight, point))
    room, chosen = _WEEK_ROOM, []
    for _, point in sorted(by_sort, key=itemgetter(0)):
        if (room := room - len(point.text) - _NUMBER) >= 0:
            chosen.append(point)
    return sorted(chosen, key=lambda point: point.day or date.min)


def _unread_days(session: Session) -> Iterator[date]:
    read, key_of = session.memory.review.read, session.index.key_of
    for document in session.memory.of(None, Layer.DAILY):
        waiting = (entry for entry in reviewable(document) if not entry.private and entry.id not in read)
        if document.day and any(("read", key_of[entry.id]) not in session.answers.skipped for entry in waiting):
            yield document.day


def _point(
    session: Session, parts: Sequence[str], entries: Sequence[Entry], days: Sequence[date], weight: int, text: str
) -> _Point:
    agents = dict.fromkeys(session.agents(entry)[0] for entry in entries) if len(session.memory.agents) > 1 else ()
    marks = ", ".join([*(f"{day:%a %Y-%m-%d}" for day in days), *agents])
    return _Point(parts[0], tuple(entries), f"{marks}, {text}", days[0], weight=weight, parts=tuple(parts))


def _troubles(session: Session) -> Iterator[_Point]:
    """A pattern's episodes of one week are one point, and so are an incident and its curated copy."""
    review = session.memory.review
    pattern_of = {one.id: pattern for pattern in review.patterns for one in pattern.episodes}
    story_of = {one.id: pattern_of[one.id].id if one.id in pattern_of else one.id for one in review.episodes}
    original_of = dict(_retellings(session, story_of))
    together: dict[tuple[str, str], list[ReviewedEpisode]] = {}
    for one in review.episodes:
        if one.day:
            together.setdefault((story_of[original_of.get(one.id, one.id)], week_of(one.day)), []).append(one)
    for episodes in together.values():
        fixes = {original_of.get(one.id, one.id): one.takeaway for one in episodes if one.takeaway}
        told = [replace(one, takeaway=fixes.get(one.id, "")) for one in episodes if one.id not in original_of]
        days = sorted({one.day for one in episodes if one.day})
        others = next((pattern_of[one.id].episodes for one in episodes if one.id in pattern_of), ())
        earlier = {one.day for one in others if one.day and one.day < days[0]}
        is_failure = any(one.is_failure for one in episodes)
        sort = "trouble" if is_failure else "lesson"
        sort += f" (also on {count(len(earlier), 'day')} of earlier weeks)" if earlier else ""
        weight = _LESSON if not is_failure else _RETURNING if earlier or len(days) > 1 else _TROUBLE
        entries = session.entries(dict.fromkeys(entry for one in episodes for entry in one.entries))
        yield _point(session, [one.id for one in episodes], entries, days, weight, f"{sort}: {_story(told)}")


def _retellings(session: Session, story_of: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The ids of each curated episode that retells a daily one, and of that one."""
    curated, daily = list[ReviewedEpisode](), dict[date | None, list[ReviewedEpisode]]()
    for one in session.memory.review.episodes:
        is_curated = session.memory.by_path[one.path].layer in CURATED
        (curated if is_curated else daily.setdefault(one.day, [])).append(one)
    for copy in curated:
        words, agents = set(terms(copy.summary)), set(session.memory.by_path[copy.path].agents)
        alike = [
            (story_of[one.id] == story_of[copy.id], jaccard(words, set(terms(one.summary))), one.id)
            for one in daily.get(copy.day, ())
            if not agents.isdisjoint(session.memory.by_path[one.path].agents)
        ]
        is_grouped, share, original = max(alike, default=(False, 0, ""))
        if is_grouped or share >= _RETOLD:
            yield copy.id, original


def _story(episodes: Sequence[ReviewedEpisode]) -> str:
    """The first, the latest with a fix, and the last. A fix told last would make later failures read as solved."""
    fixed = next((one for one in reversed(episodes) if one.takeaway), episodes[0])
    shown = dict.fromkeys((episodes[0], fixed, episodes[-1]))
    told = [one.summary + (f" => {one.takeaway}" if one.takeaway else "") for one in shown]
    return " Later: ".join(text for text, _ in groupby(told))


def _notable(session: Session) -> Iterator[_Point]:
    """Decisions and lessons that no episode tells. Those under one heading are one point, as each alone says little."""
    memory, index = session.memory, session.index
    told = {key for episode in memory.review.episodes for key in session.keys(session.entries(episode.entries))}
    together: dict[tuple[str, tuple[int, int], date, bool], list[Entry]] = {}
    for document in sorted(memory.documents, key=lambda document: document.day or date.max):
        for entry in reviewable(document):
            key, assessment, day = index.key_of[entry.id], entry.assessment, index.day(entry)
            is_notable = assessment.is_decision or assessment.kind is Kind.LESSON
            if is_notable and day and entry.id in memory.review.read and not entry.private and key not in told:
                told.add(key)
                together.setdefault((entry.path, entry.section, day, assessment.is_decision), []).append(entry)
    for (*_, day, is_decision), found in together.items():
        for start in range(0, len(found), _MOST_TOGETHER):
            entries = found[start : start + _MOST_TOGETHER]
            heading = [] if entries[0].shape is Shape.SECTION else entries[0].headings[-1:]
            said = " > ".join([*(shorten(one, _LONGEST_HEADING) for one in heading), " / ".join(map(_gist, entries))])
            weight, sort = (_DECISION, "decision") if is_decision else (_LESSON, "lesson")
            yield _point(session, session.keys(entries), entries, [day], weight, f"{sort}: {said}")


def _gist(entry: Entry) -> str:
    stated = entry.assessment.decision or entry.assessment.takeaway
    is_cut = len(entry.plain) > _LONGEST_POINT and stated
    heading = f"{entry.title}: " if entry.shape is Shape.SECTION and entry.title not in stated else ""
    return shorten(one_line(heading + stated if is_cut else entry.plain), _LONGEST_POINT)


def _records(
    session: Session, items: Sequence[Item], weeks: Sequence[Item], raw: Mapping[str, Any], signed: Signature
) -> Iterator[Sourced]:
    by_week: dict[str, list[Sourced]] = {week.text: [] for week in weeks}
    for at, line in enumerate(decoded(raw, _Answer).lines):
        cited = picked(line.n, items)
        week = next(week for week in weeks if week is cited[0].apart)
        if any(point.apart is not week for point in cited):
            raise BadAnswerError(f"lines[{at}] cites items of two weeks. Each line is about one.")
        entries = tuple(entry for point in cited for entry in point.entries)
        text = sentence(line.text, session.run.masker, _LONGEST_LINE, needed=f'The "text" of lines[{at}]')
        record = Week(week=week.text, text=text, entries=session.keys(entries), basis=week.key, position=at, **signed)
        by_week[week.text].append(Sourced(record, entries))
    for name, lines in by_week.items():
        if len(lines) > MOST_LINES:
            raise BadAnswerError(f"Week {name} has {len(lines)} lines. Give it at most {MOST_LINES}.")
        yield from lines
    yield from skipped("week", [week for week in weeks if not by_week[week.text]], signed)
