"""Turns claims into files, showing once what several agents share by link or by copy."""

import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import Agent, SourceFile
from recallboard.workspace import layers, names
from recallboard.workspace.agent_roots import Home
from recallboard.workspace.claims import Claim
from recallboard.workspace.decoding import Decoded
from recallboard.workspace.runtimes import PROFILES
from recallboard.workspace.scanning import Folder

Owners = Mapping[Home, tuple[Agent, ...]]

# Two agents with the same persona, state or daily note each still have their own.
_SHARED_BY_COPY = frozenset({Layer.LONGTERM, Layer.MISTAKES, Layer.OBSERVATIONS, Layer.KNOWLEDGE})


@dataclass(frozen=True, slots=True)
class Shared:
    file: SourceFile
    claims: list[Claim]
    """The one that it is shown under comes first."""


def share(claims: list[Claim], texts: Mapping[str, Decoded], owners: Owners) -> list[Shared]:
    order = {home: number for number, home in enumerate(owners)}
    claims = sorted(claims, key=lambda claim: (claim.pulled_in, claim.linked, order[claim.home]))
    skill_keys = _skill_keys(claims, texts, owners)
    keys: dict[str, Hashable] = {}
    groups: dict[Hashable, list[Claim]] = {}
    for claim in claims:
        if claim.location not in keys:
            keys[claim.location] = _copy_key(claim, texts[claim.location].text, skill_keys)
        groups.setdefault(keys[claim.location], []).append(claim)
    shared = [_as_file(group, texts, owners) for group in groups.values()]
    return sorted(shared, key=lambda each: each.file.path)


def _copy_key(claim: Claim, text: str, skill_keys: Mapping[Folder, int]) -> Hashable:
    """Equal for files that are copies of one another."""
    if claim.skill:
        return skill_keys[claim.skill], names.within(claim.path, claim.skill.path)
    if claim.placement.layer in _SHARED_BY_COPY and text.strip():
        return names.within(claim.path, claim.home.folder.path).lower(), claim.placement.role, text
    return claim.location


def _skill_keys(claims: list[Claim], texts: Mapping[str, Decoded], owners: Owners) -> dict[Folder, int]:
    """Skills are copies when all their Markdown is the same, unless one runtime has to choose between them."""
    contents: dict[Folder, set[tuple[str, str]]] = {}
    homes: dict[Folder, Home] = {}
    for claim in claims:
        if claim.skill:
            inside = names.within(claim.path, claim.skill.path)
            contents.setdefault(claim.skill, set()).add((inside, texts[claim.location].text))
            homes[claim.skill] = claim.home
    numbers: dict[Hashable, int] = {}
    searched: set[tuple[Home, Hashable]] = set()
    keys: dict[Folder, int] = {}
    for skill, files in contents.items():
        home = homes[skill]
        key: Hashable = frozenset(files) if any(text.strip() for _, text in files) else skill.location
        if not home.common and skill_rank(skill.path, owners[home][0]) is not None:
            if (home, key) in searched and not skill.linked:
                key = skill.location
            searched.add((home, key))
        keys[skill] = numbers.setdefault(key, len(numbers))
    return keys


def skill_rank(skill_folder: str, agent: Agent) -> tuple[int, int] | None:
    """A skill's precedence and depth for this agent's runtime, or None if that does not look there."""
    local = names.within(skill_folder, agent.root).lower()
    is_common = local.startswith("../")
    local = re.sub(r"^(?:\.\./)+", "", local) if is_common else names.join(agent.stands_for, local)
    searched = PROFILES[agent.runtime].skill_folders
    for rank, folder in enumerate(searched):
        if local.startswith(folder + "/"):
            return rank + len(searched) * is_common, local.count("/") - folder.count("/")
    return None


def _telling_first(claim: Claim) -> tuple[bool, ...]:
    """A link named USER.md or MEMORY.md says more about a file than its lying among topic files does."""
    return claim.placement.role is not Role.USER, claim.pulled_in, claim.placement.layer is Layer.KNOWLEDGE


def _as_file(group: list[Claim], texts: Mapping[str, Decoded], owners: Owners) -> Shared:
    group = sorted(group, key=_telling_first)
    first = group[0]
    decoded = texts[first.location]
    placement = layers.refine(first.placement, decoded.text)
    agents = _distinct(agent.id for claim in group for agent in owners[claim.home])
    file = SourceFile(
        path=first.path,
        local_path=names.within(first.path, owners[first.home][0].root),
        location=Path(first.location),
        agents=agents,
        layer=placement.layer,
        layer_reason=placement.reason,
        text=decoded.text,
        role=placement.role,
        encoding=decoded.encoding,
        copies=_distinct(claim.path for claim in group)[1:],
    )
    return Shared(file, group)


def _distinct(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))
