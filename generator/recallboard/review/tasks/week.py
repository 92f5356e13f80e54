"""`week`: a digest's few lines, written from what the week's reviewed notes learned, decided and got wrong."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from msgspec import Struct

from recallboard.answers.keys import reviewable
from recallboard.answers.records import Week
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import Kind, Layer
from recallboard.review.packet import Item, Question, Signature, Sourced, Task, numbered, one_line, skipped
from recallboard.review.replies import BadAnswerError, Numbers, decoded, picked, sentence
from recallboard.review.session import Session
from recallboard.text.shortening import shorten
from recallboard.text.weeks import week_of

USUAL_WEEKS, MOST_LINES = 2, 5
_WEEK_ROOM, _LONGEST_POINT, _LONGEST_LINE = 3000, 200, 300
_NUMBER = len("[100] \n")
_RETURNING, _DECISION, _TROUBLE, _LESSON = range(4)


class _Line(Struct):
    n: Numbers
    text: str


class _Answer(Struct):
    lines: list[_Line]


class WeekTask(Task):
    name, nouns = "week", ("week", "weeks")

    def waiting(self, session: Session) -> list[Item]:
        """The newest first. A week is asked about again when its points change."""
        written = {record.week: record.basis for record in session.answers.of(Week)}
        items = []
        for age, (week, points) in enumerate(sorted(_points_by_week(session).items(), reverse=True)):
            basis = short_hash(week, *sorted(point.key for point in points))
            if written.get(week) != basis:
                size = sum(len(point.text) + _NUMBER for point in points)
                items.append(Item(basis, points[0].entries, week, size=size, on_request=age >= USUAL_WEEKS))
        return items

    def question(self, session: Session, batch: Sequence[Item], room: int) -> Question:
        by_week, items, lines = _points_by_week(session), list[Item](), []
        for week in reversed(batch):
            lines.append(f"=== Week {week.text}")
            for point in by_week[week.text]:
                items.append(replace(point, apart=week))
                lines.append(numbered(len(items), point.text))
        return Question(items, "\n".join(lines), partial(_records, session, items, batch))


def _points_by_week(session: Session) -> dict[str, list[Item]]:
    """The weightiest points of each week that has been read to its end, in the order of their days."""
    unread = {week_of(day) for day in _unread_days(session)}
    found: dict[str, list[tuple[int, Item]]] = {}
    for weight, point in _points(session):
        if point.day and point.day <= session.memory.as_of and week_of(point.day) not in unread:
            found.setdefault(week_of(point.day), []).append((weight, point))
    by_week = {}
    for week, weighed in found.items():
        # Taking turns keeps one busy day, or one sort of point, from filling the week.
        turns, ranked = Counter[tuple[int, date | None]](), []
        for weight, point in weighed:
            turns[weight, point.day] += 1
            ranked.append((turns[weight, point.day], weight, point))
        room, chosen = _WEEK_ROOM, []
        for *_, point in sorted(ranked, key=lambda one: one[:2]):
            if (room := room - len(point.text) - _NUMBER) >= 0:
                chosen.append(point)
        by_week[week] = sorted(chosen, key=lambda point: point.day or date.min)
    return by_week


def _unread_days(session: Session) -> Iterator[date]:
    read, key_of = session.memory.review.read, session.index.key_of
    for document in session.memory.of(None, Layer.DAILY):
        waiting = (entry for entry in reviewable(document) if not entry.private and entry.id not in read)
        if document.day and any(("read", key_of[entry.id]) not in session.answers.skipped for entry in waiting):
            yield document.day


def _points(session: Session) -> Iterator[tuple[int, Item]]:
    memory, review = session.memory, session.memory.review

    def point(key: str, ids: Sequence[str], day: date | None, sort: str, text: str) -> Item:
        entries = session.entries(ids)
        agent = f" {memory.by_path[entries[0].path].agents[0]}," if len(memory.agents) > 1 else ""
        return Item(key, entries, f"{day:%a},{agent} {sort}: {text}", day)

    days = {
        one.id: {other.day for other in pattern.episodes} for pattern in review.patterns for one in pattern.episodes
    }
    for episode in review.episodes:
        before = sum(day < episode.day for day in days.get(episode.id, ()) if day and episode.day)
        sort = ("trouble" if episode.is_failure else "lesson") + (f" (day {before + 1} of this)" if before else "")
        text = episode.summary + (f" => {episode.takeaway}" if episode.takeaway else "")
        weight = _RETURNING if before else _TROUBLE if episode.is_failure else _LESSON
        yield weight, point(episode.id, episode.entries, episode.day, sort, text)
    told = {key for episode in review.episodes for key in session.keys(session.entries(episode.entries))}
    for document in sorted(memory.documents, key=lambda document: document.day or date.max):
        for entry in reviewable(document):
            key, assessment, day = session.index.key_of[entry.id], entry.assessment, session.index.day(entry)
            is_notable = assessment.is_decision or assessment.kind is Kind.LESSON
            if is_notable and day and entry.id in review.read and not entry.private and key not in told:
                told.add(key)
                weight, sort = (_DECISION, "decision") if assessment.is_decision else (_LESSON, "lesson")
                is_long = len(entry.plain) > _LONGEST_POINT
                said = (is_long and (assessment.decision or assessment.takeaway)) or entry.plain
                yield weight, point(key, [entry.id], day, sort, shorten(one_line(said), _LONGEST_POINT))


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
