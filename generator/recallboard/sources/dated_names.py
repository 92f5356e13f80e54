"""The day that a file's name holds."""

import re
from datetime import date

_DAY = re.compile(r"(?<!\d)(20\d\d)[-_./年]?(\d\d)[-_./月]?(\d\d)(?!\d)")


def date_in_name(path: str) -> date | None:
    found = _DAY.search(path)
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None
