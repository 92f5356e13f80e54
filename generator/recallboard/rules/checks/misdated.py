"""The day in a note's name is far from when it was written.

## What it checks

The day in the name of each daily note against the commit that added it. It is a finding if the name is the
commit's own day in another year, lies more than a week ahead, or lies months back although later notes had long been
committed. Notes that are imported together, or committed late but in order, are left alone, and so is a plan that is
named for its day and its subject.

## Why it matters

Models often take the year from their training. A note in the wrong year is not loaded as today's or yesterday's, and
it is missing from its week's digest.

## Example

`memory/2025-03-19.md`, first committed on 19 March 2026.

## How to fix

Rename the file, or merge it into the right day's note. Tell the agent to read the date from the system.
"""

from collections.abc import Iterator
from datetime import date, timedelta

from recallboard.model.document import DateSource, Document
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import Change
from recallboard.rules.dead_references import SHORT_COMMIT
from recallboard.rules.problem import Problem, RuleContext
from recallboard.text.counting import count
from recallboard.workspace.names import is_only_digits

_AHEAD, _BEHIND, _ZONE_SLACK = 7, 90, 2


def check(context: RuleContext) -> Iterator[Problem]:
    notes = [
        (note, note.day, note.changes[0]) for note in context.documents(Layer.DAILY) if note.day and _is_dated(note)
    ]
    late: dict[str, set[date]] = {}
    began: dict[str, date] = {}
    for note, day, added in notes:
        if _is_late(day, added):
            late.setdefault(added.commit, set()).add(day)
        elif abs((added.day - day).days) <= _AHEAD:
            began[note.agents[0]] = min(added.day, began.get(note.agents[0], added.day))
    for note, day, added in notes:
        days = (day - added.day).days
        if _is_late(day, added):
            together = late[added.commit]
            is_out_of_order = len(together) == 1 and began.get(note.agents[0], date.max) < added.day
            is_wrong = is_out_of_order or all(_is_same_day_of_year(one, added.day) for one in (day, max(together)))
        else:
            is_wrong = days > _AHEAD and (is_only_digits(note.path) or _is_same_day_of_year(day, added.day))
        if is_wrong:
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
    """By months, or by just the month in its name."""
    return (added.day - day).days > _BEHIND or (day < added.day and day.day == added.day.day)


def _is_same_day_of_year(named: date, added: date) -> bool:
    near = (added + timedelta(step) for step in range(-_ZONE_SLACK, _ZONE_SLACK + 1))
    return any((day.month, day.day) == (named.month, named.day) for day in near)
