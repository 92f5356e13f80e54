"""Weighs what a file says about its age against what git and the file system know."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

from recallboard.analyze.stated_dates import OPEN_YEAR, STAMPS, written_on
from recallboard.model.document import Dated, DateSource, Document, Entry
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import FileDates
from recallboard.text.dates import Mention

_NO_DATE = "Nothing dates this file. Add a `Last updated: YYYY-MM-DD` line, or keep it in git."
_RENEWING = (DateSource.REVIEW, DateSource.STAMP, DateSource.FRONT_MATTER)
_ZONE_SLACK = timedelta(days=1)


def with_dates(document: Document, dates: FileDates, as_of: date) -> Document:
    document = with_years(document, as_of)
    entries = tuple(_date_entry(entry, document, dates, as_of) for entry in document.entries)
    updated = _updated(document, entries, dates, as_of)
    gap = "" if updated else dates.gap or _NO_DATE
    return replace(
        document, entries=entries, updated=updated, date_gap=gap, changes=dates.changes, line_origins=dates.line_origins
    )


def with_years(document: Document, as_of: date) -> Document:
    """Gives a year to the dates that state none: a stamp looks back from today, and text from the file's last date."""
    if document.year_hints is None:
        return document
    near = max((day for day in document.year_hints if day <= as_of), default=as_of)

    def settled(found: Iterable[Dated]) -> tuple[Dated, ...]:
        days = ((dated, _in_a_year(dated, as_of, near)) for dated in found)
        return tuple(dated if day == dated.day else dated.changed(day=day) for dated, day in days if day)

    entries = []
    for entry in document.entries:
        if any(dated.day.year == OPEN_YEAR for dated in entry.stated):
            stated, labels = settled(entry.stated), settled(entry.labels)
            written = written_on((dated for dated in stated if (dated.line or 0) >= document.body_start), labels)
            entry = entry.changed(stated=stated, labels=labels, written=written, dated=written)
        entries.append(entry)
    day = document.day and _in_a_year(Dated(document.day, DateSource.FRONT_MATTER), as_of, near)
    return replace(document, entries=tuple(entries), stamps=settled(document.stamps), day=day, year_hints=None)


def _in_a_year(dated: Dated, as_of: date, near: date) -> date | None:
    if dated.day.year != OPEN_YEAR:
        return dated.day
    mention = Mention(0, 0, None, dated.day.month, dated.day.day)
    looks_back = dated.source in (*STAMPS, DateSource.HEADING)
    return mention.resolve(as_of, ahead=0) if looks_back else mention.resolve(near)


def _latest(candidates: Iterable[Dated | None]) -> Dated | None:
    return max(filter(None, candidates), key=lambda dated: dated.day, default=None)


def _updated(document: Document, entries: tuple[Entry, ...], dates: FileDates, as_of: date) -> Dated | None:
    stamps = [stamp for stamp in document.stamps if stamp.day <= as_of]
    if document.layer is Layer.DAILY and document.day:
        return next((stamp for stamp in stamps if stamp.day == document.day), None)
    if dates.committed:
        return _latest([*stamps, Dated(dates.committed, DateSource.GIT)])
    file_time = Dated(dates.modified, DateSource.FILE_TIME) if dates.modified else None
    if file_time and dates.changes:  # Edited since its last commit.
        return _latest([*stamps, file_time])
    # The days in a skill's body are those of its subject, such as a court case or an example.
    entries = () if document.layer is Layer.SKILLS else entries
    labelled = [dated for entry in entries for dated in entry.labels if dated.day <= as_of]
    if stamps or labelled:
        # Stamps are often left behind, so any later day that the file reports outranks them.
        return _latest([*stamps, *labelled, *(entry.dated for entry in entries)])
    return file_time


def _date_entry(entry: Entry, document: Document, dates: FileDates, as_of: date) -> Entry:
    if not dates.line_days and len(entry.labels) <= 1 and (entry.written is None or entry.written.day <= as_of):
        return entry  # Nothing to weigh, as for most entries of daily notes.
    days = [
        day
        for number, day in enumerate(dates.line_days[entry.start - 1 : entry.end], entry.start)
        if document.lines[number - 1].strip()
    ]
    known = [day for day in days if day]
    # A date later than the commit that wrote it was a plan.
    horizon = min(as_of, max(known) + _ZONE_SLACK) if known and len(known) == len(days) else as_of
    labels = [dated for dated in entry.labels if dated.day <= horizon]
    written = entry.written if entry.written and entry.written.day <= horizon else None
    written = written or next(iter(labels), None)
    if written is None and known and len(known) == len(days):
        written = Dated(min(known), DateSource.GIT)
    edited = known and (len(set(days)) > 1 or not labels)
    dated = _latest(
        [
            written,
            *(label for label in labels if label.source in _RENEWING or entry.start <= (label.line or 0)),
            Dated(max(known), DateSource.GIT) if edited else None,
        ]
    )
    return entry if (written, dated) == (entry.written, entry.dated) else entry.changed(written=written, dated=dated)
