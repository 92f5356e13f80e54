"""The dates that a file states, by line, each with what it is for."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from recallboard.analyze.fields import label_role
from recallboard.analyze.outline import Outline
from recallboard.model.document import Dated, DateSource, ReadProblem
from recallboard.text.dates import Mention, find_dates
from recallboard.text.front_matter import FrontMatter, lookup_text
from recallboard.text.lexicon import pattern
from recallboard.text.marks import list_item

OPEN_YEAR = 4
"""Stands for a year that is not stated. It is a leap year, so that it has every day."""
STAMPS = (DateSource.STAMP, DateSource.REVIEW)

_OPEN = date(OPEN_YEAR, 12, 31)
_CREATED_KEYS = ("date", "created", "created_at", "createdAt")
_UPDATED_KEYS = (
    *("updated", "updated_at", "updatedAt", "last_updated", "last-updated", "lastUpdated"),
    *("modified", "last_modified", "last-modified", "lastModified", "lastmod"),
)
_REVIEWED_KEYS = ("reviewed", "last_reviewed", "last-reviewed", "verified", "last_verified")
_HAS_LETTER = re.compile(r"[^\W_]").search
_NO_WORDS = re.compile(r"[\W\d_]*")
_BEFORE_THIS_CLAUSE = re.compile(r".*(?:[.;。；]\s|[。；，])")
_REACH = 40
_LONGEST_TIME_OF_DAY = 22
_MOST_ON_A_LINE = 50


class Stated(NamedTuple):
    dated: Dated
    is_label: bool = False
    """It dates its passage: in a heading or a date field, leading a line, or in brackets."""
    stands_alone: bool = False
    """The line is nothing but a stamp."""


@dataclass(slots=True)
class StatedDates:
    by_line: dict[int, list[Stated]] = field(default_factory=dict)
    front_matter: list[Dated] = field(default_factory=list)
    created: date | None = None
    year_hints: tuple[date, ...] | None = None
    problems: list[ReadProblem] = field(default_factory=list)

    def within(self, lines: Iterable[int]) -> list[Stated]:
        return [stated for line in lines for stated in self.by_line.get(line, ())]


def read_dates(text: str, lines: list[str], outline: Outline, front: FrontMatter, named: date | None) -> StatedDates:
    """A date whose year depends on today is put in `OPEN_YEAR`, for `dating` to settle."""
    mentions = [] if outline.past_limit else list(find_dates(text))
    found = StatedDates()
    if not mentions:
        return found
    certain = [day for mention in mentions if mention.year and (day := mention.resolve(_OPEN))]
    if not all(mention.year for mention in mentions):
        found.year_hints = tuple(sorted(set(certain)))
    day_first = _habit(mentions, [*certain, *filter(None, [named])])
    _read_front_matter(front, named, day_first, found)
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    headings = {heading.line for heading in outline.headings}
    for mention in mentions:
        number = bisect_right(starts, mention.start)
        is_crowded = len(found.by_line.get(number, ())) >= _MOST_ON_A_LINE
        if number < front.body_start or number in outline.code_lines or is_crowded:
            continue
        line, column = lines[number - 1], mention.start - starts[number - 1]
        after_column = column + mention.end - mention.start
        before, after = line[max(0, column - _REACH) : column].lower(), line[after_column : after_column + _REACH]
        source, opens_line = _source(before, number in headings)
        day = _day(mention, None if source in STAMPS else named, day_first)
        is_label = source is not DateSource.TEXT or _labels_passage(line, before, after, column)
        if day is None:
            if mention.ambiguous and is_label and not found.problems:
                found.problems.append(_ambiguity(number, mention))
            continue
        is_deadline = source in (DateSource.TEXT, DateSource.HEADING) and _is_deadline(before, after.lower(), line)
        # "- Updated 5 March: moved the database" is a point of its own, not a stamp for the file.
        says_more = list_item(line) and len(after.encode()) > _LONGEST_TIME_OF_DAY
        stands_alone = opens_line and column < _REACH and not says_more
        stated = Stated(Dated(day, source, number, is_deadline), is_label, stands_alone)
        found.by_line.setdefault(number, []).append(stated)
    return found


def _day(mention: Mention, named: date | None, day_first: bool | None) -> date | None:
    return (
        mention.resolve(named, day_first=day_first) if named else mention.resolve(_OPEN, day_first=day_first, ahead=0)
    )


def written_on(stated: Iterable[Dated], labels: Sequence[Dated]) -> Dated | None:
    """The nearest label that is no later stamp, else the last day that an entry's text reports."""
    if len(labels) == 1:
        return labels[0]
    if labels:
        nearest = next((label for label in labels if label.source not in STAMPS), labels[0])
        heading = next((label for label in labels if label.source is DateSource.HEADING), nearest)
        # A day before its heading's is one that the entry cites.
        return heading if heading.day > nearest.day else nearest
    return max((dated for dated in stated if not dated.is_deadline), key=lambda dated: dated.day, default=None)


def _habit(mentions: list[Mention], certain: list[date]) -> bool | None:
    """Whether the file writes the day first: by its unmistakable dates, else by which reading lies near them."""
    habits = {mention.day_first for mention in mentions} - {None}
    if habits:
        return habits.pop() if len(habits) == 1 else None
    ambiguous = [mention for mention in mentions if mention.ambiguous][:20]
    if not ambiguous or not certain:
        return None

    def is_near(day_first: bool) -> bool:
        days = [mention.resolve(certain[0], day_first=day_first) for mention in ambiguous]
        return all(day and min(abs((day - other).days) for other in certain) <= 14 for day in days)

    fits = [day_first for day_first in (True, False) if is_near(day_first)]
    return fits[0] if len(fits) == 1 else None


def _read_front_matter(front: FrontMatter, named: date | None, day_first: bool | None, found: StatedDates) -> None:
    data: Mapping[str, object] = front.data
    for key in (*_CREATED_KEYS, *_UPDATED_KEYS, *_REVIEWED_KEYS) if data else ():
        mention = next(find_dates(lookup_text(data, key)), None)
        line = front.key_lines.get(key, 1)
        if mention and (day := _day(mention, named, day_first)):
            source = DateSource.REVIEW if key in _REVIEWED_KEYS else DateSource.FRONT_MATTER
            found.front_matter.append(Dated(day, source, line))
            found.created = found.created or (day if key in _CREATED_KEYS else None)
        elif mention and mention.ambiguous and not found.problems:
            found.problems.append(_ambiguity(line, mention))


def _source(before: str, in_heading: bool) -> tuple[DateSource, bool]:
    """What kind of date follows these words, and whether a stamp's label opens the line."""
    for source, key in ((DateSource.STAMP, "stamp"), (DateSource.REVIEW, "review")):
        for label in pattern("dates", key).finditer(before):
            if not _HAS_LETTER(pattern("dates", "lead_in").sub("", before[label.end() :])):
                return source, bool(_NO_WORDS.fullmatch(before, 0, label.start()))
    return DateSource.HEADING if in_heading else DateSource.TEXT, False


def _labels_passage(line: str, before: str, after: str, column: int) -> bool:
    leads = column < _REACH and _NO_WORDS.fullmatch(before) is not None
    bracketed = before.endswith(("(", "（", "[", "| ")) and after.startswith((")", "）", "]", " |", ","))
    return leads or bracketed or label_role(line[:_REACH]) == "date"


def _is_deadline(before: str, after: str, line: str) -> bool:
    clause = _BEFORE_THIS_CLAUSE.sub("", before)
    if pattern("dates", "deadline_before").search(clause[-28:]) and not before.endswith(("(", "（")):
        return True
    return bool(pattern("dates", "deadline_after").match(after.lstrip(" *"))) or "[ ]" in line[:12]


def _ambiguity(line: int, mention: Mention) -> ReadProblem:
    message = "A date here can be read day first or month first, and the rest of the file does not settle which."
    options = (f"{mention.year}-{a:02}-{b:02}" for a, b in ((mention.month, mention.day), (mention.day, mention.month)))
    return ReadProblem("unreadable", line, message, f"Write it as {' or '.join(options)}.")
