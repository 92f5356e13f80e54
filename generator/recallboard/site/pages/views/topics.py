"""A page for each tag and each project, with the entries that carry it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import groupby

from recallboard.model.document import Document, Entry, Shape
from recallboard.model.urls import entry_anchor
from recallboard.site.pages import addresses
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.listing import Facet, Listing, Order
from recallboard.site.pages.plan import Plan, given
from recallboard.site.pages.report_view import ReportView
from recallboard.site.pages.wording import clip

_ROWS_PER_PAGE = 40


@dataclass(frozen=True)
class TopicKind:
    noun: str
    sign: str
    index_url: str
    url_of: Callable[[str], str]
    names: Callable[[Entry], Sequence[str]]


@dataclass(slots=True, eq=False)
class Use:
    """An entry, the entries below a heading that names the topic, or a file with a tag that none of its entries has."""

    view: ReportView
    document: Document
    entries: Sequence[Entry]
    day: date | None

    @property
    def url(self) -> str:
        return f"{self.document.url}#{entry_anchor(self.entries[0].id)}" if self.entries else self.document.url or ""

    @property
    def title(self) -> str:
        if len(self.entries) > 1:
            return clip(self.entries[0].headings[-1], 160)
        return clip((self.entries[0] if self.entries else self.document).title, 160) or self.document.path

    @property
    def about(self) -> str:
        several = f"{len(self.entries):,} entries · " if len(self.entries) > 1 else ""
        owner = f"{self.view.name(self.document.agents[0])} · " if self.view.is_team else ""
        # A daily note's name would only repeat the day.
        file = "" if self.document.day else f"{self.document.local_path} · "
        return f"{several}{owner}{file}{self.day or 'undated'}"

    @property
    def takeaway(self) -> str:
        is_section = len(self.entries) == 1 and self.entries[0].shape is Shape.SECTION
        return clip(self.entries[0].assessment.takeaway, 200) if is_section else ""


@dataclass
class Topic:
    name: str
    url: str
    uses: list[Use]
    """Newest first."""
    entries: int = 0


_PROJECTS = TopicKind(
    "project", "", addresses.PROJECTS, lru_cache(4096)(addresses.project_url), lambda one: one.projects
)
_TAGS = TopicKind("tag", "#", addresses.TAGS, lru_cache(4096)(addresses.tag_url), lambda one: one.tags)


def add_to(plan: Plan) -> None:
    facets = [
        Facet[Use]("agent", lambda use: use.document.agents, plan.view.name),
        Facet[Use]("layer", lambda use: [use.document.layer]),
        Facet[Use]("kind", lambda use: [entry.assessment.kind for entry in use.entries] or ["file"], per_member=True),
    ]
    oldest = [Order[Use]("oldest", lambda use: use.day)]
    orders = [
        Order[Topic]("name", lambda topic: topic.name),
        Order[Topic]("last-used", lambda topic: topic.uses[0].day, descending=True),
    ]
    for kind in (_PROJECTS, _TAGS):
        topics = _topics(plan.view, kind)
        index = Listing(kind.index_url, "topic", topics, "most used", orders=orders, page_size=120)
        index.add_to(plan, f"{kind.noun.capitalize()}s", Section.KNOWLEDGE, "topics", given(kind=kind.noun))
        for topic in topics:
            # Together these lists repeat much of memory, so only their first pages stand as plain HTML.
            listing = Listing(topic.url, "topic_entry", topic.uses, "newest", facets, oldest, _ROWS_PER_PAGE, _members)
            listing.rows_in_page, listing.old_page_size = _ROWS_PER_PAGE, 100
            listing.add_to(
                plan, topic.name, Section.KNOWLEDGE, "topic", given(kind=kind.noun, index_url=kind.index_url)
            )


def topics_of(document: Document) -> list[tuple[str, str]]:
    """The address and name of each project and tag in it."""
    names = [(kind, name) for kind in (_PROJECTS, _TAGS) for name in _entries_by_name(document, kind)]
    return list({kind.url_of(name): kind.sign + name for kind, name in names}.items())


def _members(use: Use) -> int:
    return len(use.entries) or 1


def _entries_by_name(document: Document, kind: TopicKind) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = {}
    for entry in document.entries:
        for name in kind.names(entry):
            entries = found.setdefault(name, [])
            entries += [] if entry.private else [entry]
    of_the_file = {tag: list[Entry]() for tag in document.tags if tag not in found} if kind is _TAGS else {}
    return {name: entries for name, entries in found.items() if entries} | of_the_file


def _uses(view: ReportView, document: Document, name: str, entries: list[Entry]) -> Iterator[Use]:
    if not entries:
        yield Use(view, document, (), document.updated.day if document.updated else None)
    for (_, headings), run in groupby(entries, lambda entry: (entry.section, entry.headings[-1:])):
        below = list(run)
        is_named_above = len(below) > 1 and headings and name.casefold() in headings[0].casefold()
        for together in [below] if is_named_above else [[entry] for entry in below]:
            yield Use(view, document, together, together[0].dated.day if together[0].dated else None)


def _topics(view: ReportView, kind: TopicKind) -> list[Topic]:
    topics: dict[str, Topic] = {}
    for document in view.memory.documents:
        for name, entries in _entries_by_name(document, kind).items() if document.url else ():
            url = kind.url_of(name)
            if url not in topics:
                topics[url] = Topic(clip(kind.sign + name), url, [])
            topics[url].uses += _uses(view, document, name, entries)
            topics[url].entries += len(entries) or 1
    for topic in topics.values():
        topic.uses.sort(key=lambda use: use.day or date.min, reverse=True)
    return sorted(topics.values(), key=lambda topic: (-topic.entries, topic.name))
