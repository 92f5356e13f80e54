"""Writes what stands inside a block: text, emphasis, code, links and images."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from itertools import accumulate
from typing import Any

from recallboard import limits
from recallboard.model.document import Link, LinkKind
from recallboard.site.pages.markdown.events import FILLER, Event
from recallboard.site.pages.markdown.links import Resolver, fragment_anchor, is_local, web_address, with_links
from recallboard.site.pages.markdown.margin import Margin, marked

_EMPHASIS = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "del"}
_DEEPEST = 2 * limits.NESTING + 10
"""A level of a list is two elements."""


class TooDeepError(Exception):
    """The text nests beyond what a browser would show."""


class InlineWriter:
    """Alone, it writes a text as one line without blocks or links. Every string from a note is escaped here."""

    def __init__(self, source: bytes, margin: Margin | None = None, resolve: Resolver | None = None) -> None:
        self.source = source
        self.margin = margin or Margin()
        self.out: list[str] = []
        self.text: list[str] = []
        """Text not yet written. The parser splits it at every mark, and an address may span the pieces."""
        self.words: list[str] | None = None
        """Collects the plain text of a heading or an image."""
        self.line = 1
        self.inherited_class = ""
        self.closers: list[str | Callable[[], None]] = []
        self.starts: dict[str, Callable[[Any, Any], None]] = {}
        self.leaves: dict[str, Callable[[Any, Any], None]] = {"Code": self._code, "InlineHtml": self._html}
        self.in_link = True
        self._resolve = resolve
        line_starts = list(accumulate(map(len, source.splitlines(keepends=True)), initial=0))
        self.line_at: Callable[[int], int] = partial(bisect_right, line_starts[:-1] or [0])

    def write(self, events: Iterable[Event]) -> str:
        out, text, closers, starts, flush = self.out, self.text, self.closers, self.starts, self.flush
        value: Any
        for event, place in events:
            name, value = (event, None) if type(event) is str else event.popitem()
            if name == "Text" or name == "Html":
                text.append(value)
            elif name == "End":
                closer = closers.pop()
                if isinstance(closer, str):
                    if text:
                        flush()
                    out.append(closer)
                else:
                    closer()
            elif name == "Start":
                if text:
                    flush()
                name, value = (value, None) if type(value) is str else value.popitem()
                if start := starts.get(name):
                    start(value, place)
                else:
                    tag = _EMPHASIS.get(name)
                    out.append(f"<{tag}>" if tag else "")
                    closers.append(f"</{tag}>" if tag else " ")
                if len(closers) > _DEEPEST:
                    raise TooDeepError
            else:
                flush()
                self.leaves.get(name, self._space)(value, place)
        flush()
        # The handlers refer back to the writer, which would keep the whole page until the next collection.
        self.starts, self.leaves = {}, {}
        return "".join(out).replace(FILLER, "")

    def take_text(self) -> str:
        text = "".join(self.text).replace(FILLER, "")
        self.text.clear()
        if self.words is not None:
            self.words.append(text)
        return text

    def flush(self) -> None:
        if not self.text:
            return
        text = self.take_text()
        # Six searches for a fixed text are several times quicker than one pattern.
        if "&" in text or "<" in text or ">" in text or "@" in text or "://" in text or "www." in text:
            text = escape(text, quote=False) if self.in_link else with_links(text)
        if self.margin.classes:
            self.emit(text)
        else:
            self.out.append(text)

    def emit(self, html: str) -> None:
        css_class = self.margin.classes.get(self.line)
        self.out.append(marked(html, css_class) if css_class and css_class != self.inherited_class else html)

    def link(self, link: dict[str, Any], place: Any) -> None:
        kind = LinkKind.MARKDOWN if isinstance(link["link_type"], str) else LinkKind.WIKI
        target = ("mailto:" if link["link_type"] == "Email" else "") + link["dest_url"].replace(FILLER, "")
        opening, closing = self._link_tags(self._address(kind, target, place), link["title"], target)
        was_in_link, self.in_link, index = self.in_link, True, len(self.out)
        self.out.append(opening)

        def close() -> None:
            self.flush()
            self.out.append(("" if len(self.out) > index + 1 else escape(target)) + closing)
            self.in_link = was_in_link

        self.closers.append(close)

    def image(self, image: dict[str, Any], place: Any) -> None:
        """Only a local image is shown. A remote one would tell its host who reads the page."""
        target = image["dest_url"].replace(FILLER, "")
        address = self._address(LinkKind.IMAGE, target, place)
        outer_words, self.words, index, anchored = self.words, [], len(self.out), self.margin.anchored

        def close() -> None:
            self.take_text()
            description, self.words = "".join(self.words or ()), outer_words
            del self.out[index:]
            self.margin.anchored = anchored
            if address and is_local(target) and not target.startswith("#"):
                title = f' title="{escape(image["title"])}"' if image["title"] else ""
                self.out.append(f'<img src="{escape(address)}" alt="{escape(description)}"{title} loading="lazy">')
            else:
                opening, closing = self._link_tags(address, image["title"], target, ' class="rb-remote-image"')
                self.emit(opening + escape(description or target[:200], quote=False) + closing)

        self.closers.append(close)

    def _address(self, kind: LinkKind, target: str, place: Any) -> str | None:
        if target.startswith("#"):
            return f"#{fragment_anchor(target)}"
        if not is_local(target) and (kind is not LinkKind.WIKI or web_address(target)):
            return web_address(target)
        return self._resolve(Link(kind, target, self.line_at(place["start"]))) if self._resolve and target else None

    def _link_tags(self, address: str | None, title: str, target: str, attributes: str = "") -> tuple[str, str]:
        if address is None or self.in_link:
            return f'<span class="rb-unlinked" title="{escape(target[:200])}">', "</span>"
        attributes += "" if is_local(address) else ' rel="noreferrer nofollow"'
        attributes += f' title="{escape(title)}"' if title else ""
        return f'<a href="{escape(address)}"{attributes}>', "</a>"

    def _code(self, code: str, _: Any) -> None:
        self.text.append(code)
        self.emit(f"<code>{escape(self.take_text(), quote=False)}</code>")

    def _html(self, html: str, _: Any) -> None:
        self.text.append(html)
        text = escape(self.take_text(), quote=False)
        self.emit(f'<span class="rb-comment">{text}</span>' if html.startswith("<!--") else text)

    def _space(self, *_: Any) -> None:
        self.out.append(" ")
