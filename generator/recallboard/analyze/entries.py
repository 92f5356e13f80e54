"""Decides where entries begin and end: each is the smallest passage that stands alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from recallboard.analyze.fields import label_role, role_of
from recallboard.analyze.outline import Node, Outline
from recallboard.analyze.sections import Section, nest_sections, split_footer
from recallboard.analyze.stories import (
    continues,
    introduces,
    is_collection,
    is_one_topic,
    is_one_trouble,
    is_record,
    story_length,
    tells_story,
)
from recallboard.model.document import BlockKind, Heading, Shape
from recallboard.model.vocabulary import Layer, Role

_BLOCK_SEPARATOR = "§"
_LONGEST_DAILY_STORY = 120
_SHORT_LIST = 5
_SHORT_PROSE = 2
_TERSE_POINT = 160
"""Bytes. Points longer than this say enough to stand alone."""
_LONGEST_LEAD = 120


class Cut(NamedTuple):
    start: int
    end: int
    shape: Shape
    headings: tuple[Heading, ...] = ()
    """Outermost first; a section's own comes last."""
    section: tuple[int, int] | None = None
    lead: int | None = None
    """The line that introduces its list, or its table's header."""
    checked: bool | None = None


def cut_entries(lines: list[str], body_start: int, outline: Outline, layer: Layer, role: Role) -> list[Cut]:
    """Cuts come in order and never overlap."""
    if outline.past_limit:
        return []
    if role is Role.ONE_MEMORY:
        whole = _trimmed(lines, body_start, len(lines))
        return [Cut(*whole, Shape.FILE)] if whole else []
    separators = [
        number
        for number, line in enumerate(lines, 1)
        if _BLOCK_SEPARATOR in line and line.strip() == _BLOCK_SEPARATOR and number not in outline.code_lines
    ]
    if separators := [number for number in separators if number >= body_start]:
        bounds = zip([body_start - 1, *separators], [*separators, len(lines) + 1], strict=True)
        return [Cut(*span, Shape.BLOCK) for above, below in bounds if (span := _trimmed(lines, above + 1, below - 1))]
    blocks, footer = split_footer(outline)
    cuts = _Cutter(lines, layer).section_cuts(nest_sections(outline.headings, blocks))
    return [*cuts, *(Cut(block.start, block.end, Shape.PARAGRAPH) for block in footer)]


def _trimmed(lines: list[str], start: int, end: int) -> tuple[int, int] | None:
    filled = [number for number in range(start, end + 1) if lines[number - 1].strip()]
    return (filled[0], filled[-1]) if filled else None


@dataclass(slots=True)
class _Group:
    """A paragraph, a list or a table, or a paragraph with the list that it introduces."""

    lead: Node | None
    points: list[Node]
    end: int
    """Takes in the code and the quotes that follow."""
    container: Node | None = None


class _Cutter:
    def __init__(self, lines: list[str], layer: Layer) -> None:
        self._lines, self._layer = lines, layer

    def section_cuts(self, section: Section) -> Iterator[Cut]:
        if section.headings and self._is_one_entry(section):
            yield _whole(section, section.end)
            return
        if section.body:
            span = (section.headings[-1].line, section.body[-1].end) if section.headings else None
            cut = partial(Cut, headings=section.headings, section=span)
            for group in self._groups(section.body):
                yield from self._group_cuts(group, cut)
        parts = [part for part in section.parts if part.end]
        roles = [role_of(part.title) for part in parts]
        at = 0
        while at < len(parts):
            if length := story_length(roles, at):
                yield _whole(parts[at], parts[at + length - 1].end)
            else:
                yield from self.section_cuts(parts[at])
            at += length or 1

    def _is_one_entry(self, section: Section) -> bool:
        heading, daily = section.headings[-1], self._layer is Layer.DAILY
        if is_record(heading.text):
            return not any(is_record(part.title) for part in section.parts)
        if section.parts:
            return self._parts_are_fields(section)
        points = [point for block in section.body for point in block.children]
        if any(point.checked is not None for point in points):
            return False
        roles = self._roles([*(block for block in section.body if block.kind is BlockKind.PARAGRAPH), *points])
        if heading.level == 1:
            return tells_story(roles) and _mostly_labelled(roles)
        if not points and sum(block.kind is BlockKind.PARAGRAPH for block in section.body) <= _SHORT_PROSE:
            return tells_story(roles) or not is_collection(heading.text)
        if any(block.kind is BlockKind.TABLE for block in section.body):
            return tells_story(roles)
        size = sum(len(line.encode()) for line in self._lines[heading.line : section.end])
        count = len(points) or len(section.body)
        return is_one_topic(heading.text, roles, count, terse_diary=daily and size <= count * _TERSE_POINT)

    def _parts_are_fields(self, section: Section) -> bool:
        heading, roles = section.headings[-1], [role_of(part.title) for part in section.parts]
        # A day's own outline often has the headings of a story: Context, Issues, Lessons.
        is_day = section.end - heading.line > _LONGEST_DAILY_STORY or (heading.level == 1 and "cause" not in roles)
        if (is_day and self._layer is Layer.DAILY) or any(is_record(part.title) for part in section.parts):
            return False
        return (_mostly_labelled(roles) and tells_story(roles)) or is_one_trouble(heading.text, roles)

    def _roles(self, blocks: Sequence[Node]) -> list[str | None]:
        """Of the label that leads each item, and each line of a paragraph."""
        spans = (
            range(block.start, (block.end if block.kind is BlockKind.PARAGRAPH else block.start) + 1)
            for block in blocks
        )
        return [label_role(self._lines[number - 1]) for span in spans for number in span]

    def _groups(self, body: Sequence[Node]) -> list[_Group]:
        groups: list[_Group] = []
        for block in body:
            last = groups[-1] if groups else None
            introduced = last is not None and not last.points and introduces(self._lines[last.end - 1])
            if last and introduced and block.kind is BlockKind.LIST:
                last.points, last.end, last.container = block.children, block.end, block
            elif block.kind in (BlockKind.LIST, BlockKind.TABLE):
                groups.append(_Group(None, block.children, block.end, block))
            elif last and (introduced or block.kind is BlockKind.CODE) and not _is_table(last):
                last.end = block.end
            else:
                groups.append(_Group(block, [], block.end))
        return groups

    def _group_cuts(self, group: _Group, cut: Callable[..., Cut]) -> Iterator[Cut]:
        lead, container = group.lead, group.container
        if container and _is_table(group):
            yield from (cut(row.start, row.end, Shape.ROW, lead=container.start) for row in group.points)
            return
        if lead and (not container or self._reads_as_one(lead, container)):
            yield cut(lead.start, group.end, Shape.PARAGRAPH)
            return
        introduction = None
        if lead and container:
            above = reversed(range(lead.start, container.start))
            introduction = next(number for number in above if introduces(self._lines[number - 1]))
            # A short introduction is only the list's label. Anything more says something itself.
            if introduction > lead.start or len(self._lines[introduction - 1]) > _LONGEST_LEAD:
                yield cut(lead.start, introduction, Shape.PARAGRAPH)
        for first, last in self._joined(group.points):
            end = group.end if last is group.points[-1] else last.end
            yield cut(first.start, end, Shape.BULLET, lead=introduction, checked=first.checked)

    def _reads_as_one(self, lead: Node, items: Node) -> bool:
        """Whether a list only spells out the paragraph above it: its steps, its story, or a few details."""
        if self._layer is Layer.STATE or any(item.checked is not None for item in items.children):
            return False
        roles = self._roles([lead, *items.children])
        if tells_story(roles):
            return True
        if is_collection(self._lines[lead.end - 1].strip("*:： ")):
            return False
        return len(items.children) <= _SHORT_LIST or items.ordered

    def _joined(self, items: Sequence[Node]) -> list[tuple[Node, Node]]:
        """The first and the last item of each point, since `- Fix: ...` goes on from the item above it."""
        joined: list[tuple[Node, Node]] = []
        told: list[str | None] = []
        for item, role in zip(items, self._roles(items), strict=True):
            if joined and continues(told, role) and item.checked is None and joined[-1][0].checked is None:
                joined[-1] = (joined[-1][0], item)
                told.append(role)
            else:
                joined.append((item, item))
                told = [role]
        return joined


def _mostly_labelled(roles: list[str | None]) -> bool:
    return 2 * roles.count(None) <= len(roles)


def _is_table(group: _Group) -> bool:
    return group.container is not None and group.container.kind is BlockKind.TABLE


def _whole(section: Section, end: int) -> Cut:
    span = (section.headings[-1].line, end)
    return Cut(*span, Shape.SECTION, section.headings, span)
