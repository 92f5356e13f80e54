"""What was read and why, what was skipped, and what was withheld."""

from recallboard.model.document import Document
from recallboard.model.workspace import Skipped
from recallboard.site.pages import addresses
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.listing import Facet, Listing, Order
from recallboard.site.pages.plan import Plan


def add_to(plan: Plan) -> None:
    view, documents = plan.view, plan.view.memory.documents
    facets = [
        Facet[Document]("agent", lambda document: document.agents, view.name),
        Facet[Document]("layer", lambda document: [document.layer]),
    ]
    orders = [Order[Document]("layer", lambda document: document.layer)]
    read = Listing(addresses.SOURCES, "source", documents, "path", facets, orders, page_size=100)
    read.add_to(plan, "Sources", Section.SOURCES, "sources")

    skipped = Listing(
        addresses.SKIPPED,
        "skipped",
        sorted(view.memory.skipped, key=lambda item: not (item.unreadable or item.is_setting)),
        "unreadable first",
        [Facet[Skipped]("kind", lambda item: ["unreadable" if item.unreadable else "left out"])],
        [Order[Skipped]("path", lambda item: item.path), Order[Skipped]("reason", lambda item: item.reason)],
        page_size=100,
    )
    skipped.add_to(plan, "Skipped", Section.SOURCES, "skipped")

    kept_back = [one for one in documents if one.withheld or one.private_lines or one.secrets]
    kept_back.sort(key=lambda document: not document.withheld)
    withheld = Listing(addresses.WITHHELD, "withheld", kept_back, "whole files first", facets, orders, page_size=100)
    withheld.add_to(plan, "What is withheld", Section.SOURCES, "withheld")
