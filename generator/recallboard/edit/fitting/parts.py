"""Cuts a start-up file into the parts that could move, and says which should go first."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from itertools import groupby

from recallboard.edit import archive
from recallboard.edit.fitting.links import is_definition, linked_headings
from recallboard.edit.fitting.topics import is_topic, subject
from recallboard.edit.storage import TextFile
from recallboard.model.document import Document, Entry, Heading, LinkKind, Shape
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Kind, Layer, Origin
from recallboard.text.dates import find_dates
from recallboard.text.lexicon.cues import topics_in
from recallboard.text.marks import list_item

_LONG_LIST = 8
"""In a shorter one, the entries belong together."""
_STANDING = frozenset({"rules", "lessons", "decisions"})
_IN_PASSING = 0.25
"""The most of a record that may read as rules."""
_MANAGED = re.compile(r"<!--[^>]*?\b(?:(start|begin)|end)\b[^>]*-->", re.IGNORECASE)
"""A tool rewrites what stands between two such comments."""
_CLOSING_RULE = re.compile(r"\n\s*\n {0,3}(?:-{3,}|\*{3,}|_{3,})\s*\Z")


class Stage(IntEnum):
    """Nothing moves while a part of an earlier stage could."""

    PROMOTED = 0
    RECORD = 1
    """A section under a dated heading. It tells of one day, and is of little use in pieces."""
    SECTION = 2
    ENTRY = 3
    BULK = 4
    """A section without rules that is most of its file, and cannot be divided."""
    RULES = 5
    FIRM_RULES = 6
    """With a "must" or a "never"."""


@dataclass(frozen=True, slots=True)
class Part:
    document: Document
    start: int
    end: int
    above: tuple[Heading, ...]
    """The headings that it stands under, without the file's title."""
    heading: Heading | None
    """Its own; None for a single entry."""
    entries: Sequence[Entry]
    stage: Stage
    keeps_heading: bool = False
    """A link leads to its heading, which therefore stays."""
    is_logged: bool = False
    """It lies in one of many records, which share a file: an index line for each would fill the room again."""

    @property
    def text(self) -> str:
        return self.document.excerpt(self.start, self.end) + ("\n\n" if self.heading else "\n")

    @property
    def day(self) -> date | None:
        """That of its newest entry."""
        return max((entry.dated.day for entry in self.entries if entry.dated), default=None)

    @property
    def is_identity(self) -> bool:
        return self.document.layer is Layer.IDENTITY

    @property
    def order(self) -> tuple[Stage, bool, bool, float, int, date, int]:
        """Detail before rules, memory before identity, a log's rules first, old before new, whole before part.

        In an identity file the oldest text says who the agent is, so the longest goes, and as little else as may be.
        """
        rules, size = round(_size_of_rules(self.entries) / len(self.text), 1), len(self.text) * self.is_identity
        stands = self.stage >= Stage.RULES and not self.is_logged
        return self.stage, self.is_identity, stands, rules, -size, self.day or date.max, len(self.above)


def is_rule(entry: Entry) -> bool:
    """Generous, since a rule that is moved is no longer obeyed."""
    if entry.origin is not Origin.AUTHORED:
        return False
    return entry.assessment.is_rule or entry.assessment.kind is Kind.LESSON or "rule" in entry.cues


def _heads_a_record(heading: Heading) -> bool:
    """Dated rules and decisions still stand."""
    return any(find_dates(heading.text)) and _STANDING.isdisjoint(topics_in(heading.text))


def _size_of_rules(entries: Sequence[Entry]) -> int:
    return sum(len(entry.text) for entry in entries if is_rule(entry))


class Cutter:
    def __init__(
        self, memory: Memory, document: Document, file: TextFile, measure: Callable[[str], int], *, is_cut: bool
    ) -> None:
        self._document, self._file, self._measure, self._is_cut = document, file, measure, is_cut
        links = memory.links.get(document.path, ())
        self._linked = linked_headings(memory, document)
        # An import loads only from here, and a topic file is found only by its link here.
        self._fixed = {link.line for link in document.links if link.kind is LinkKind.IMPORT}
        self._fixed |= {one.link.line for one in links if one.document and is_topic(memory.by_path[one.document])}
        self._fixed |= {number for number, line in enumerate(document.lines, 1) if is_definition(line)}
        headings = document.headings
        is_titled = bool(headings) and headings[0].level == 1 and headings[0].end >= headings[-1].line
        self._headings = headings[is_titled:]
        dated = () if document.layer is Layer.IDENTITY else self._headings
        self._records = {heading for heading in dated if _heads_a_record(heading)}
        self._is_log = len({subject(heading.text) for heading in self._records}) >= _LONG_LIST
        self.last_line = _before_footer(document)

    def parts(self, most: int, bulk: int) -> list[Part]:
        """A section of more than `most` is taken by its subsections, and one of more than `bulk` by its entries."""
        first = self._headings[0].line if self._headings else self.last_line + 1
        loose = self._single(self._entries(1, first - 1), ())
        return [*loose, *self._sections(self._headings, (), most, bulk)]

    def _sections(
        self, headings: Sequence[Heading], above: tuple[Heading, ...], most: int, bulk: int
    ) -> Iterator[Part]:
        at = 0
        while at < len(headings):
            heading = headings[at]
            after = bisect_left(headings, heading.end + 1, at + 1, key=lambda other: other.line)
            yield from self._section(heading, headings[at + 1 : after], above, most, bulk)
            at = after

    def _section(
        self, heading: Heading, inner: Sequence[Heading], above: tuple[Heading, ...], most: int, bulk: int
    ) -> Iterator[Part]:
        end = min(heading.end, self.last_line)
        if above and end == min(above[-1].end, self.last_line):  # A closing rule belongs to the section above.
            end = _before_rule(self._document, end)
        entries = self._entries(heading.line, end)
        size = self._measure(self._document.excerpt(heading.line, end))
        has_rules = any(map(is_rule, entries)) or "rules" in topics_in(heading.text)
        is_free = bool(entries) and self._can_leave(heading.line, end) and self._linked.isdisjoint(inner)
        is_free = is_free and entries[-1].end <= end

        def whole(stage: Stage) -> Part:
            is_linked, is_logged = heading in self._linked, self._is_logged((*above, heading))
            return Part(self._document, heading.line, end, above, heading, entries, stage, is_linked, is_logged)

        is_promoted = all(entry.origin is not Origin.AUTHORED for entry in entries)
        is_one = len(entries) == 1 and entries[0].start == heading.line
        is_firm = any("rule" in entry.cues for entry in entries)
        if is_free and heading in self._records and size <= bulk and not is_promoted:
            # Most long reports hold a line that only reads like a rule.
            share = _size_of_rules(entries) / sum(len(entry.text) for entry in entries)
            if not has_rules or (self._is_cut and not is_firm and share <= _IN_PASSING):
                yield whole(Stage.RECORD)
                return
        if is_free and not has_rules and size <= (most if inner and not is_one else bulk):
            yield whole(Stage.PROMOTED if is_promoted else Stage.SECTION)
            return
        if not is_one:
            yield from self._single(self._entries(heading.line, inner[0].line - 1 if inner else end), (*above, heading))
            yield from self._sections(inner, (*above, heading), most, bulk)
        if is_free and not has_rules:
            yield whole(Stage.BULK)
        elif is_free and size <= bulk and (is_one or not inner or size <= most):
            yield whole(Stage.FIRM_RULES if is_firm else Stage.RULES)

    def _is_logged(self, headings: Sequence[Heading]) -> bool:
        return self._is_log and bool(headings) and headings[0] in self._records

    def _single(self, entries: Sequence[Entry], above: tuple[Heading, ...]) -> Iterator[Part]:
        """Entries of a long list that are no rules, and stand by themselves."""
        for _, run in groupby(entries, lambda entry: (entry.shape, entry.lead)):
            listed = list(run)
            for entry in listed if len(listed) >= _LONG_LIST or listed[0].shape is Shape.BLOCK else ():
                item = list_item(entry.text)
                is_alone = entry.shape in (Shape.BULLET, Shape.BLOCK, Shape.PARAGRAPH) and not entry.lead
                is_step = item is not None and (item.is_numbered or item.checked is False)
                if is_alone and not is_step and not is_rule(entry) and self._can_leave(entry.start, entry.end):
                    stage = Stage.ENTRY if entry.origin is Origin.AUTHORED else Stage.PROMOTED
                    is_logged = self._is_logged(above)
                    yield Part(self._document, entry.start, entry.end, above, None, (entry,), stage, False, is_logged)

    def _entries(self, start: int, end: int) -> Sequence[Entry]:
        entries = self._document.entries
        first, last = (bisect_left(entries, line, key=lambda entry: entry.start) for line in (start, end + 1))
        return entries[first:last]

    def _can_leave(self, start: int, end: int) -> bool:
        file, document = self._file, self._document
        if not self._fixed.isdisjoint(range(start, end + 1)) or not file.is_intact(start, end):
            return False
        marks = ((line, _MANAGED.fullmatch(f"<!--{text}-->")) for line, _, text in document.comments if line <= end)
        managed = [(line, bool(mark[1])) for line, mark in marks if mark]
        if managed and (managed[-1][0] >= start or (managed[-1][1] and _is_closed_later(document, end))):
            return False
        return not archive.why_bound(file, document, start, end)


def _is_closed_later(document: Document, line: int) -> bool:
    return any(first > line and _MANAGED.fullmatch(f"<!--{text}-->") for first, _, text in document.comments)


def _before_rule(document: Document, end: int) -> int:
    found = _CLOSING_RULE.search(document.excerpt(max(end - 4, 1), end))
    return end - found[0].count("\n") if found else end


def _before_footer(document: Document) -> int:
    """The last line of the file's last section, without the words that sign the file off."""
    last_heading = document.headings[-1].line if document.headings else 0
    footer = [entry for entry in document.entries if 0 < last_heading < entry.start and not entry.headings]
    stamps = [
        stamp.line
        for stamp in document.stamps
        if stamp.line and stamp.line > max(last_heading, len(document.lines) - 5)
    ]
    starts = [entry.start for entry in footer] + (stamps if last_heading else [])
    end = min(starts, default=len(document.lines) + 1) - 1
    while end > 0 and not document.lines[end - 1].strip("-*_ " if starts else " "):
        end -= 1
    return end
