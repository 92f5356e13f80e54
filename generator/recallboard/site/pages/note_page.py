"""A note's page: a pure function of its Document and a `NoteContext`. Neither holds today's date."""

import re
from dataclasses import dataclass

from markupsafe import Markup

from recallboard.model.document import Document, Entry, LinkKind
from recallboard.model.vocabulary import Layer
from recallboard.site.pages.addresses import Anchor, Section
from recallboard.site.pages.markdown import Mark, render_document
from recallboard.site.pages.plan import Page
from recallboard.site.pages.templating import standalone_module, standalone_render
from recallboard.site.pages.wording import clip
from recallboard.text.lexicon import detect

_LANGUAGE_SAMPLE = 600
_SLOT = re.compile(r"<!--(\w+)-->")
"""A note's own comments are shown as text, so only ours are left in a body."""


@dataclass(frozen=True, slots=True)
class FindingLink:
    rule: str
    tone: str
    line: int
    href: str


@dataclass(frozen=True, slots=True)
class Doubt:
    """An entry to verify before acting on it."""

    entry: str
    is_stale: bool
    change: str
    """What has happened to a file that it names, if anything."""


@dataclass(frozen=True, slots=True)
class BodyLayout:
    """All that the Markdown writer needs beside the Document."""

    links: tuple[tuple[LinkKind, str, str], ...] = ()
    """(kind, target as written, address) of each local link that leads somewhere."""
    cuts: tuple[tuple[int, int], ...] = ()
    after_entries: tuple[str, ...] = ()
    after_lines: tuple[int, ...] = ()
    """The entries, by id, and the lines below which the page has something to say."""
    front_matter: bool = True


@dataclass(frozen=True, slots=True)
class NoteContext:
    """Everything else that the page shows. Findings and cuts come as HTML, since they quote other files."""

    body: BodyLayout
    owners: tuple[Anchor, ...]
    above: str
    """The findings about the whole file."""
    below: dict[str, str]
    """What follows each entry, by its id, and each line, by `L` and its number."""
    findings: tuple[FindingLink, ...]
    verdicts_left_out: int
    is_stale: bool
    doubts: tuple[Doubt, ...]
    """The most pressing first."""
    backlinks: tuple[Anchor, ...]
    topics: tuple[Anchor, ...]
    edit_url: str | None
    startup: Anchor | None
    skill: Anchor | None
    digest: Anchor | None
    previous: Anchor | None
    following: Anchor | None


@dataclass(frozen=True, slots=True)
class NoteText:
    """What `parts/document.html` is given."""

    document: Document
    context: NoteContext
    html: Markup
    repeats_title: bool
    """The text opens with the heading that the page already has."""
    language: str | None
    """Browsers draw Han characters differently for Chinese and Japanese."""

    @property
    def findings(self) -> tuple[FindingLink, ...]:
        return self.context.findings

    @property
    def doubted(self) -> list[tuple[Entry, str]]:
        entries = {entry.id: entry for entry in self.document.entries}
        return [(entries[doubt.entry], doubt.change) for doubt in self.context.doubts]


def note_body(document: Document, layout: BodyLayout) -> str:
    """The costly part: the text as sanitised HTML, with a slot for each remark."""
    addresses = {(kind, target): address for kind, target, address in layout.links}
    html = render_document(
        document,
        resolve=lambda link: addresses.get((link.kind, link.target)),
        marks=[Mark(start, end, "rb-cut") for start, end in layout.cuts],
        after_entry={entry: f"<!--{entry}-->" for entry in layout.after_entries},
        after_line={line: f"<!--L{line}-->" for line in layout.after_lines},
        front_matter=layout.front_matter,
    )
    # HTML lets these be left out, and they are a twentieth of a note's page.
    return html.replace("</li>\n", "").replace("</td>", "").replace("</tr>\n", "")


def note_page(document: Document, context: NoteContext, body: str) -> Page:
    assert document.url, "a withheld document has no page"
    title = clip(document.title) or document.path
    shared = standalone_module("parts/document.html", document.url)
    values = {"title": title, "text": note_text(document, context, body), "shared": shared}
    section = Section.SKILLS if document.layer is Layer.SKILLS else Section.AGENTS
    return Page(document.url, title, section, standalone_render("pages/document.html", document.url, values))


def note_text(document: Document, context: NoteContext, body: str) -> NoteText:
    verdicts = standalone_module("parts/entry.html", document.url or "").verdicts  # type: ignore[attr-defined]
    judged = {entry.id: entry for entry in document.entries if is_judged(entry)}
    stale = {doubt.entry for doubt in context.doubts if doubt.is_stale}

    def remark(slot: re.Match[str]) -> str:
        own = verdicts(judged[slot[1]], slot[1] in stale) if slot[1] in judged else ""
        return f'<div class="remark"{in_english}>{own}{context.below.get(slot[1], "")}</div>'

    sample = document.text[:_LANGUAGE_SAMPLE]
    language = None if sample.isascii() else detect(sample)
    in_english = ' lang="en"' if language else ""
    return NoteText(document, context, Markup(_SLOT.sub(remark, body)), _opens_with_title(document), language)


def is_judged(entry: Entry) -> bool:
    return bool(entry.assessment.verdicts) and not entry.private


def _opens_with_title(document: Document) -> bool:
    if not document.headings or document.title != clip(document.title):
        return False
    first = document.headings[0]
    is_entry = bool(document.entries) and document.entries[0].start <= first.line
    return first.level == 1 and first.text == document.title and not is_entry
