"""Settles who the agents are and whose memory each file is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from recallboard.config import Settings
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import Agent
from recallboard.workspace import names
from recallboard.workspace.agent_roots import Home, find_homes
from recallboard.workspace.claims import Claim, Collector
from recallboard.workspace.identifying import MAIN, identify
from recallboard.workspace.reading import Reader
from recallboard.workspace.scanning import Scan
from recallboard.workspace.sharing import Owners


@dataclass(frozen=True, slots=True)
class Team:
    agents: Mapping[Home, Agent]
    owners: Owners
    """Each home's own agent, or all those below a common one."""
    claims: list[Claim]


def find_team(scan: Scan, settings: Settings, reader: Reader) -> Team:
    homes = find_homes(scan, settings, reader)
    collector = Collector(scan, homes, settings, reader)
    claims = {home: collector.claims(home) for home in homes}
    borrowed = {claim.location for own in claims.values() for claim in own if claim.linked or claim.pulled_in}
    alive = [home for home in homes if not home.common and _is_alive(home, claims[home], borrowed)]
    living: list[Home] = []
    for home in homes:
        if home in alive:
            living.append(home)
        elif home.common and not _below(home, alive) and _stands_alone(home, claims[home], borrowed, settings):
            living.append(replace(home, common=False))
            claims[living[-1]] = [replace(claim, home=living[-1]) for claim in claims.pop(home)]
    agents = identify(living)
    owners: dict[Home, tuple[Agent, ...]] = {home: (agent,) for home, agent in agents.items()}
    for home in claims:
        if home.common and (below := _below(home, agents)):
            owners[home] = tuple(sorted((agents[each] for each in below), key=lambda agent: agent.id != MAIN))
    return Team(agents, owners, [claim for home in owners for claim in claims[home]])


def _is_alive(home: Home, claims: list[Claim], borrowed: set[str]) -> bool:
    """A folder that only stores what agents link to, such as `shared/MEMORY.md`, is not one more agent."""
    if claims and (home.chosen or any(map(home.folder.has, ("soul.md", "identity.md", *names.MEMORY_FOLDERS)))):
        return True
    return any(claim.linked or claim.location not in borrowed for claim in claims)


def _stands_alone(home: Home, claims: list[Claim], borrowed: set[str], settings: Settings) -> bool:
    """With no agent below it, a PATH that holds skills, or files that the settings map, is the agent."""
    own = (claim for claim in claims if claim.location not in borrowed and home.folder.parent is None)
    return any(settings.layers or claim.placement.layer is not Layer.KNOWLEDGE for claim in own)


def _below(common: Home, homes: Iterable[Home]) -> list[Home]:
    return [home for home in homes if common.folder in home.folder.ancestry()]
