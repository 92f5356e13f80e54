"""The list of agents, and a page for each agent and each of its layers."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from recallboard.model.document import Document, Entry
from recallboard.model.urls import agent_url, layer_url
from recallboard.model.vocabulary import CURATED, Layer, Origin, Role
from recallboard.model.workspace import Agent
from recallboard.rules.comparing.tools import Comparison, Tool, tools_of
from recallboard.rules.skills import listed_skills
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
    _agent_list(view).add_to(plan, "Agents", Section.AGENTS, "agents", given(repositories=_repositories(view)))
    for agent in view.memory.agents:
        name = view.name(agent.id)
        tools = tools_of(view.memory, view.startups[agent.id])
        plan.add(agent_url(agent.id), name, Section.AGENTS, "agent", partial(_values, view, agent, tools))
        if tools[1:]:
            plan.add(
                addresses.tools_url(agent.id),
                f"Tools · {name}",
                Section.AGENTS,
                "tools",
                partial(_compared, view, agent, tools),
            )
        for layer in Layer:
            values = given(agent=agent, layer=layer)
            listing = _layer_list(view, agent.id, layer)
            listing.add_to(plan, f"{LAYER_NAMES[layer]} · {name}", Section.AGENTS, "layer", values)


def _agent_list(view: ReportView) -> Listing[Agent]:
    agents = view.memory.agents
    by_person = any(agent.person for agent in agents)
    facets = [Facet[Agent]("runtime", lambda agent: [agent.runtime])]
    if by_person:
        facets.append(Facet("person", lambda agent: [agent.person] if agent.person else []))
        facets.append(Facet("repository", lambda agent: [agent.project] if agent.project else []))
    return Listing(
        addresses.AGENTS,
        "agent",
        sorted(agents, key=lambda agent: agent.person.casefold()),
        "by person" if by_person else "as found",
        facets,
        [
            Order("lowest-score", lambda agent: view.report.score(agent.id).value),
            Order("most-findings", lambda agent: len(view.open_findings(agent.id)), descending=True),
            Order("name", lambda agent: agent.name),
        ],
        group=(lambda agent: agent.person or "Repositories and other agents") if by_person else None,
    )


def _repositories(view: ReportView) -> dict[str, list[Agent]]:
    """Those that someone has shared memory about."""
    by_name = grouped((agent for agent in view.memory.agents if agent.project), lambda agent: agent.project.casefold())
    shared = (agents for _, agents in sorted(by_name.items()) if any(agent.person for agent in agents))
    return {agents[0].project: agents for agents in shared}


def _compared(view: ReportView, agent: Agent, tools: list[Tool]) -> dict[str, object]:
    comparison = Comparison(view.memory, tools, view.settings.audit.duplicate_similarity)
    paths = {document.path for document in comparison.documents}
    conflicts = view.open_findings(agent.id, "conflict")
    return {
        "agent": agent,
        "comparison": comparison,
        "conflicts": [finding for finding in conflicts if {quote.path for quote in finding.quotes} <= paths],
        "drifts": comparison.drifts(),
        "uneven": comparison.uneven_rules(),
    }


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


def _values(view: ReportView, agent: Agent, tools: list[Tool]) -> dict[str, object]:
    unfilled = {finding.path for finding in view.open_findings(agent.id, "unfilled-template")}
    standing = view.memory.of(agent.id, Layer.IDENTITY, Layer.KNOWLEDGE)
    by_name = grouped(standing, lambda document: document.local_path.rpartition("/")[2].casefold())
    portraits = [document for name in _SELF_PORTRAITS for document in by_name.get(name, ())]
    portraits += view.memory.of(agent.id, Layer.IDENTITY)
    latest = [sorted(view.memory.of(agent.id, layer), key=_day, reverse=True) for layer in (Layer.STATE, Layer.DAILY)]
    keeps_memory = bool(view.memory.of(agent.id, Layer.DAILY, Layer.STATE, *CURATED))
    return {
        "agent": agent,
        "health": health(view, agent.id),
        "portrait": _first_with_words([document for document in portraits if document.path not in unfilled]),
        "current": _first_with_words([*latest[0], *latest[1]]),
        "method_checklists": method_checklists(view, agent.id) if keeps_memory else [],
        "tools": tools,
        "listed_skills": listed_skills(view.memory, view.startups[agent.id]),
    }


def _first_with_words(documents: Sequence[Document]) -> tuple[Document, list[Entry]] | None:
    """The first published document with entries that the agent wrote and has not ticked off."""
    for document in documents:
        if document.url and document.role not in (Role.USER, Role.ARCHIVE):
            written = (entry for entry in document.entries if entry.origin is Origin.AUTHORED)
            if entries := [entry for entry in written if not entry.private and not entry.checked]:
                return document, entries
    return None
