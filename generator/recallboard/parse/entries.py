"""Decides where entries begin and end: each is the smallest passage that stands alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from recallboard.model.document import Heading, Shape
from recallboard.model.vocabulary import Layer, Role
from recallboard.parse.fields import label_role, role_of
from recallboard.parse.outline import Block, BlockKind, Outline
from recallboard.parse.stories import (
    continues,
    introduces,
    is_collection,
    is_one_topic,
    is_one_trouble,
    is_record,
    story_length,
    tells_story,
)

_BLOCK_SEPARATOR = "§"
_LONGEST_DAILY_STORY = 120
_SHORT_LIST = 5
_SHORT_PROSE = 2
_TERSE_POINT = 160
"""Bytes. Points longer than this say enough to stand alone."""
_LONGEST_FOOTER = 4


@dataclass(frozen=True, slots=True)
class Cut:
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
    if role is Role.ONE_MEMORY or outline.past_limit:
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
    blocks, footer = _split_footer(outline)
    cuts = _Cutter(lines, layer).section_cuts(_sections(outline.headings, blocks))
    return [*cuts, *(Cut(block.start, block.end, Shape.PARAGRAPH) for block in footer)]


def _trimmed(lines: list[str], start: int, end: int) -> tuple[int, int] | None:
    filled = [number for number in range(start, end + 1) if lines[number - 1].strip()]
    return (filled[0], filled[-1]) if filled else None


def _split_footer(outline: Outline) -> tuple[list[Block], list[Block]]:
    """A few lines under the file's last rule sign off the file, and do not belong to its last section."""
    blocks = outline.blocks
    last_heading = outline.headings[-1].line if outline.headings else 0
    for at in reversed(range(len(blocks))):
        if blocks[at].start < last_heading or blocks[-1].end - blocks[at].start > _LONGEST_FOOTER:
            break
        if blocks[at].kind is BlockKind.RULE:
            return blocks[:at], blocks[at + 1 :]
        if blocks[at].kind is not BlockKind.PARAGRAPH:
            break
    return blocks, []


@dataclass(slots=True)
class _Section:
    headings: tuple[Heading, ...]
    """Its own comes last. The file itself is a section with none."""
    body: list[Block] = field(default_factory=list)
    parts: list["_Section"] = field(default_factory=list)
    end: int = 0
    """The last line of its text, parts included; 0 while it has none."""

    @property
    def title(self) -> str:
        return self.headings[-1].text


def _sections(headings: Sequence[Heading], blocks: Sequence[Block]) -> _Section:
    path = [_Section(())]
    items: list[Heading | Block] = [*headings, *blocks]
    for item in sorted(items, key=lambda item: item.line if isinstance(item, Heading) else item.start):
        if isinstance(item, Heading):
            while path[-1].headings and path[-1].headings[-1].level >= item.level:
                path.pop()
            path[-1].parts.append(_Section((*path[-1].headings, item)))
            path.append(path[-1].parts[-1])
        elif item.kind is not BlockKind.RULE:
            path[-1].body.append(item)
            for section in path:
                section.end = item.end
    return path[0]


@dataclass(slots=True)
class _Group:
    """A paragraph, a list or a table, or a paragraph with the list that it introduces."""

    lead: Block | None
    points: list[Block]
    end: int
    """Takes in the code and the quotes that follow."""
    container: Block | None = None


class _Cutter:
    def __init__(self, lines: list[str], layer: Layer) -> None:
        self._lines, self._layer = lines, layer

    def section_cuts(self, section: _Section) -> Iterator[Cut]:
        if section.headings and self._is_one_entry(section):
            yield _whole(section, section.end)
            return
        if section.body:
            span = (section.headings[-1].line, section.body[-1].end) if section.headings else None
            for group in self._groups(section.body):
                for start, end, shape, lead, checked in self._group_cuts(group):
                    yield Cut(start, end, shape, section.headings, span, lead, checked)
        parts = [part for part in section.parts if part.end]
        roles = [role_of(part.title) for part in parts]
        at = 0
        while at < len(parts):
            if length := story_length(roles, at):
                yield _whole(parts[at], parts[at + length - 1].end)
            else:
                yield from self.section_cuts(parts[at])
            at += length or 1

    def _is_one_entry(self, section: _Section) -> bool:
        heading, daily = section.headings[-1], self._layer is Layer.DAILY
        if is_record(heading.text):
            return not any(is_record(part.title) for part in section.parts)
        if section.parts:
            roles = [role_of(part.title) for part in section.parts]
            mostly_fields = 2 * sum(role is not None for role in roles) >= len(roles)
            too_wide = daily and (
                section.end - heading.line > _LONGEST_DAILY_STORY or (heading.level == 1 and "cause" not in roles)
            )
            if too_wide or any(is_record(part.title) for part in section.parts):
                return False
            return (mostly_fields and tells_story(roles)) or is_one_trouble(heading.text, roles)
        points = [point for block in section.body for point in block.children]
        if any(point.checked is not None for point in points):
            return False
        roles = self._roles([*(block for block in section.body if block.kind is BlockKind.PARAGRAPH), *points])
        if heading.level == 1:
            return tells_story(roles) and 2 * sum(role is not None for role in roles) >= len(roles)
        if not points and sum(block.kind is BlockKind.PARAGRAPH for block in section.body) <= _SHORT_PROSE:
            return tells_story(roles) or not is_collection(heading.text)
        if any(block.kind is BlockKind.TABLE for block in section.body):
            return tells_story(roles)
        size = sum(len(line.encode()) for line in self._lines[heading.line : section.end])
        count = len(points) or len(section.body)
        return is_one_topic(heading.text, roles, count, terse_diary=daily and size <= count * _TERSE_POINT)

    def _roles(self, blocks: Sequence[Block]) -> list[str | None]:
        """Of the label that leads each item, and each line of a paragraph."""
        spans = (
            range(block.start, (block.end if block.kind is BlockKind.PARAGRAPH else block.start) + 1)
            for block in blocks
        )
        return [label_role(self._lines[number - 1]) for span in spans for number in span]

    def _groups(self, body: Sequence[Block]) -> list[_Group]:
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

    def _group_cuts(self, group: _Group) -> Iterator[tuple[int, int, Shape, int | None, bool | None]]:
        lead, container = group.lead, group.container
        if container and _is_table(group):
            yield from ((row.start, row.end, Shape.ROW, container.start, None) for row in group.points)
            return
        if lead and (not container or self._reads_as_one(lead, container)):
            yield lead.start, group.end, Shape.PARAGRAPH, None, None
            return
        introduction = None
        if lead and container:
            introduction = next(
                n for n in reversed(range(lead.start, container.start)) if introduces(self._lines[n - 1])
            )
            if introduction > lead.start:
                yield lead.start, introduction, Shape.PARAGRAPH, None, None
        stories = self._joined(group.points)
        for first, last in stories:
            yield (
                first.start,
                group.end if last is group.points[-1] else last.end,
                Shape.BULLET,
                introduction,
                first.checked,
            )

    def _reads_as_one(self, lead: Block, items: Block) -> bool:
        """Whether a list only spells out the paragraph above it: its steps, its story, or a few details."""
        if self._layer is Layer.STATE or any(item.checked is not None for item in items.children):
            return False
        roles = self._roles([lead, *items.children])
        if tells_story(roles):
            return True
        if is_collection(self._lines[lead.end - 1].strip("*:： ")):
            return False
        return len(items.children) <= _SHORT_LIST or items.ordered

    def _joined(self, items: Sequence[Block]) -> list[tuple[Block, Block]]:
        """The first and the last item of each point, since `- Fix: ...` goes on from the item above it."""
        joined: list[tuple[Block, Block]] = []
        told: list[str | None] = []
        for item, role in zip(items, self._roles(items), strict=True):
            if joined and continues(told, role) and item.checked is None and joined[-1][0].checked is None:
                joined[-1] = (joined[-1][0], item)
                told.append(role)
            else:
                joined.append((item, item))
                told = [role]
        return joined


def _is_table(group: _Group) -> bool:
    return group.container is not None and group.container.kind is BlockKind.TABLE


def _whole(section: _Section, end: int) -> Cut:
    span = (section.headings[-1].line, end)
    return Cut(*span, Shape.SECTION, section.headings, span)
