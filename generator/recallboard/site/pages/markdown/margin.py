"""What the page ties to a note's lines: anchors, marks and HTML of its own."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from recallboard.model.document import Entry
from recallboard.model.urls import entry_anchor

_ANCHORED_LINES = 100_000
"""Further down only entries have anchors, or a file of short lines would grow tenfold."""


class Mark(NamedTuple):
    """A block within these lines gets the class. Of a block that is only partly within them, each line does."""

    start: int
    end: int
    css_class: str


class Insert(NamedTuple):
    """The page's own HTML, to follow the innermost block that holds these lines."""

    end: int
    start: int
    html: str


class Margin:
    """Hands out each anchor and each insert once, as the writer moves down the lines."""

    def __init__(
        self,
        lines: Sequence[str] = (),
        entries: Iterable[Entry] = (),
        marks: Iterable[Mark] = (),
        inserts: Iterable[Insert] = (),
    ) -> None:
        self.lines = len(lines)
        self.anchored = 0
        """The last line that has its anchor."""
        self.placed: list[str] = []
        """The HTML for each slot."""
        self._ids = {at: [f"L{at}"] for at, line in enumerate(lines[:_ANCHORED_LINES], 1) if line.strip()}
        """By line: its own id, then those of the entries that start on it."""
        for entry in entries:
            self._ids.setdefault(entry.start, [f"L{entry.start}"]).append(escape(entry_anchor(entry.id)))
        self._waiting = deque(sorted(inserts, key=lambda insert: (insert.end, -insert.start)))
        self._due: list[Insert] = []
        classes: dict[int, dict[str, None]] = {}
        for mark in marks:
            for line in range(max(1, mark.start), min(self.lines, mark.end) + 1):
                classes.setdefault(line, {})[escape(mark.css_class)] = None
        self.classes: Mapping[int, str] = {line: " ".join(names) for line, names in classes.items()}

    def next_anchored(self, line: int) -> int | None:
        """That line, or the next that has an anchor."""
        return next((at for at in range(line, self.lines + 1) if at in self._ids), None) if line else None

    def ids(self, line: int) -> list[str]:
        """The ids not yet given out, up to this line's."""
        found: list[str] = []
        while self.anchored < line and self.anchored < self.lines:
            self.anchored += 1
            found += self._ids.get(self.anchored, ())
        return found

    def anchors(self, line: int) -> str:
        return as_anchors(ids) if self.anchored < line and (ids := self.ids(line)) else ""

    def claim(self, line: int) -> tuple[str, list[str]]:
        """The attributes of a block that starts on this line, and the other ids that are due with it."""
        if self.anchored >= line or (own := self._ids.get(line)) is None:
            return "", self.ids(line)
        others = own[1:] if self.anchored == line - 1 else self.ids(line - 1) + own[1:]
        self.anchored = line
        return f' id="{own[0]}"', others

    def shared_class(self, first: int, last: int) -> str:
        """The marks of these lines, if they all have the same."""
        css_class = self.classes.get(first, "")
        is_shared = css_class and all(self.classes.get(line) == css_class for line in range(first, last + 1))
        return css_class if is_shared else ""

    def has_inserts(self, last: int) -> bool:
        """Whether any may be due by the end of that line."""
        return bool(self._due) or (bool(self._waiting) and self._waiting[0].end <= last)

    def slot(self, first: int, last: int) -> str:
        """An empty element that stands for the inserts within these lines until the HTML has been sanitised."""
        while self._waiting and self._waiting[0].end <= last:
            self._due.append(self._waiting.popleft())
        inside = [insert.html for insert in self._due if insert.start >= first]
        if not inside:
            return ""
        self._due = [insert for insert in self._due if insert.start < first]
        self.placed.append("".join(inside))
        return f'<div data-slot="{len(self.placed) - 1}"></div>'

    def preformatted(self, lines: Sequence[str], first: int, opening: str, closing: str) -> str:
        """A block of lines, each with its anchors and marks. An insert splits it, so as to stand at its line."""
        if not self.lines:
            return opening + "\n".join(lines) + closing
        parts, last = [opening], first + len(lines) - 1
        for number, html in enumerate(lines, first):
            parts.append(self.anchors(number) + marked(html, self.classes.get(number, "")))
            if number < last:
                insert = self.slot(first, number) if self.has_inserts(number) else ""
                parts.append(closing + insert + opening if insert else "\n")
        return "".join([*parts, closing])


def as_anchors(ids: Iterable[str]) -> str:
    return "".join([f'<span id="{name}"></span>' for name in ids])


def marked(html: str, css_class: str) -> str:
    return f'<span class="rb-line {css_class}">{html}</span>' if css_class and html else html
