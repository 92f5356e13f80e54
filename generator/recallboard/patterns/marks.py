"""Entries that their writer has marked: with `#promote`, a `Recurrence-Count`, or the id of an error log."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from recallboard.model.document import Entry

LOG_ID = re.compile(r"\[?(?:LRN|ERR)-(\d{8})-\w{1,12}\]?")
_COUNT = re.compile(r"\d{1,6}(?!\d)")


@dataclass(frozen=True, slots=True)
class Marks:
    tagged: bool = False
    count: int = 0
    """How often the writer says that it has happened."""
    seen: tuple[date, ...] = ()
    """The days on which it was logged, first seen and last seen."""

    @property
    def queues(self) -> bool:
        """They make a candidate of one entry."""
        return self.tagged or self.count > 1


UNMARKED = Marks()


def marks_of(entry: Entry) -> Marks | None:
    tagged, logged = "promote" in entry.tags, LOG_ID.search(entry.text, 0, 200)
    fields = {field.label.lower(): field.text for field in entry.fields}
    counted = _COUNT.match(fields.get("recurrence-count", ""))
    if not (tagged or logged or counted) or fields.get("status", "").lower().startswith(("promoted", "wont_fix")):
        return None
    written = [fields[label][:10] for label in ("first-seen", "last-seen") if label in fields]
    days = set()
    for day in written or ([logged[1]] if logged else []):
        with suppress(ValueError):
            days.add(date.fromisoformat(day))
    return Marks(tagged, int(counted[0]) if counted else 0, tuple(sorted(days)))
