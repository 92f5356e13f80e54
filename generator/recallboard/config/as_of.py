"""The as-of date as given on the command line, in Python or in mkdocs.yml."""

from datetime import date, datetime

from recallboard.config.checks import is_plausible_day
from recallboard.errors import UsageError


def as_of_day(value: object, name: str = "as_of") -> date | None:
    if isinstance(value, datetime):
        return value.date()
    if value is None:
        return None
    try:
        day = date.fromisoformat(str(value))
    except ValueError:
        raise UsageError(f"{name}: {value!r} is not a date such as 2026-03-20") from None
    if problem := is_plausible_day(day):
        raise UsageError(f"{name}: {problem}")
    return day
