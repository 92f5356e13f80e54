"""Turns the moments that git, the file system and logs record into days."""

from collections.abc import Mapping
from datetime import date, datetime, tzinfo

_MINUTE = 60


def day_of_stamp(stamp: object, zone: tzinfo | None) -> date | None:
    """The day of an ISO time: in `zone` if there is one, else as written."""
    try:
        moment = datetime.fromisoformat(stamp) if isinstance(stamp, str) else None
        if moment and moment.tzinfo and zone:
            moment = moment.astimezone(zone)
    except (ValueError, OverflowError):
        return None
    return moment.date() if moment else None


def day_of_file_time(seconds: float, zone: tzinfo | None) -> date | None:
    """None for the placeholder times that archives and reproducible builds leave."""
    try:
        day = datetime.fromtimestamp(seconds, zone).date()
    except (ValueError, OverflowError, OSError):
        return None
    return day if day.year >= 2000 else None


def copied_together(times: Mapping[str, float]) -> frozenset[str]:
    """The files whose time only says when they were copied: those within one minute, if they are most."""
    ordered = sorted(times, key=times.__getitem__)
    copied: set[str] = set()
    most = max(2, len(ordered) // 2 + 1)
    covered = 0
    for first in range(len(ordered) - most + 1):
        if times[ordered[first + most - 1]] - times[ordered[first]] <= _MINUTE:
            copied.update(ordered[max(first, covered) : first + most])
            covered = first + most
    return frozenset(copied)
