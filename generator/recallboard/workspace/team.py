"""Settles who the agents are and whose memory each file is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from recallboard.config import Settings
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import Agent
from recallboard.workspace import names
from recallboard.workspace.agent_ids import MAIN, identify
from recallboard.workspace.agent_roots import AgentRoot, find_agent_roots, has_tool_files
from recallboard.workspace.claims import Claim, Collector
from recallboard.workspace.copies import Owners
from recallboard.workspace.scanning import Scan
from recallboard.workspace.shared_memory import Shares
from recallboard.workspace.trees import FileReader


@dataclass(frozen=True, slots=True)
class Team:
    agents: Mapping[AgentRoot, Agent]
    owners: Owners
    """Each root's own agent, or all those below a common one."""
    claims: list[Claim]


def find_team(scan: Scan, settings: Settings, reader: FileReader, shares: Shares) -> Team:
    roots = find_agent_roots(scan, settings, reader, shares)
    collector = Collector(scan, [*(root.folder for root in roots), *shares.people], settings, reader)
    claims = {root: collector.claims(root) for root in roots}
    borrowed = {claim.location for own in claims.values() for claim in own if claim.linked or claim.pulled_in}
    alive = [root for root in roots if not root.common and _is_alive(root, claims[root], borrowed)]
    living: list[AgentRoot] = []
    for root in roots:
        if root in alive:
            living.append(root)
        elif root.common and not _below(root, alive) and _stands_alone(root, claims[root], borrowed, settings):
            living.append(replace(root, common=False))
            claims[living[-1]] = [replace(claim, root=living[-1]) for claim in claims.pop(root)]
        elif root.common and root.folder.parent is None and has_tool_files(root.folder):
            # The repository's own rules are its coding tools', and not every agent's below it.
            living.append(replace(root, common=False, tools_only=True))
            own = [claim for claim in claims[root] if _is_for_tools(claim)]
            claims[living[-1]] = [replace(claim, root=living[-1]) for claim in own]
            claims[root] = [claim for claim in claims[root] if not _is_for_tools(claim)]
    agents = identify(living)
    owners: dict[AgentRoot, tuple[Agent, ...]] = {root: (agent,) for root, agent in agents.items()}
    for root in claims:
        if root.common and (
            below := _below(root, (each for each in agents if not each.tools_only)) or _below(root, agents)
        ):
            owners[root] = tuple(sorted((agents[each] for each in below), key=lambda agent: agent.id != MAIN))
    return Team(agents, owners, [claim for root in owners for claim in claims[root]])


def _is_for_tools(claim: Claim) -> bool:
    local = names.within(claim.path, claim.root.folder.path)
    return claim.placement.layer is Layer.IDENTITY or local.startswith(".serena/")


def _is_alive(root: AgentRoot, claims: list[Claim], borrowed: set[str]) -> bool:
    """A folder that only stores what agents link to, such as `shared/MEMORY.md`, is not one more agent."""
    if claims and (root.chosen or any(map(root.folder.has, ("soul.md", "identity.md", *names.MEMORY_FOLDERS)))):
        return True
    return any(claim.linked or claim.location not in borrowed for claim in claims)


def _stands_alone(root: AgentRoot, claims: list[Claim], borrowed: set[str], settings: Settings) -> bool:
    """With no agent below it, a PATH that holds skills, or files that the settings map, is the agent."""
    own = (claim for claim in claims if claim.location not in borrowed and root.folder.parent is None)
    return any(settings.layers or claim.placement.layer is not Layer.KNOWLEDGE for claim in own)


def _below(common: AgentRoot, roots: Iterable[AgentRoot]) -> list[AgentRoot]:
    return [root for root in roots if common.folder in root.folder.ancestry()]
