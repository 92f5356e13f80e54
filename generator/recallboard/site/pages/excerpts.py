"""Short texts as HTML: passages from notes, and our own sentences."""

import html
import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from itertools import groupby

from markupsafe import Markup, escape

from recallboard.analyze.plain import without_pipes
from recallboard.model.document import Entry, Shape
from recallboard.site.pages.addresses import Anchor
from recallboard.site.pages.markdown import render_excerpt, render_inline
from recallboard.site.pages.wording import clip, long_day

_CODE = re.compile(r"`([^`\n]+)`")
_DASHES = re.compile(r"[\s|:-]+")


@lru_cache(maxsize=2048)
def excerpt(text: str, length: int = 700, lines: int = 10) -> Markup:
    """The start of a passage of Markdown, cut at a line's end where there is one."""
    text = _without_loose_rows(text.strip("\n"))
    kept = "\n".join(text[:length].split("\n")[:lines])
    if len(kept) < len(text):
        whole_lines = kept.rpartition("\n")[0]
        kept = whole_lines.rstrip() + " …" if len(whole_lines) > length // 2 else _ended(kept, text[len(kept)])
    return Markup(render_excerpt(kept))


def outline(entries: Iterable[Entry]) -> str:
    """The entries' Markdown, each run of them under the heading that it has in its file."""
    passages = []
    for headings, run in groupby(entries, lambda entry: entry.headings[1:][-1:]):
        below = list(run)
        if headings and below[0].shape is not Shape.SECTION:
            passages.append(f"\n### {headings[0]}")
        passages += [
            entry.text if entry.shape is Shape.BULLET else f"\n{without_pipes(entry.text)}\n" for entry in below
        ]
    return "\n".join(passages)


def inline(text: str, length: int = 200) -> Markup:
    return Markup(render_inline(clip(_without_loose_rows(text), length)))


def prose(text: str) -> Markup:
    """A message, in which only `code` has a meaning."""
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(text))))


def marked(words: Sequence[str]) -> Markup:
    """The first few of the words that decided something."""
    return Markup(
        f"<mark>{html.escape(' · '.join(clip(word, 80) for word in dict.fromkeys(words[:4])))}</mark>" if words else ""
    )


def link(anchor: Anchor) -> Markup:
    return Markup(f'<a href="{html.escape(anchor.href)}">{html.escape(anchor.text)}</a>')


def aged(day: date) -> Markup:
    """A day to which `dashboard.js` adds its age, so that the page stays the same from one day to the next."""
    return Markup(f'<time datetime="{day}">{long_day(day)}</time>')


def _ended(start: str, following: str) -> str:
    """Cut at a word's end, with code or bold that the cut left open closed again."""
    if not following.isspace() and " " in start[-20:]:
        start = start.rpartition(" ")[0]
    start = start.rstrip()
    line = start.rpartition("\n")[2]
    open_marks = "" if "```" in line else "`" * (line.count("`") % 2) + "**" * (_CODE.sub("", line).count("**") % 2)
    return f"{start}{open_marks} …"


def _without_loose_rows(text: str) -> str:
    """Rows quoted without their table's head would show as raw pipes, so each becomes a run of cells."""
    if "|" not in text:
        return text
    kept: list[str] = []
    for is_table, run in groupby(text.split("\n"), lambda line: line.lstrip().startswith("|")):
        lines = list(run)
        in_code = sum(line.lstrip().startswith(("```", "~~~")) for line in kept) % 2
        if is_table and not in_code and not (lines[1:] and _DASHES.fullmatch(lines[1])):
            lines = ["  \n".join(without_pipes(line.strip()) for line in lines if not _DASHES.fullmatch(line))]
        kept += lines
    return "\n".join(kept)
