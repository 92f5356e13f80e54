"""The as-of date where it comes from Python or from mkdocs.yml."""

from datetime import date, datetime

from recallboard.errors import UsageError


def as_of_day(value: object) -> date | None:
    if isinstance(value, datetime):
        return value.date()
    try:
        return None if value is None else date.fromisoformat(str(value))
    except ValueError:
        raise UsageError(f"as_of: {value!r} is not a date such as 2026-03-20") from None
