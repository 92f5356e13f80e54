"""The list of agents, and a page for each agent and each of its layers."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from recallboard.model.document import Document, Entry
from recallboard.model.urls import agent_url, layer_url
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.model.workspace import Agent
from recallboard.site.pages import addresses
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.grouping import grouped
from recallboard.site.pages.listing import Facet, Listing, Order
from recallboard.site.pages.methods import method_checklists
from recallboard.site.pages.plan import Plan, given
from recallboard.site.pages.report_view import ReportView
from recallboard.site.pages.views.overview import health
from recallboard.site.pages.wording import LAYER_NAMES

_SELF_PORTRAITS = ("identity.md", "soul.md", "projectbrief.md", "claude.md", "agents.md")


def add_to(plan: Plan) -> None:
    view = plan.view
    _agent_list(view).add_to(plan, "Agents", Section.AGENTS, "agents")
    for agent in view.memory.agents:
        name = view.name(agent.id)
        plan.add(agent_url(agent.id), name, Section.AGENTS, "agent", partial(_values, view, agent))
        for layer in Layer:
            values = given(agent=agent, layer=layer)
            listing = _layer_list(view, agent.id, layer)
            listing.add_to(plan, f"{LAYER_NAMES[layer]} · {name}", Section.AGENTS, "layer", values)


def _agent_list(view: ReportView) -> Listing[Agent]:
    return Listing(
        addresses.AGENTS,
        "agent",
        view.memory.agents,
        "as found",
        [Facet("runtime", lambda agent: [agent.runtime])],
        [
            Order("lowest-score", lambda agent: view.report.score(agent.id).value),
            Order("most-findings", lambda agent: len(view.open_findings(agent.id)), descending=True),
            Order("name", lambda agent: agent.name),
        ],
    )


def _layer_list(view: ReportView, agent: str, layer: Layer) -> Listing[Document]:
    def states(document: Document) -> list[str]:
        holds = {
            "stale": view.memory.is_stale(document),
            "undated": document.updated is None,
            "with findings": document.path in view.report.findings_by_path,
            "withheld": document.url is None,
        }
        return [state for state, held in holds.items() if held]

    return Listing(
        layer_url(agent, layer),
        "document",
        sorted(view.memory.of(agent, layer), key=_day, reverse=True),
        "newest",
        [Facet("state", states), Facet("origin", lambda document: [document.origin])],
        [
            Order("oldest", lambda document: _day(document) if document.updated else None),
            Order("largest", lambda document: document.tokens, descending=True),
            Order("path", lambda document: document.path),
        ],
    )


def _day(document: Document) -> date:
    return document.day or (document.updated.day if document.updated else date.min)


def _values(view: ReportView, agent: Agent) -> dict[str, object]:
    unfilled = {finding.path for finding in view.open_findings(agent.id, "unfilled-template")}
    standing = view.memory.of(agent.id, Layer.IDENTITY, Layer.KNOWLEDGE)
    by_name = grouped(standing, lambda document: document.local_path.rpartition("/")[2].casefold())
    portraits = [document for name in _SELF_PORTRAITS for document in by_name.get(name, ())]
    portraits += view.memory.of(agent.id, Layer.IDENTITY)
    latest = [sorted(view.memory.of(agent.id, layer), key=_day, reverse=True) for layer in (Layer.STATE, Layer.DAILY)]
    return {
        "agent": agent,
        "health": health(view, agent.id),
        "portrait": _first_with_words([document for document in portraits if document.path not in unfilled]),
        "current": _first_with_words([*latest[0], *latest[1]]),
        "method_checklists": method_checklists(view, agent.id),
    }


def _first_with_words(documents: Sequence[Document]) -> tuple[Document, list[Entry]] | None:
    """The first published document with entries that the agent wrote and has not ticked off."""
    for document in documents:
        if document.url and document.role not in (Role.USER, Role.ARCHIVE):
            written = (entry for entry in document.entries if entry.origin is Origin.AUTHORED)
            if entries := [entry for entry in written if not entry.private and not entry.checked]:
                return document, entries
    return None
