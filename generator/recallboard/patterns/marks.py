"""Entries that their writer has marked: with `#promote`, a `Recurrence-Count`, or the id of an error log."""

import re
from dataclasses import dataclass
from datetime import date

from recallboard.model.document import Entry
from recallboard.patterns import cues
from recallboard.patterns.sentences import without_tags

_FIELD = r"(?im)^\W{{0,8}}{}\W{{1,8}}{}".format
_COUNT = re.compile(_FIELD("recurrence[-_ ]count", r"(\d{1,6})(?!\d)"))
_SEEN = re.compile(_FIELD("(?:first|last)[-_ ]seen", r"(\d{4}-\d\d-\d\d)"))
_CLOSED = re.compile(_FIELD("status", "(?:promoted|wont_fix)"))
_LOG_ID = re.compile(r"\[?(?:LRN|ERR)-(\d{8})-\w{1,12}\]?")
_LOG_FIELD = re.compile(_FIELD("(?:priority|status|area|source|reproducible|see also|recurrence.count|last.seen)", ""))


@dataclass(frozen=True, slots=True)
class Marks:
    tagged: bool = False
    count: int = 0
    """How often the writer says that it has happened."""
    seen: tuple[date, ...] = ()
    """The days on which it was logged, first seen and last seen."""


UNMARKED = Marks()


def marks_of(entry: Entry) -> Marks | None:
    if not entry.tags and "ecurrence" not in entry.text and "-20" not in entry.text[:200]:
        return None
    tagged = any(tag.lower().lstrip("#") == "promote" for tag in entry.tags)
    logged = _LOG_ID.search(entry.text, 0, 200)
    counted = _COUNT.search(entry.text)
    if not (tagged or logged or counted) or _CLOSED.search(entry.text):
        return None
    days = map(_day, _SEEN.findall(entry.text) or ([logged[1]] if logged else []))
    return Marks(tagged, int(counted[1]) if counted else 0, tuple(sorted({day for day in days if day})))


def without_bookkeeping(text: str) -> str:
    """An entry without its tags, its filing fields, and the id and labels that every entry of a log has."""
    is_log = _LOG_ID.search(text) or _COUNT.search(text)
    lines = (line for line in text.split("\n") if not _is_filing(line) and not (is_log and _is_log_form(line)))
    return without_tags(_LOG_ID.sub("", "\n".join(lines)))


def _is_filing(line: str) -> bool:
    label, colon, _ = line[:40].replace("：", ":").partition(":")
    return bool(colon) and cues.part_named(label) == "filing"


def _is_log_form(line: str) -> bool:
    return line.startswith("###") or _LOG_FIELD.match(line) is not None


def _day(written: str) -> date | None:
    try:
        return date.fromisoformat(written)
    except ValueError:
        return None
