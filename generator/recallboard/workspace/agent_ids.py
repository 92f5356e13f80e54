"""Gives each agent its id, its name and its runtime."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from recallboard.errors import UsageError
from recallboard.model.urls import slug
from recallboard.model.vocabulary import RUNTIMES
from recallboard.model.workspace import Agent
from recallboard.workspace import names
from recallboard.workspace.agent_roots import AgentRoot
from recallboard.workspace.runtimes import PROFILES, detect
from recallboard.workspace.runtimes.profile import Detection, Profile
from recallboard.workspace.scanning import Folder

MAIN = "main"
_HOME_IN_PROJECT_NAME = re.compile(r"^(?:[a-z]-)?-(?:users|home)-[^-]+-?", re.IGNORECASE)


def identify(roots: list[AgentRoot]) -> dict[AgentRoot, Agent]:
    ids = _assign_ids(roots)
    among_people = any(root.sent for root in roots)
    return {root: _agent(root, ids[root], among_people) for root in roots}


def tools_of(root: AgentRoot) -> list[tuple[Profile, Detection]]:
    """The main one first."""
    if root.chosen and root.chosen.runtime:
        return detect(root.view, root.chosen.runtime)
    if root.sent and root.sent.agent.runtime in RUNTIMES:
        (profile, _), *others = detect(root.view, root.sent.agent.runtime)
        return [(profile, Detection("the person who shared it uses that")), *others]
    return [(PROFILES["claude-code"], Detection(root.auto_memory))] if root.auto_memory else detect(root.view)


def _agent(root: AgentRoot, agent_id: str, among_people: bool) -> Agent:
    tools = tools_of(root)
    profile, detection = tools[0]
    person, project, name = "", "", agent_id
    if root.sent:
        person, project = root.sent.person, root.sent.agent.project
        name = f"{person} · {root.folder.name}"
    elif profile.is_project and not root.stands_for:
        project = root.folder.path.rpartition("/")[2]
        name = (among_people and project) or name
    return Agent(
        id=agent_id,
        name=(root.chosen and root.chosen.name) or name,
        root=root.folder.path or ".",
        folder=Path(root.folder.location),
        runtime=profile.runtime,
        runtime_reason=detection.reason,
        runtime_assumed=detection.assumed,
        stands_for=root.stands_for,
        tools=tuple(each.name for each, _ in tools),
        person=person,
        project=project,
    )


def _assign_ids(roots: list[AgentRoot]) -> dict[AgentRoot, str]:
    """Earlier PATHs choose first, so adding one renames nobody."""
    ids: dict[AgentRoot, str] = {}
    for root in roots:
        if chosen := root.chosen and root.chosen.id:
            if chosen in ids.values():
                raise UsageError(f"agents.{root.folder.path or '.'!r}: another agent already has the id {chosen!r}")
            ids[root] = chosen
    taken = set(ids.values())
    tops = list(dict.fromkeys(_top(root.folder) for root in roots))

    def precedence(root: AgentRoot) -> tuple[bool, int, bool, int]:
        folder = root.folder
        unnamed = folder.parent is not None and folder.name.lower() == "workspace"
        is_guest = root.tools_only or root.sent is not None
        return is_guest, tops.index(_top(folder)), unnamed, folder.path.count("/") + bool(folder.parent)

    for root in sorted(roots, key=precedence):
        if root not in ids:
            ids[root] = next(choice for choice in map(slug, _choices(root, tops[0])) if choice not in taken)
            taken.add(ids[root])
    return ids


def _choices(root: AgentRoot, first_top: Folder) -> Iterator[str]:
    top = _top(root.folder)
    inside = names.within(root.folder.path, top.path) if root.folder.parent else ""
    short = short_name(root)
    yield short
    if top is not first_top:
        yield top.path if short == MAIN else f"{top.path}-{short}"
    long = "-".join(part for part in inside.split("/")[-2:] if not names.is_named(part, "team_folders"))
    yield long or short
    yield inside or short
    yield from (f"{short}-{number}" for number in count(2))


def short_name(root: AgentRoot) -> str:
    folder = root.folder
    if root.sent:
        return f"{root.sent.person}-{folder.name}"
    if folder.parent is None:
        return MAIN
    if folder.name.lower() == "memory":
        return without_home(folder.parent.name) or "home"
    if folder.name.lower() != "workspace":
        return re.sub(r"(?i)^workspace[-_.]", "", folder.name)
    holder = folder.parent
    return MAIN if holder.parent is None or holder.name.lower() in names.STATE_FOLDERS else holder.name


def without_home(project: str) -> str:
    """The name of a Claude Code project's folder, less the part that spells the user's home."""
    return _HOME_IN_PROJECT_NAME.sub("", project)


def _top(folder: Folder) -> Folder:
    return list(folder.ancestry())[-1]
