"""Finds the part of an entry that a line names, so that correcting one value leaves the facts beside it."""

from collections.abc import Iterable, Iterator

from recallboard.analyze.outline import Node, read_outline
from recallboard.analyze.plain import first_line, plain_text
from recallboard.model.document import BlockKind, Document, Entry, Shape

_TITLE_LENGTH = 80


def part_at(document: Document, entry: Entry, start: int, end: int) -> Entry:
    """The innermost list item, row or block that holds these lines; the entry itself where that is how it opens."""
    if start <= entry.start:
        return entry
    blocks = read_outline(list(document.lines), document.body_start).blocks
    inside = [node for node in _nodes(blocks) if entry.start <= node.start and node.end <= entry.end]
    node = next((node for node in reversed(inside) if node.start <= start and end <= node.end), None)
    if node is None or (node is inside[0] and (entry.shape is not Shape.SECTION or node.end >= inside[-1].end)):
        return entry
    text = document.excerpt(node.start, node.end)
    plain, shape = plain_text(text.strip()), Shape.BULLET if node.kind is BlockKind.ITEM else Shape.PARAGRAPH
    title = first_line(plain, _TITLE_LENGTH)
    return entry.changed(
        start=node.start, end=node.end, shape=shape, text=text, plain=plain, title=title, checked=node.checked
    )


def _nodes(nodes: Iterable[Node]) -> Iterator[Node]:
    """Each before its children."""
    for node in nodes:
        if node.kind not in (BlockKind.LIST, BlockKind.TABLE, BlockKind.RULE):
            yield node
        yield from _nodes(node.children)
