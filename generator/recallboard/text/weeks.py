"""ISO weeks, written as 2026-W10."""

from datetime import date, timedelta


def week_of(day: date) -> str:
    year, week, _ = day.isocalendar()
    return f"{year}-W{week:02}"


def week_days(week: str) -> tuple[date, date]:
    """Its Monday and Sunday. Raises ValueError for anything but a real week."""
    year, _, number = week.upper().partition("-W")
    monday = date.fromisocalendar(int(year), int(number), 1)
    return monday, monday + timedelta(days=6)


def sunday_before(day: date) -> date:
    """The last day of the week before this day's."""
    return day - timedelta(days=day.isoweekday())
