"""Settles who the agents are and whose memory each file is."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from recallboard.config import Settings
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import Agent
from recallboard.sources import names
from recallboard.sources.agents import Home, find_homes
from recallboard.sources.claims import Claim, Collector
from recallboard.sources.identifying import MAIN, identify, runtime_of
from recallboard.sources.reading import Reader
from recallboard.sources.runtimes import PROFILES
from recallboard.sources.scanning import Scan
from recallboard.sources.sharing import Owners, is_link


@dataclass(frozen=True, slots=True)
class Team:
    agents: Mapping[Home, Agent]
    owners: Owners
    """Each home's own agent, or all those below a common one."""
    claims: list[Claim]


def find_team(scan: Scan, settings: Settings, reader: Reader) -> Team:
    homes = find_homes(scan, settings, reader)
    collector = Collector(scan, homes, settings, reader)
    claims = {}
    for home in homes:
        runtime = runtime_of(home)[0]
        claims[home] = collector.claims(home, runtime, PROFILES[runtime].nested_instructions)
    linked_to = {claim.location for own in claims.values() for claim in own if is_link(claim)}
    faults = [row.path for row in scan.skipped if row.unreadable]
    living = [home for home in homes if not home.common and _is_alive(home, claims[home], linked_to, faults)]
    for home in homes:
        if home.common and not _below(home, living) and _stands_alone(claims[home], linked_to, settings):
            alone = replace(home, common=False)
            claims[alone] = [replace(claim, home=alone) for claim in claims.pop(home)]
            living.append(alone)
    agents = identify(sorted(living, key=lambda home: [each.folder for each in homes].index(home.folder)))
    owners: dict[Home, tuple[Agent, ...]] = {home: (agent,) for home, agent in agents.items()}
    for home in claims:
        if home.common and (below := _below(home, list(agents))):
            owners[home] = tuple(sorted((agents[each] for each in below), key=lambda agent: agent.id != MAIN))
    return Team(agents, owners, [claim for home in owners for claim in claims[home]])


def _is_alive(home: Home, claims: list[Claim], linked_to: set[str], faults: list[str]) -> bool:
    """A folder that only stores what agents link to, such as `shared/MEMORY.md`, is not one more agent."""
    if home.chosen != type(home.chosen)():
        return True
    if not claims:
        return any(names.within(path, home.folder.path).lower() in names.MEMORY_FOLDERS for path in faults)
    return any(
        is_link(claim) or claim.location not in linked_to or claim.path.lower().endswith(("soul.md", "identity.md"))
        for claim in claims
    )


def _stands_alone(claims: list[Claim], linked_to: set[str], settings: Settings) -> bool:
    """With no agent below it, a folder of skills, or of files that the settings map, is the agent."""
    own = [claim for claim in claims if claim.location not in linked_to]
    return any(settings.layers or claim.placement.layer is not Layer.KNOWLEDGE for claim in own)


def _below(common: Home, homes: list[Home]) -> list[Home]:
    return [home for home in homes if common.folder in home.folder.ancestry()]
