"""Short texts as HTML: passages from notes, and our own sentences."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from markupsafe import Markup, escape

from recallboard.analyze.plain import without_pipes
from recallboard.model.document import Entry, Shape
from recallboard.site.pages.markdown import render_excerpt, render_inline
from recallboard.site.pages.wording import clip

_CODE = re.compile(r"`([^`\n]+)`")


@lru_cache(maxsize=2048)
def excerpt(text: str, length: int = 700, lines: int = 10) -> Markup:
    """The start of a passage of Markdown, cut at a line's end where there is one."""
    text = without_pipes(text.strip("\n"))
    kept = "\n".join(text[:length].split("\n")[:lines])
    if len(kept) < len(text):
        whole_lines = kept.rpartition("\n")[0]
        kept = (whole_lines if len(whole_lines) > length // 2 else kept).rstrip() + " …"
    return Markup(render_excerpt(kept))


def outline(entries: Iterable[Entry]) -> str:
    """The entries' Markdown, each run of them under the heading that it has in its file."""
    passages = []
    for headings, run in groupby(entries, lambda entry: entry.headings[1:][-1:]):
        below = list(run)
        if headings and below[0].shape is not Shape.SECTION:
            passages.append(f"\n### {headings[0]}")
        passages += [entry.text if entry.shape is Shape.BULLET else f"\n{entry.text}\n" for entry in below]
    return "\n".join(passages)


def inline(text: str, length: int = 200) -> Markup:
    return Markup(render_inline(clip(text, length)))


def prose(text: str) -> Markup:
    """A message, in which only `code` has a meaning."""
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(text))))
