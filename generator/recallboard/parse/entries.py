"""Decides where entries begin and end: each is the smallest passage that stands alone."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace

from recallboard.model.document import Heading, Shape
from recallboard.model.vocabulary import Layer, Role
from recallboard.parse.fields import STORY_ROLES, label_role, role_of
from recallboard.parse.outline import Block, BlockKind, Outline
from recallboard.parse.plain import plain_text

_RECORD_ID = re.compile(r"\[[A-Z]{2,5}-[0-9]{8}-\w+\]")
_BLOCK_SEPARATOR = "§"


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
    return list(_Cutter(lines, outline, layer).cuts())


def _trimmed(lines: list[str], start: int, end: int) -> tuple[int, int] | None:
    filled = [number for number in range(start, end + 1) if lines[number - 1].strip()]
    return (filled[0], filled[-1]) if filled else None


def _tells_one_story(roles: list[str | None]) -> bool:
    """Two or more parts of one account, and not the same parts over and over."""
    story = [role for role in roles if role in STORY_ROLES]
    return len(set(story)) >= 2 and bool({"context", "cause"} & set(story)) and story.count("cause") <= 1


class _Cutter:
    def __init__(self, lines: list[str], outline: Outline, layer: Layer) -> None:
        self.lines, self.layer, self.headings = lines, layer, outline.headings
        self.blocks = [block for block in outline.blocks if block.kind is not BlockKind.RULE]
        self.block_starts = [block.start for block in self.blocks]
        self.heading_lines = [heading.line for heading in self.headings]

    def cuts(self) -> Iterator[Cut]:
        yield from self.body_cuts(self.between(0, self.line_of_heading(0)))
        above: list[Heading] = []
        covered = 0
        for index, heading in enumerate(self.headings):
            if heading.line <= covered:
                continue
            above = [*(outer for outer in above if outer.level < heading.level), heading]
            has_parts = self.has_parts(index)
            blocks = self.between(heading.line, heading.end + 1 if has_parts else self.line_of_heading(index + 1))
            if not blocks:
                continue
            section = (heading.line, blocks[-1].end)
            if has_parts or self.is_one_entry(heading, blocks):
                covered = section[1]
                yield Cut(*section, Shape.SECTION, tuple(above), section)
            else:
                yield from (replace(cut, headings=tuple(above), section=section) for cut in self.body_cuts(blocks))

    def line_of_heading(self, index: int) -> int:
        return self.heading_lines[index] if index < len(self.headings) else len(self.lines) + 1

    def between(self, after: int, before: int) -> list[Block]:
        return self.blocks[bisect_left(self.block_starts, after + 1) : bisect_left(self.block_starts, before)]

    def has_parts(self, index: int) -> bool:
        """Whether its subheadings are fields (Problem, Fix) and not entries of their own."""
        heading = self.headings[index]
        if _RECORD_ID.match(heading.text):
            return True
        inner = self.headings[index + 1 : bisect_left(self.heading_lines, heading.end + 1)]
        top = min((part.level for part in inner), default=0)
        roles = [role_of(part.text) for part in inner if part.level == top]
        known = sum(role is not None for role in roles)
        return _tells_one_story(roles) and 2 * known >= len(roles) and (heading.level > 1 or "cause" in roles)

    def is_one_entry(self, heading: Heading, blocks: list[Block]) -> bool:
        roles = [
            label_role(self.lines[number - 1])
            for block in blocks
            for number in (
                range(block.start, block.end + 1)
                if block.kind is BlockKind.PARAGRAPH
                else (item.start for item in block.children)
            )
        ]
        is_container = role_of(heading.text) is not None or heading.level == 1
        if _tells_one_story(roles) and roles.count("context") <= 2:
            return heading.level > 1 or len(roles) <= 2 * sum(role is not None for role in roles)
        if not is_container and "cause" in roles and len(roles) <= 6:
            return True
        prose = all(block.kind in (BlockKind.PARAGRAPH, BlockKind.CODE, BlockKind.QUOTE) for block in blocks)
        return prose and not is_container and sum(block.kind is BlockKind.PARAGRAPH for block in blocks) <= 2

    def body_cuts(self, blocks: list[Block]) -> list[Cut]:
        cuts: list[Cut] = []
        for index, block in enumerate(blocks):
            previous = blocks[index - 1] if index else None
            introduced = previous is not None and self.introduces(previous)
            if block.kind is BlockKind.LIST and not (introduced and block.ordered and self.layer is not Layer.STATE):
                lead = previous.end if introduced and previous else None
                if introduced and previous and previous.start == previous.end == cuts[-1].start:
                    cuts.pop()
                cuts += (
                    Cut(item.start, item.end, Shape.BULLET, lead=lead, checked=item.checked) for item in block.children
                )
            elif block.kind is BlockKind.TABLE:
                cuts += (Cut(row.start, row.end, Shape.ROW, lead=block.start) for row in block.children)
            elif cuts and (introduced or (block.kind is BlockKind.CODE and cuts[-1].shape is not Shape.ROW)):
                cuts[-1] = replace(cuts[-1], end=block.end)
            else:
                cuts.append(Cut(block.start, block.end, Shape.PARAGRAPH))
        return cuts

    def introduces(self, block: Block) -> bool:
        if block.kind is not BlockKind.PARAGRAPH:
            return False
        line = self.lines[block.end - 1].strip()
        is_bold = line.startswith("**") and line.endswith("**") and line.count("**") == 2
        return is_bold or plain_text(line[-200:]).endswith((":", "："))
