"""Writes a text's blocks, tying each to its lines."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from typing import Any

from recallboard.site.pages.markdown.callouts import Callout
from recallboard.site.pages.markdown.highlight import code_lines
from recallboard.site.pages.markdown.inline import InlineWriter
from recallboard.site.pages.markdown.links import Resolver, heading_anchor, unique
from recallboard.site.pages.markdown.margin import Margin, as_anchors

_COLOURED_CHARACTERS = 60_000
"""In one text. Colouring costs far more than all the rest."""


class BlockWriter(InlineWriter):
    """`top_heading` is the level of the outermost headings; with None they are paragraphs and nothing has an id."""

    def __init__(
        self,
        source: bytes,
        margin: Margin,
        resolve: Resolver | None,
        top_heading: int | None,
        callouts: Mapping[int, Callout],
    ) -> None:
        super().__init__(source, margin, resolve)
        self._callouts = callouts
        self._untitled: Callout | None = None
        """The callout that has just begun: the next heading is its title."""
        self.in_link = False
        self.ids = Counter[str]()
        """How often each heading's or footnote's id was asked for."""
        self._top_heading = top_heading
        self._outline: list[str] = []
        self._alignments: tuple[str, ...] = ()
        self._column = 0
        self._cell_tag = "th"
        self._cell_ids: list[str] = []
        self._item = 0
        self.colour_left = _COLOURED_CHARACTERS
        self.starts = {
            "Paragraph": lambda _, place: self._open("p", place),
            "Heading": self._heading,
            "BlockQuote": self._quote,
            "List": self._list,
            "Item": self._list_item,
            "CodeBlock": self._code_block,
            "HtmlBlock": self._html_block,
            "FootnoteDefinition": self._footnote,
            "Table": self._table,
            "TableHead": self._header_row,
            "TableRow": self._row,
            "TableCell": self._cell,
            "Link": self.link,
            "Image": self.image,
        }
        self.leaves |= {
            "SoftBreak": lambda _, place: self._break("\n", place),
            "HardBreak": lambda _, place: self._break("<br>\n", place),
            "Rule": self._rule,
            "TaskListMarker": self._task,
            "FootnoteReference": self._footnote_reference,
        }

    def _enter(self, place: Any) -> int:
        """Catch up with the lines above a block, and return its first."""
        self.line = line = self.line_at(place["start"])
        if not self.closers and self.margin.has_inserts(line - 1):
            self.out.append(self.margin.slot(0, line - 1))
        return line

    def _last_line(self, place: Any) -> int:
        end = place["end"]
        while end > place["start"] + 1 and self.source[end - 1] in b" \t\n":
            end -= 1
        return self.line_at(end - 1)

    def _may_have_inserts(self, place: Any) -> bool:
        return self.margin.has_inserts(self.line_at(place["end"] - 1))

    def _inserts(self, first: int, place: Any) -> str:
        if not self._may_have_inserts(place):
            return ""
        return self.margin.slot(first if self.closers else 0, self._last_line(place))

    def _open(self, tag: str, place: Any, css_class: str = "", finish: Callable[[], None] | None = None) -> None:
        """Start a block that holds text. Only a list item has room for anchors and inserts inside it alone."""
        margin, line, outer_class = self.margin, self._enter(place), self.inherited_class
        attributes, ids = margin.claim(line)
        is_marked = line in margin.classes
        if is_marked and (shared := margin.shared_class(line, self._last_line(place))) != outer_class:
            self.inherited_class = shared or outer_class
            css_class = f"{css_class} {shared}".strip()
        opening = f'<{tag}{attributes} class="{css_class}">' if css_class else f"<{tag}{attributes}>"
        if tag == "tr":
            self._cell_ids, ids = self._cell_ids + ids, []
        self.out.append(opening if not ids else opening + as_anchors(ids) if tag == "li" else as_anchors(ids) + opening)
        if finish or is_marked or self._may_have_inserts(place):
            self.closers.append(partial(self._close, tag, line, place, outer_class, finish))
        else:
            self.closers.append(f"</{tag}>\n")

    def _close(self, tag: str, line: int, place: Any, outer_class: str, finish: Callable[[], None] | None) -> None:
        if finish:
            finish()
        self.flush()
        self.inherited_class = outer_class
        inserts = self._inserts(line, place)
        if inserts and tag == "tr":
            inserts = f'<tr class="rb-note-row"><td colspan="{len(self._alignments)}">{inserts}</td></tr>'
        self.out.append(f"{inserts}</li>\n" if tag == "li" else f"</{tag}>\n{inserts}")

    def _wrap(self, opening: str, closing: str, place: Any) -> None:
        """Start a block that holds other blocks."""
        line = self._enter(place)
        self.out.append(self.margin.anchors(line - 1) + opening)

        def close() -> None:
            self.flush()
            ids, self._cell_ids = self._cell_ids, []
            self.out.append(closing + (as_anchors(ids) if ids else "") + self._inserts(line, place))

        self.closers.append(close)

    def _break(self, html: str, place: Any) -> None:
        self.line = self.line_at(place["end"])
        self.out.append(html + self.margin.anchors(self.line))

    def _rule(self, _: None, place: Any) -> None:
        self.out.append(self.margin.anchors(self._enter(place)) + "<hr>\n")

    def _heading(self, heading: dict[str, Any], place: Any) -> None:
        if self._untitled:
            return self._callout_title(self._untitled, place)
        if self._top_heading is None:
            return self._open("p", place, "rb-heading")
        # Levels follow the outline, so that none is skipped and none competes with the page's title.
        self._outline = [level for level in self._outline if level < heading["level"]] + [heading["level"]]
        tag = f"h{min(6, self._top_heading + len(self._outline) - 1)}"
        if self.margin.lines:
            return self._open(tag, place)

        def name() -> None:
            self.flush()
            anchor, self.words = unique(heading_anchor("".join(self.words or ())), self.ids), None
            self.out[index] = f'<span id="{anchor}"></span>{self.out[index]}'

        self._open(tag, place, finish=name)
        index, self.words = len(self.out) - 1, []
        return None

    def _quote(self, _: None, place: Any) -> None:
        self._untitled = self._callouts.get(place["start"])
        if self._untitled:
            self._wrap(f'<div class="rb-alert rb-alert-{self._untitled.style}">', "</div>\n", place)
        else:
            self._wrap("<blockquote>", "</blockquote>\n", place)

    def _callout_title(self, callout: Callout, place: Any) -> None:
        def name() -> None:
            if not self.text and len(self.out) == length:
                self.text.append(callout.default_title)

        self._open("p", place, "rb-alert-title", name)
        length, self._untitled = len(self.out), None

    def _list(self, first: int | None, place: Any) -> None:
        opening = "<ul>" if first is None else "<ol>" if first == 1 else f'<ol start="{first}">'
        self._wrap(opening, "</ul>\n" if first is None else "</ol>\n", place)

    def _list_item(self, _: None, place: Any) -> None:
        self._open("li", place)
        self._item = len(self.out) - 1

    def _task(self, is_done: bool, _: Any) -> None:
        opening, bracket, rest = self.out[self._item].partition(">")
        opening = (
            opening.replace(' class="', ' class="rb-task ') if " class=" in opening else f'{opening} class="rb-task"'
        )
        self.out[self._item] = opening + bracket + rest
        state = 'checked aria-label="Done"' if is_done else 'aria-label="To do"'
        self.out.append(f'<input type="checkbox" disabled {state}> ')

    def _code_block(self, kind: Any, place: Any) -> None:
        is_fenced = not isinstance(kind, str)
        language = kind["Fenced"].replace(",", " ").partition(" ")[0] if is_fenced else ""

        def html(code: str) -> tuple[str, ...]:
            self.colour_left -= len(code) if language else 0
            return code_lines(code, language if self.colour_left >= 0 else "")

        self._verbatim(
            '<div class="highlight"><pre tabindex="0"><code>', "</code></pre></div>\n", html, place, is_fenced
        )

    def _html_block(self, _: None, place: Any) -> None:
        is_comment = self.source[place["start"] : place["start"] + 8].lstrip().startswith(b"<!--")
        opening = f'<p class="rb-html{" rb-comment" if is_comment else ""}">'
        self._verbatim(opening, "</p>\n", code_lines, place, False)

    def _verbatim(
        self, opening: str, closing: str, html: Callable[[str], tuple[str, ...]], place: Any, is_fenced: bool
    ) -> None:
        line = self._enter(place)
        before = self.margin.slot(line, line) if is_fenced and self.margin.has_inserts(line) else ""
        self.out.append(before + self.margin.anchors(line))

        def close() -> None:
            lines = html(self.take_text().removesuffix("\n"))
            self.out.append(self.margin.preformatted(lines, line + is_fenced, opening, closing))
            self.out.append(self._inserts(line, place))

        self.closers.append(close)

    def _table(self, alignments: tuple[str, ...], place: Any) -> None:
        self._alignments = alignments
        opening = '<div class="rb-scroll" tabindex="0" role="group" aria-label="Table"><table><thead>'
        self._wrap(opening, "</tbody></table></div>\n", place)

    def _header_row(self, _: None, place: Any) -> None:
        self._row(None, place, "th")
        close_row = self.closers.pop()

        def close() -> None:
            if isinstance(close_row, str):
                self.out.append(close_row)
            else:
                close_row()
            # The line of dashes has no element of its own, so the body takes its anchor.
            attributes, self._cell_ids = self.margin.claim(self.line + 1)
            self.out.append(f"</thead><tbody{attributes}>")

        self.closers.append(close)

    def _row(self, _: None, place: Any, cell_tag: str = "td") -> None:
        self._column, self._cell_tag = 0, cell_tag
        self._open("tr", place)

    def _cell(self, *_: Any) -> None:
        alignment = self._alignments[self._column] if self._column < len(self._alignments) else "None"
        attributes, closing = "" if alignment == "None" else f' class="rb-{alignment.lower()}"', f"</{self._cell_tag}>"
        if ids := self._cell_ids:
            attributes += f' id="{ids.pop()}"'
            closing, self._cell_ids = as_anchors(ids) + closing, []
        self._column += 1
        self.out.append(f"<{self._cell_tag}{attributes}>")
        self.closers.append(closing)

    def _footnote(self, label: str, place: Any) -> None:
        anchor = f' id="{escape(unique(_footnote_anchor(label), self.ids))}"' if self._top_heading else ""
        self._wrap(f'<div class="rb-footnote"{anchor}><sup>{escape(label)}</sup> ', "</div>\n", place)

    def _footnote_reference(self, label: str, _: Any) -> None:
        is_linked = self._top_heading and not self.in_link
        html = f'<a href="#{escape(_footnote_anchor(label))}">{escape(label)}</a>' if is_linked else escape(label)
        self.out.append(f"<sup>{html}</sup>")


def _footnote_anchor(label: str) -> str:
    return "fn" + heading_anchor(label.casefold()).removeprefix("h")
