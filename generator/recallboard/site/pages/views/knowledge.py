"""Everything that the agents know in one list, and a page for each of the larger subjects."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from recallboard.site.pages import addresses
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.knowledge import Catalogue, Item, Subject
from recallboard.site.pages.knowledge.items import text_of
from recallboard.site.pages.knowledge.names import key_of
from recallboard.site.pages.listing import Facet, Listing, Order
from recallboard.site.pages.plan import Plan, given

_MOST_FROM_NOTES = 6


@dataclass(frozen=True, slots=True)
class Row:
    item: Item
    heading: str
    subjects: Sequence[Subject]
    """Those to link to: not the one whose page this is."""


def add_to(plan: Plan) -> None:
    known = plan.shared(Catalogue)

    def listing(url: str, rows: list[Row], order: str, *first: Facet[Row]) -> Listing[Row]:
        facets = [
            *first,
            Facet[Row]("agent", lambda row: row.item.agents, plan.view.name),
            Facet[Row]("project", lambda row: map(key_of, row.item.projects), known.project_names.__getitem__),
            Facet[Row]("kind", lambda row: [row.item.kind]),
            Facet[Row]("state", lambda row: row.item.states),
        ]
        orders = [Order[Row]("newest", _day, descending=True), Order[Row]("oldest", _day)]
        return Listing(
            url, "knowledge", rows, order, facets, orders, 100, group=lambda row: row.heading, was_paged=False
        )

    rows = [Row(item, known.heading_of(item), known.subjects_of(item)) for item in known.items]
    by_subject = Facet[Row](
        "subject", lambda row: [one.key for one in row.subjects], lambda key: known.subjects[key].name
    )
    everything = listing(addresses.KNOWLEDGE, rows, "by subject", by_subject)
    everything.add_to(plan, "Knowledge", Section.KNOWLEDGE, "knowledge", given(known=known))
    for subject in known.with_pages:
        page = listing(subject.url, _rows_of(known, subject), "by kind")
        page.add_to(plan, subject.name, Section.KNOWLEDGE, "subject", partial(_values, plan, subject))


def _day(row: Row) -> date | None:
    return row.item.day


def _rows_of(known: Catalogue, subject: Subject) -> list[Row]:
    def row(item: Item, heading: str) -> Row:
        return Row(item, heading, [other for other in known.subjects_of(item) if other is not subject])

    filed = [row(item, f"{item.kind.capitalize()}s") for item in subject.items]
    return filed + [row(item, "Mentioned elsewhere") for item in subject.mentions]


def _values(plan: Plan, subject: Subject) -> dict[str, object]:
    in_notes, documents = plan.shared(Catalogue).in_daily_notes(subject), plan.view.memory.by_path
    return {
        "subject": subject,
        "holders": list(dict.fromkeys(agent for item in subject.items for agent in item.agents)),
        "in_notes": len(in_notes),
        "latest": [(entry, text_of(entry, documents[entry.path])) for entry in in_notes[:_MOST_FROM_NOTES]],
    }
