"""One pass over the Markdown events: blocks, headings, links, code and comments, by line."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Any

import pyromark

from recallboard import limits
from recallboard.analyze.plain import plain_text
from recallboard.model.document import Block, BlockKind, Heading, Link, LinkKind
from recallboard.text.markdown import OPTIONS


@dataclass(slots=True)
class Node:
    """A block while the file is being read."""

    kind: BlockKind
    start: int
    end: int
    children: list["Node"] = field(default_factory=list)
    """A list's items, an item's own items, or a table's rows."""
    ordered: bool = False
    checked: bool | None = None


@dataclass(slots=True)
class Outline:
    blocks: list[Node] = field(default_factory=list)
    """Top-level ones only, without headings and comments."""
    headings: list[Heading] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    code_lines: set[int] = field(default_factory=set)
    comments: list[tuple[int, int, str]] = field(default_factory=list)
    past_limit: str = ""

    def leaves(self) -> tuple[Block, ...]:
        """The blocks, with each list as its items and each table as its rows."""
        nodes = (leaf for node in self.blocks if node.kind is not BlockKind.RULE for leaf in node.children or (node,))
        return tuple([_shared_block(node.kind, node.start, node.end, node.checked) for node in nodes])


_shared_block = lru_cache(maxsize=8192)(Block)


_KINDS = {
    "Paragraph": BlockKind.PARAGRAPH,
    "HtmlBlock": BlockKind.PARAGRAPH,
    "FootnoteDefinition": BlockKind.PARAGRAPH,
    "List": BlockKind.LIST,
    "Table": BlockKind.TABLE,
    "CodeBlock": BlockKind.CODE,
    "BlockQuote": BlockKind.QUOTE,
}
_TABLE_RULE = re.compile(r"[ >]*+\|?(?: *+:?-++:? *+\|)++(?: *+:?-++:?)? *")
_LONGEST_UNDERLINED_HEADING = 60
LONGEST_HEADING = 1000
"""What counts of a heading or a lead-in, which every entry below it carries."""


def read_outline(lines: list[str], body_start: int) -> Outline:
    body_lines = lines[body_start - 1 :]
    body = "\n".join(body_lines)
    if past_limit := _past_size_limit(body, body_lines):
        return Outline(past_limit=past_limit)
    return _Walker(lines, body, body_start).walk()


def _past_size_limit(body: str, lines: list[str]) -> str:
    if len(body) > limits.MARKUP and sum(map(body.count, "\n*_`[]<>|&\\~!")) > limits.MARKUP:
        return f"it has over {limits.MARKUP:,} lines and Markdown marks"
    # Short rows are padded to the header's width, so a small file can hold a huge table.
    cells = columns = 0
    for line in lines if "|" in body else ():
        if not line.strip():
            columns = 0
        elif not columns and "|" in line and _TABLE_RULE.fullmatch(line):
            columns = line.strip(" >|").count("|") + 1
        cells += columns
    return f"its tables have over {limits.TABLE_CELLS:,} cells" if cells > limits.TABLE_CELLS else ""


class _Walker:
    def __init__(self, lines: list[str], body: str, body_start: int) -> None:
        self.lines, self.body, self.before = lines, body, body_start - 1
        own = lines[self.before :]
        sizes = map(len, own) if body.isascii() else (len(line.encode()) for line in own)
        self.offsets = [0, *accumulate(size + 1 for size in sizes)]
        self.outline = Outline()
        self.open_items: dict[int, Node] = {}
        self.headings: list[tuple[int, str, int]] = []

    def walk(self) -> Outline:
        depth = 0
        events: Any = pyromark.events_with_range(self.body, options=OPTIONS)
        for event, place in events:
            if type(event) is str:
                if event == "Rule" and depth == 0:
                    self.outline.blocks.append(Node(BlockKind.RULE, *self.span(place)))
            elif "Text" in event:
                continue
            elif "End" in event:
                depth -= 1
            elif "Start" in event:
                self.start(event["Start"], place, depth)
                depth += 1
                if depth > limits.NESTING:
                    return Outline(past_limit=f"it is nested over {limits.NESTING} levels deep")
            elif "TaskListMarker" in event:
                line = self.span(place)[0]
                for item in self.open_items.values():
                    if item.start == line:
                        item.checked = event["TaskListMarker"]
            elif event.get("InlineHtml", "").startswith("<!--"):
                self.outline.comments.append((*self.span(place), event["InlineHtml"][4:-3].strip()))
        self.close_headings()
        return self.outline

    def span(self, place: dict[str, int]) -> tuple[int, int]:
        start = bisect_right(self.offsets, place["start"]) + self.before
        end = max(start, bisect_right(self.offsets, place["end"] - 1) + self.before)
        if end > start and not self.lines[end - 1][: place["end"] - self.offsets[end - self.before - 1]].strip():
            end -= 1  # A block's range can run into the next line's indentation.
        while end > start and not self.lines[end - 1].strip():
            end -= 1
        return start, end

    def start(self, tag: Any, place: dict[str, int], depth: int) -> None:
        detail: Any
        name, detail = (tag, None) if type(tag) is str else next(iter(tag.items()))
        blocks = self.outline.blocks
        if name == "Item":
            self.add_item(place, depth)
        elif name == "TableRow" and depth == 1:
            blocks[-1].children.append(Node(BlockKind.ROW, *self.span(place)))
        elif name in ("Link", "Image"):
            self.add_link(name, detail, place)
        elif name == "Heading" and depth == 0:
            self.add_heading(int(detail["level"][1]), *self.span(place))
        elif name in _KINDS and (depth == 0 or name in ("CodeBlock", "HtmlBlock")):
            start, end = self.span(place)
            if name == "CodeBlock":
                self.outline.code_lines.update(range(start, end + 1))
            only_comments = name == "HtmlBlock" and self.add_comments(start, end)
            if depth == 0 and blocks and start <= blocks[-1].end:  # Two footnotes can share a line.
                blocks[-1].end = max(end, blocks[-1].end)
            elif depth == 0 and not only_comments:
                blocks.append(Node(_KINDS[name], start, end, ordered=name == "List" and detail is not None))

    def add_item(self, place: dict[str, int], depth: int) -> None:
        top = self.outline.blocks[-1]
        parent = top if depth == 1 else self.open_items.get(1) if depth == 3 else None
        if parent is not None and top.kind is BlockKind.LIST:
            self.open_items[depth] = Node(BlockKind.ITEM, *self.span(place))
            parent.children.append(self.open_items[depth])

    def add_link(self, name: str, detail: dict[str, Any], place: dict[str, int]) -> None:
        if detail["link_type"] == "Email":
            return
        is_wiki = isinstance(detail["link_type"], dict)
        kind = LinkKind.IMAGE if name == "Image" else LinkKind.WIKI if is_wiki else LinkKind.MARKDOWN
        self.outline.links.append(Link(kind, detail["dest_url"], self.span(place)[0]))

    def add_heading(self, level: int, start: int, end: int) -> None:
        text = self.lines[start - 1].strip()
        if end == start:
            text = text.lstrip("#").rstrip("#") if text.endswith((" #", "##")) else text.lstrip("#")
        elif level == 2 and (end > start + 1 or len(text) > _LONGEST_UNDERLINED_HEADING or text[-1:] in ".。*_"):
            # Prose with a rule right under it: a heading to the parser, but not to a reader.
            self.outline.blocks += [Node(BlockKind.PARAGRAPH, start, end - 1), Node(BlockKind.RULE, end, end)]
            return
        self.headings.append((level, plain_text(text[:LONGEST_HEADING], whole_lines=False), start))

    def add_comments(self, start: int, end: int) -> bool:
        """Record an HTML block's comments, and say whether it holds nothing else."""
        before, *parts = "\n".join(self.lines[start - 1 : end]).split("<!--")
        line, outside = start + before.count("\n"), before
        for part in parts:
            comment, _, after = part.partition("-->")
            self.outline.comments.append((line, line + comment.count("\n"), comment.strip()))
            line += part.count("\n")
            outside += after.strip()
        return not outside.strip()

    def close_headings(self) -> None:
        next_start = dict.fromkeys(range(1, 7), len(self.lines) + 1)
        for level, text, line in reversed(self.headings):
            end = next_start[level] - 1
            while end > line and not self.lines[end - 1].strip():
                end -= 1
            self.outline.headings.append(Heading(level, text, line, end))
            next_start.update(dict.fromkeys(range(level, 7), line))
        self.outline.headings.reverse()
