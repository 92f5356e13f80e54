"""A page for each tag and each project, with the entries that carry it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date

from recallboard.model.document import Document, Entry
from recallboard.pages import addresses
from recallboard.pages.addresses import Section
from recallboard.pages.board import Board
from recallboard.pages.listing import Facet, Listing, Order
from recallboard.pages.plan import Plan, given
from recallboard.pages.wording import clip


@dataclass(frozen=True, slots=True)
class Use:
    document: Document
    entry: Entry | None
    """None where the whole file is tagged."""

    @property
    def day(self) -> date | None:
        dated = self.entry.dated if self.entry else self.document.updated
        return dated.day if dated else None


@dataclass
class Topic:
    name: str
    url: str
    uses: list[Use] = field(default_factory=list)
    """Newest first."""


def add_to(plan: Plan) -> None:
    _add_kind(plan, "tag", addresses.TAGS, _topics(plan.board, _tags, addresses.tag_url))
    _add_kind(plan, "project", addresses.PROJECTS, _topics(plan.board, _projects, addresses.project_url))


def topics_of(document: Document) -> list[tuple[str, str]]:
    """The address and name of each project and tag in it."""
    projects = dict.fromkeys((name, shown) for name, shown, _ in _projects(document))
    tags = dict.fromkeys((name, shown) for name, shown, _ in _tags(document))
    found = {addresses.project_url(name): clip(shown) for name, shown in projects}
    return list((found | {addresses.tag_url(name): clip(shown) for name, shown in tags}).items())


def _add_kind(plan: Plan, kind: str, url: str, topics: list[Topic]) -> None:
    orders = [
        Order[Topic]("name", lambda topic: topic.name),
        Order[Topic]("last-used", lambda topic: topic.uses[0].day, descending=True),
    ]
    index = Listing(url, "topic", topics, "most used", orders=orders, page_size=120)
    index.add_to(plan, f"{kind.capitalize()}s", Section.TOPICS, "topics", given(kind=kind))
    facets = [
        Facet[Use]("agent", lambda use: use.document.agents, plan.board.name),
        Facet[Use]("layer", lambda use: [use.document.layer]),
        Facet[Use]("kind", lambda use: [use.entry.assessment.kind if use.entry else "file"]),
    ]
    oldest = [Order[Use]("oldest", lambda use: use.day)]
    for topic in topics:
        uses = Listing(topic.url, "use", topic.uses, "newest", facets, oldest)
        uses.add_to(plan, topic.name, Section.TOPICS, "topic", given(kind=kind, index_url=url))


def _tags(document: Document) -> Iterator[tuple[str, str, Entry | None]]:
    """(tag, how it is shown, the entry that has it)"""
    for entry in document.entries:
        if not entry.private:
            yield from ((tag, f"#{tag}", entry) for tag in entry.tags)
    if document.tags:
        in_entries = {tag for entry in document.entries for tag in entry.tags}
        yield from ((tag, f"#{tag}", None) for tag in document.tags if tag not in in_entries)


def _projects(document: Document) -> Iterator[tuple[str, str, Entry | None]]:
    for entry in document.entries:
        if not entry.private:
            yield from ((project, project, entry) for project in entry.projects)


def _topics(
    board: Board, named: Callable[[Document], Iterator[tuple[str, str, Entry | None]]], url_of: Callable[[str], str]
) -> list[Topic]:
    topics: dict[str, Topic] = {}
    for document in board.memory.documents:
        for name, shown, entry in named(document) if document.url else ():
            if name.casefold() not in topics:
                topics[name.casefold()] = Topic(clip(shown), url_of(name))
            topics[name.casefold()].uses.append(Use(document, entry))
    for topic in topics.values():
        topic.uses.sort(key=lambda use: use.day or date.min, reverse=True)
    return sorted(topics.values(), key=lambda topic: (-len(topic.uses), topic.name))
