"""A page for each tag and each project, with the entries that carry it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from recallboard.model.document import Document, Entry
from recallboard.site.pages import addresses
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.listing import Facet, Listing, Order, Rendered
from recallboard.site.pages.plan import Plan, given
from recallboard.site.pages.wording import clip

_ENTRIES_PER_PAGE = 100


@dataclass(slots=True, eq=False)
class Use:
    """An entry with tags or projects, or a whole file with tags that none of its entries has."""

    document: Document
    entry: Entry | None
    day: date | None
    tags: Sequence[str]
    projects: Sequence[str]


@dataclass(frozen=True)
class TopicKind:
    noun: str
    sign: str
    index_url: str
    url_of: Callable[[str], str]
    names: Callable[[Use], Sequence[str]]


@dataclass
class Topic:
    name: str
    url: str
    uses: list[Use] = field(default_factory=list)
    """Newest first."""


_KINDS = (
    TopicKind("project", "", addresses.PROJECTS, lru_cache(4096)(addresses.project_url), lambda use: use.projects),
    TopicKind("tag", "#", addresses.TAGS, lru_cache(4096)(addresses.tag_url), lambda use: use.tags),
)


def add_to(plan: Plan) -> None:
    uses = [use for document in plan.view.memory.documents if document.url for use in _uses(document)]
    uses.sort(key=lambda use: use.day or date.min, reverse=True)
    facets = [
        Facet[Use]("agent", lambda use: use.document.agents, plan.view.name),
        Facet[Use]("layer", lambda use: [use.document.layer]),
        Facet[Use]("kind", lambda use: [use.entry.assessment.kind if use.entry else "file"]),
    ]
    oldest = [Order[Use]("oldest", lambda use: use.day)]
    orders = [
        Order[Topic]("name", lambda topic: topic.name),
        Order[Topic]("last-used", lambda topic: topic.uses[0].day, descending=True),
    ]
    # An entry has the same row under each of its topics.
    rendered: Rendered = {}
    for kind in _KINDS:
        topics = _topics(uses, kind)
        index = Listing(kind.index_url, "topic", topics, "most used", orders=orders, page_size=120)
        index.add_to(plan, f"{kind.noun.capitalize()}s", Section.TOPICS, "topics", given(kind=kind.noun))
        for topic in topics:
            listing = Listing(topic.url, "use", topic.uses, "newest", facets, oldest, _ENTRIES_PER_PAGE, rendered)
            listing.add_to(plan, topic.name, Section.TOPICS, "topic", given(kind=kind.noun, index_url=kind.index_url))


def topics_of(document: Document) -> list[tuple[str, str]]:
    """The address and name of each project and tag in it."""
    uses = list(_uses(document))
    found = {kind.url_of(name): kind.sign + name for kind in _KINDS for use in uses for name in kind.names(use)}
    return list(found.items())


def _uses(document: Document) -> Iterator[Use]:
    for entry in document.entries:
        if (entry.tags or entry.projects) and not entry.private:
            yield Use(document, entry, entry.dated.day if entry.dated else None, entry.tags, entry.projects)
    in_entries = {tag for entry in document.entries for tag in entry.tags} if document.tags else ()
    if tags := [tag for tag in document.tags if tag not in in_entries]:
        yield Use(document, None, document.updated.day if document.updated else None, tags, ())


def _topics(uses: Iterable[Use], kind: TopicKind) -> list[Topic]:
    topics: dict[str, Topic] = {}
    for use in uses:
        for name in kind.names(use):
            url = kind.url_of(name)
            if url not in topics:
                topics[url] = Topic(clip(kind.sign + name), url)
            topics[url].uses.append(use)
    return sorted(topics.values(), key=lambda topic: (-len(topic.uses), topic.name))
