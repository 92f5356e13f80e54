"""The four ways to show Markdown. Each returns HTML that is safe to put in a page as it is."""

import re
from collections.abc import Callable, Iterable, Mapping

from recallboard import limits
from recallboard.model.document import Document
from recallboard.site.pages.markdown.blocks import BlockWriter
from recallboard.site.pages.markdown.callouts import find_callouts
from recallboard.site.pages.markdown.events import events_of, source_of, writable
from recallboard.site.pages.markdown.guard import sanitised
from recallboard.site.pages.markdown.highlight import code_lines
from recallboard.site.pages.markdown.inline import InlineWriter, TooDeepError
from recallboard.site.pages.markdown.links import Resolver, heading_lines
from recallboard.site.pages.markdown.margin import Insert, Margin, Mark
from recallboard.text.counting import count

_SLOT = re.compile(r'<div data-slot="(\d+)"></div>')
_OWN_FRAGMENT = re.compile(r'<a href="#([^"]*)"')
_LONGEST_EXCERPT = 50_000


def render_document(
    document: Document,
    *,
    resolve: Resolver | None = None,
    marks: Iterable[Mark] = (),
    after_entry: Mapping[str, str] | None = None,
    after_line: Mapping[int, str] | None = None,
    front_matter: bool = True,
) -> str:
    """A whole file, with an anchor for every entry and every line with text.

    `after_entry` (by entry id) and `after_line` hold trusted HTML. Each piece appears once, after the block
    that it belongs to. Front matter is shown as text, or left out but for its anchors.
    """
    text = document.text
    if document.plain_only and text.count("\n") > limits.PLAIN_LINES:
        *first, rest = text.removesuffix("\n").split("\n", limits.PLAIN_LINES)
        left_out = count(rest.count("\n") + 1, "more line")
        text = "\n".join([*first, f"… and {left_out}, not shown."])
    lines = writable(text).removesuffix("\n").split("\n")
    by_entry = after_entry or {}
    inserts = [Insert(entry.end, entry.start, by_entry[entry.id]) for entry in document.entries if entry.id in by_entry]
    inserts += [Insert(min(line, len(lines)), max(1, line), html) for line, html in (after_line or {}).items()]
    marks = list(marks)

    def written(write: Callable[[Margin], str]) -> str:
        margin = Margin(lines, document.entries, marks, inserts)
        html = sanitised(write(margin) + margin.anchors(len(lines)) + margin.slot(0, len(lines) + 1))
        return _SLOT.sub(lambda slot: margin.placed[int(slot[1])], html) if margin.placed else html

    def as_markdown(margin: Margin) -> str:
        head = lines[: document.body_start - 1]
        shown = _plain(head, margin, "rb-front-matter") if head and front_matter else ""
        body = "\n" * len(head) + "\n".join(lines[len(head) :])
        return shown + _blocks(body, margin, resolve, top_heading=2, document=document)

    if not document.plain_only:
        try:
            return written(as_markdown)
        except TooDeepError:
            pass
    return written(lambda margin: _plain(lines, margin))


def render_excerpt(text: str) -> str:
    """A few lines quoted on another page: no ids, no real headings, and local links as text."""
    return render_page(text, top_heading=None)


def render_page(text: str, resolve: Resolver | None = None, *, top_heading: int | None = 1) -> str:
    """Markdown that is not a note, such as a rule's page."""
    text = writable(text)
    if len(text) <= _LONGEST_EXCERPT:
        try:
            return sanitised(_blocks(text, Margin(), resolve, top_heading))
        except TooDeepError:
            pass
    return sanitised(_plain(text.split("\n"), Margin()))


def render_inline(text: str) -> str:
    """One line with emphasis and code, but no blocks or links, so that it can stand inside a link or a cell."""
    text = writable(text)
    if len(text) <= _LONGEST_EXCERPT:
        source, _ = find_callouts(source_of(text))
        try:
            return sanitised(InlineWriter(source).write(events_of(source)).strip())
        except TooDeepError:
            pass
    return " ".join(code_lines(text))


def _blocks(
    text: str, margin: Margin, resolve: Resolver | None, top_heading: int | None, document: Document | None = None
) -> str:
    source, callouts = find_callouts(source_of(text))
    writer = BlockWriter(source, margin, resolve, top_heading, callouts)
    if document and document.installed:  # These hold most of a workspace's code, and are seldom read.
        writer.colour_left = 0

    def checked(link: re.Match[str]) -> str:
        """A link to a heading that is not there leads nowhere, so it loses its address."""
        anchor = link[1]
        is_line = anchor[:1] == "L" and anchor[1:].isdigit()
        wanted = int(anchor[1:]) if is_line else heading_lines(document).get(anchor, 0) if document else 0
        if line := margin.next_anchored(wanted):
            return f'<a href="#L{line}"'
        return link.group() if anchor in writer.ids else "<a"

    return _OWN_FRAGMENT.sub(checked, writer.write(events_of(source)))


def _plain(lines: list[str], margin: Margin, css_class: str = "rb-plain") -> str:
    opening = f'<pre class="{css_class}" tabindex="0"><code>'
    html = margin.preformatted(code_lines("\n".join(lines)), 1, opening, "</code></pre>\n")
    return html + margin.slot(0, len(lines))
