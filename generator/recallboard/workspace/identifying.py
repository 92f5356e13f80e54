"""Gives each agent its id, its name and its runtime."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from recallboard.errors import UsageError
from recallboard.model.urls import slug
from recallboard.model.workspace import Agent
from recallboard.workspace import names
from recallboard.workspace.agent_roots import Home
from recallboard.workspace.runtimes import detect
from recallboard.workspace.runtimes.profile import Detection
from recallboard.workspace.scanning import Folder

MAIN = "main"
_HOME_IN_PROJECT_NAME = re.compile(r"^(?:[a-z]-)?-(?:users|home)-[^-]+-?", re.IGNORECASE)


def identify(homes: list[Home]) -> dict[Home, Agent]:
    ids = _assign_ids(homes)
    return {home: _agent(home, ids[home]) for home in homes}


def runtime_of(home: Home) -> tuple[str, Detection]:
    if home.chosen and home.chosen.runtime:
        return home.chosen.runtime, Detection("the settings say so")
    return ("claude-code", Detection(home.auto_memory)) if home.auto_memory else detect(home.view)


def _agent(home: Home, agent_id: str) -> Agent:
    runtime, detection = runtime_of(home)
    return Agent(
        id=agent_id,
        name=(home.chosen and home.chosen.name) or agent_id,
        root=home.folder.path or ".",
        folder=Path(home.folder.location),
        runtime=runtime,
        runtime_reason=detection.reason,
        runtime_assumed=detection.assumed,
        stands_for=home.stands_for,
    )


def _assign_ids(homes: list[Home]) -> dict[Home, str]:
    """Earlier PATHs choose first, so adding one renames nobody."""
    ids: dict[Home, str] = {}
    for home in homes:
        if chosen := home.chosen and home.chosen.id:
            if chosen in ids.values():
                raise UsageError(f"agents.{home.folder.path or '.'!r}: another agent already has the id {chosen!r}")
            ids[home] = chosen
    taken = set(ids.values())
    tops = list(dict.fromkeys(_top(home.folder) for home in homes))

    def precedence(home: Home) -> tuple[int, bool, int]:
        folder = home.folder
        unnamed = folder.parent is not None and folder.name.lower() == "workspace"
        return tops.index(_top(folder)), unnamed, folder.path.count("/") + bool(folder.parent)

    for home in sorted(homes, key=precedence):
        if home not in ids:
            ids[home] = next(choice for choice in map(slug, _choices(home, tops[0])) if choice not in taken)
            taken.add(ids[home])
    return ids


def _choices(home: Home, first_top: Folder) -> Iterator[str]:
    top = _top(home.folder)
    inside = names.within(home.folder.path, top.path) if home.folder.parent else ""
    short = _short_name(home)
    yield short
    if top is not first_top:
        yield top.path if short == MAIN else f"{top.path}-{short}"
    long = "-".join(part for part in inside.split("/")[-2:] if not names.is_named(part, "team_folders"))
    yield long or short
    yield inside or short
    yield from (f"{short}-{number}" for number in count(2))


def _short_name(home: Home) -> str:
    folder = home.folder
    if folder.parent is None:
        return MAIN
    if folder.name.lower() == "memory":
        return _HOME_IN_PROJECT_NAME.sub("", folder.parent.name) or "home"
    if folder.name.lower() != "workspace":
        return re.sub(r"(?i)^workspace[-_.]", "", folder.name)
    holder = folder.parent
    return MAIN if holder.parent is None or holder.name.lower() in names.STATE_FOLDERS else holder.name


def _top(folder: Folder) -> Folder:
    return list(folder.ancestry())[-1]
