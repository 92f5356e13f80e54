"""Nests a file's blocks under its headings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from recallboard.analyze.outline import Node, Outline
from recallboard.model.document import BlockKind, Heading

_LONGEST_FOOTER = 4


def split_footer(outline: Outline) -> tuple[list[Node], list[Node]]:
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
class Section:
    headings: tuple[Heading, ...]
    """Its own comes last. The file itself is a section with none."""
    body: list[Node] = field(default_factory=list)
    parts: list["Section"] = field(default_factory=list)
    end: int = 0
    """The last line of its text, parts included; 0 while it has none."""

    @property
    def title(self) -> str:
        return self.headings[-1].text


def nest_sections(headings: Sequence[Heading], blocks: Sequence[Node]) -> Section:
    path = [Section(())]
    items: list[Heading | Node] = [*headings, *blocks]
    for item in sorted(items, key=lambda item: item.line if isinstance(item, Heading) else item.start):
        if isinstance(item, Heading):
            while path[-1].headings and path[-1].headings[-1].level >= item.level:
                path.pop()
            path[-1].parts.append(Section((*path[-1].headings, item)))
            path.append(path[-1].parts[-1])
        elif item.kind is not BlockKind.RULE:
            path[-1].body.append(item)
            for section in path:
                section.end = item.end
    return path[0]
