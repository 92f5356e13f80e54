"""What the page ties to a note's lines: anchors, marks and HTML of its own."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from recallboard.model.document import Entry
from recallboard.model.urls import entry_anchor

_ANCHORED_LINES = 100_000
"""Further down only entries have anchors, or a file of blank lines would grow thirtyfold."""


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
        self, lines: int = 0, entries: Iterable[Entry] = (), marks: Iterable[Mark] = (), inserts: Iterable[Insert] = ()
    ) -> None:
        self.lines = lines
        self.anchored = 0
        """The last line that has its anchor."""
        self.placed: list[str] = []
        """The HTML for each slot."""
        self._entries: dict[int, list[str]] = {}
        for entry in entries:
            self._entries.setdefault(entry.start, []).append(escape(entry_anchor(entry.id)))
        self._waiting = deque(sorted(inserts, key=lambda insert: (insert.end, -insert.start)))
        self._due: list[Insert] = []
        classes: dict[int, dict[str, None]] = {}
        for mark in marks:
            for line in range(max(1, mark.start), min(lines, mark.end) + 1):
                classes.setdefault(line, {})[escape(mark.css_class)] = None
        self.classes: Mapping[int, str] = {line: " ".join(names) for line, names in classes.items()}

    def has_anchor(self, line: int) -> bool:
        return 0 < line <= self.lines and (line <= _ANCHORED_LINES or line in self._entries)

    def ids(self, line: int) -> list[str]:
        """The ids not yet given out, up to this line's."""
        found: list[str] = []
        while self.anchored < line and self.anchored < self.lines:
            self.anchored += 1
            if self.has_anchor(self.anchored):
                found.append(f"L{self.anchored}")
                found += self._entries.get(self.anchored, ())
        return found

    def anchors(self, line: int) -> str:
        return as_anchors(self.ids(line)) if self.anchored < line else ""

    def claim(self, line: int) -> tuple[str, list[str]]:
        """The attributes of a block that starts on this line, and the other ids that are due with it."""
        if line == self.anchored + 1 <= min(self.lines, _ANCHORED_LINES) and line not in self._entries:
            self.anchored = line
            return f' id="L{line}"', []
        ids = self.ids(line)
        if not ids or self.anchored != line or not self.has_anchor(line):
            return "", ids
        own = f"L{line}"
        ids.remove(own)
        return (f' id="{own}" data-line="{line}"' if line in self._entries else f' id="{own}"'), ids

    def shared_class(self, first: int, last: int) -> str:
        """The marks of these lines, if they all have the same."""
        css_class = self.classes.get(first, "")
        is_shared = css_class and all(self.classes.get(line) == css_class for line in range(first, last + 1))
        return css_class if is_shared else ""

    @property
    def has_inserts(self) -> bool:
        return bool(self._waiting or self._due)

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

    def preformatted(self, lines: Sequence[str], first: int) -> str:
        """Lines of HTML, each with its anchors and marks."""
        if not self.lines:
            return "\n".join(lines)
        return "\n".join(
            self.anchors(number) + marked(html, self.classes.get(number, ""))
            for number, html in enumerate(lines, first)
        )


def as_anchors(ids: Iterable[str]) -> str:
    return "".join([f'<span id="{name}"></span>' for name in ids])


def marked(html: str, css_class: str) -> str:
    return f'<span class="rb-line {css_class}">{html}</span>' if css_class and html else html
