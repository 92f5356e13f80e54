"""Turns claims into files, showing once what several agents share by link or by copy."""

import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import Agent, SourceFile
from recallboard.workspace import layers, names
from recallboard.workspace.agent_roots import AgentRoot
from recallboard.workspace.claims import Claim
from recallboard.workspace.decoding import Decoded
from recallboard.workspace.runtimes import profile_of
from recallboard.workspace.runtimes.profile import Profile
from recallboard.workspace.scanning import Folder

Owners = Mapping[AgentRoot, tuple[Agent, ...]]

# Two agents with the same persona, state or daily note each still have their own.
_SHARED_BY_COPY = frozenset({Layer.LONGTERM, Layer.MISTAKES, Layer.OBSERVATIONS, Layer.KNOWLEDGE})


@dataclass(frozen=True, slots=True)
class MergedFile:
    file: SourceFile
    claims: list[Claim]
    """The one that it is shown under comes first."""


def merge_copies(claims: list[Claim], texts: Mapping[str, Decoded], owners: Owners) -> list[MergedFile]:
    order = {root: number for number, root in enumerate(owners)}
    claims = sorted(claims, key=lambda claim: (claim.pulled_in, claim.linked, order[claim.root]))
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
    # Two indexes that read alike still lead to different files.
    if claim.placement.layer in _SHARED_BY_COPY and claim.placement.role is not Role.INDEX and text.strip():
        return names.within(claim.path, claim.root.folder.path).lower(), claim.placement.role, text
    return claim.location


def _skill_keys(claims: list[Claim], texts: Mapping[str, Decoded], owners: Owners) -> dict[Folder, int]:
    """Skills are copies when all their Markdown is the same, unless one runtime has to choose between them."""
    contents: dict[Folder, set[tuple[str, str]]] = {}
    roots: dict[Folder, AgentRoot] = {}
    for claim in claims:
        if claim.skill:
            inside = names.within(claim.path, claim.skill.path)
            contents.setdefault(claim.skill, set()).add((inside, texts[claim.location].text))
            roots[claim.skill] = claim.root
    numbers: dict[Hashable, int] = {}
    searched: set[tuple[AgentRoot, Hashable]] = set()
    keys: dict[Folder, int] = {}
    for skill, files in contents.items():
        root = roots[skill]
        key: Hashable = frozenset(files) if any(text.strip() for _, text in files) else skill.location
        if not root.common and skill_rank(skill.path, owners[root][0], profile_of(owners[root][0])) is not None:
            if (root, key) in searched and not skill.linked:
                key = skill.location
            searched.add((root, key))
        keys[skill] = numbers.setdefault(key, len(numbers))
    return keys


def skill_rank(skill_folder: str, agent: Agent, profile: Profile) -> tuple[int, int] | None:
    """A skill's precedence and depth for one of the agent's tools, or None if that does not look there."""
    local = names.within(skill_folder, agent.root).lower()
    is_outside = local.startswith("../")
    local = re.sub(r"^(?:\.\./)+", "", local) if is_outside else names.join(agent.stands_for, local)
    searched = profile.skills.folders
    if workshop := re.search(rf"(?:^|/){names.WORKSHOP}/(.+)", local):
        return (2 * len(searched), workshop[1].count("/") + 1) if names.WORKSHOP in searched else None
    for rank, folder in enumerate(searched):
        if local.startswith(folder + "/"):
            return rank + len(searched) * is_outside, local.count("/") - folder.count("/")
    return None


def _telling_first(claim: Claim) -> tuple[bool, ...]:
    """A link named USER.md or MEMORY.md says more about a file than its lying among topic files does."""
    return claim.placement.role is not Role.USER, claim.pulled_in, claim.placement.layer is Layer.KNOWLEDGE


def _as_file(group: list[Claim], texts: Mapping[str, Decoded], owners: Owners) -> MergedFile:
    group = sorted(group, key=_telling_first)
    first = group[0]
    decoded = texts[first.location]
    placement = layers.refine(first.placement, decoded.text)
    agents = _distinct(agent.id for claim in group for agent in owners[claim.root])
    file = SourceFile(
        path=first.path,
        local_path=names.within(first.path, owners[first.root][0].root),
        location=Path(first.location),
        agents=agents,
        layer=placement.layer,
        layer_reason=placement.reason,
        text=decoded.text,
        role=placement.role,
        encoding=decoded.encoding,
        copies=_distinct(claim.path for claim in group)[1:],
    )
    return MergedFile(file, group)


def _distinct(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))
