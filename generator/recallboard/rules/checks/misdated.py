"""The day in a note's name is far from when it was written.

## What it checks

The day in the name of each daily note against the commit that added it. It is a finding if the name lies more than a
week ahead, if it is the commit's own day in another year, or if it lies months back although later notes had long been
committed. Notes that are imported together, or committed late but in order, are left alone.

## Why it matters

Models often take the year from their training. A note in the wrong year is not loaded as today's or yesterday's, and
it is missing from its week's digest.

## Example

`memory/2025-03-19.md`, first committed on 19 March 2026.

## How to fix

Rename the file, or merge it into the right day's note. Tell the agent to read the date from the system.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from recallboard.model.document import DateSource, Document
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import Change
from recallboard.rules.dead_references import SHORT_COMMIT
from recallboard.rules.problem import Problem, RuleContext
from recallboard.text.counting import count

_AHEAD, _BEHIND, _ZONE_SLACK = 7, 90, 2


def check(context: RuleContext) -> Iterator[Problem]:
    notes = [
        (note, note.day, note.changes[0]) for note in context.documents(Layer.DAILY) if note.day and _is_dated(note)
    ]
    late = Counter(commit for commit, _ in {(added.commit, day) for _, day, added in notes if _is_late(day, added)})
    began: dict[str, date] = {}
    for note, day, added in notes:
        if abs((added.day - day).days) <= _AHEAD:
            began[note.agents[0]] = min(added.day, began.get(note.agents[0], added.day))
    for note, day, added in notes:
        days = (day - added.day).days
        is_out_of_order = late[added.commit] == 1 and began.get(note.agents[0], date.max) < added.day
        if days > _AHEAD or (_is_late(day, added) and (is_out_of_order or _is_same_day_of_year(day, added.day))):
            yield Problem(
                note,
                f"Its name says {day}, but commit {added.commit[:SHORT_COMMIT]} added it on {added.day}, "
                f"{count(abs(days), 'day')} {'earlier' if days > 0 else 'later'}.",
                "Rename it for the day that it tells of, or merge it into that day's note.",
            )


def _is_dated(note: Document) -> bool:
    is_named = any(stamp.source is DateSource.FILE_NAME and stamp.day == note.day for stamp in note.stamps)
    return is_named and bool(note.changes) and not note.changes[0].dates_nothing


def _is_late(day: date, added: Change) -> bool:
    return (added.day - day).days > _BEHIND


def _is_same_day_of_year(named: date, added: date) -> bool:
    near = (added + timedelta(step) for step in range(-_ZONE_SLACK, _ZONE_SLACK + 1))
    return any((day.month, day.day) == (named.month, named.day) for day in near)
