"""The geometry of the charts, which `parts/charts.html` draws. Positions are percentages, so text never scales."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from recallboard.model.promotion import Funnel, FunnelCounts
from recallboard.model.workspace import LoadedFile, Startup
from recallboard.text.weeks import week_of

LEVELS = 4
_CALENDAR_WEEKS = range(25, 54)
_FUNNEL_WEEKS = 26
_THINNEST = 0.8
"""Anything above zero stays visible."""


@dataclass(frozen=True, slots=True)
class Span:
    x: float
    width: float


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float
    day: date
    value: float


@dataclass(frozen=True, slots=True)
class CalendarWeek:
    week: str
    days: list[tuple[date, int | None, int]]
    """(day, its entries or None where no note arrived, shade)"""
    starts_month: bool

    @property
    def entries(self) -> int:
        return sum(entries or 0 for _, entries, _ in self.days)


@dataclass(frozen=True, slots=True)
class Budget:
    """What the runtime loads, file after file, followed by what it cuts."""

    loaded: int
    cut: int
    spans: list[tuple[LoadedFile, Span]]
    cut_span: Span
    limit_x: float


def share(value: float, whole: float) -> float:
    return round(min(max(100 * value / whole, _THINNEST), 100), 1) if value > 0 and whole > 0 else 0


def level(value: float, most: float) -> int:
    """A shade from 0 to LEVELS. The square root keeps one huge value from washing out the rest."""
    return math.ceil(LEVELS * math.sqrt(min(value / most, 1))) if value > 0 else 0


def runs(series: Sequence[tuple[date, float | None]], low: float, high: float) -> list[list[Point]]:
    """A line's unbroken stretches: an unknown value is a gap, never a zero."""
    found: list[list[Point]] = [[]]
    for position, (day, value) in enumerate(series):
        if value is None:
            found.append([])
            continue
        x = 100 * position / (len(series) - 1) if len(series) > 1 else 50
        found[-1].append(Point(round(x, 1), round(100 - 100 * (value - low) / ((high - low) or 1), 1), day, value))
    return [run for run in found if run]


def calendar(entries_by_day: Mapping[date, int], as_of: date) -> list[CalendarWeek]:
    """Up to a year of weeks, ending with the as-of date's."""
    this_monday = as_of - timedelta(days=as_of.weekday())
    wanted = (this_monday - min(entries_by_day, default=as_of)).days // 7 + 2
    length = min(max(wanted, _CALENDAR_WEEKS[0]), _CALENDAR_WEEKS[-1])
    most = max(entries_by_day.values(), default=0)
    weeks = []
    for back in reversed(range(length)):
        monday = this_monday - timedelta(weeks=back)
        days = [day for offset in range(7) if (day := monday + timedelta(days=offset)) <= as_of]
        cells = [(day, entries_by_day.get(day), level(entries_by_day.get(day, 0), most)) for day in days]
        weeks.append(CalendarWeek(week_of(monday), cells, starts_month=monday.day <= 7))
    return weeks


def recent_weeks(funnel: Funnel, as_of: date) -> dict[str, FunnelCounts]:
    """What each week of the last half year added, from the first that added anything. Quiet weeks are zeros."""
    added = dict(funnel.weekly)
    weeks = [week_of(as_of - timedelta(weeks=back)) for back in reversed(range(_FUNNEL_WEEKS))]
    return {week: added.get(week, FunnelCounts()) for week in weeks if added and week >= min(added)}


def positions(days: Sequence[date], first: date, last: date) -> list[tuple[date, float]]:
    length = (last - first).days or 1
    return [(day, round(100 * (day - first).days / length, 1)) for day in days if first <= day <= last]


def budget(startup: Startup) -> Budget:
    files = [file for file in startup.files if not file.on_request]
    loaded = sum(file.loaded for file in files)
    cut = sum(max(file.size - file.loaded, 0) for file in files if file.cut)
    scale, spent, spans = max(startup.total_limit or 1, loaded + cut), 0, []
    for file in files:
        spans.append((file, Span(round(100 * spent / scale, 2), round(100 * file.loaded / scale, 2))))
        spent += file.loaded
    cut_span = Span(round(100 * loaded / scale, 2), share(cut, scale))
    return Budget(loaded, cut, spans, cut_span, share(startup.total_limit or 0, scale))


def cut_spans(file: LoadedFile, scale: int) -> list[Span]:
    """Where in a file's bar its cut lines lie. Their lengths add up to the part that does not load."""
    lines = max([file.lines, *(end for _, end in file.cut)])
    cut_lines = sum(end - start + 1 for start, end in file.cut)
    per_cut_line = (file.size - file.loaded) / (cut_lines or 1)
    per_kept_line = file.loaded / ((lines - cut_lines) or 1)
    spans, cut_so_far = [], 0
    for start, end in file.cut:
        before = (start - 1 - cut_so_far) * per_kept_line + cut_so_far * per_cut_line
        spans.append(Span(round(100 * before / (scale or 1), 1), share((end - start + 1) * per_cut_line, scale)))
        cut_so_far += end - start + 1
    return spans
