"""Names an agent's project so that everyone who works on it gets the same name, wherever they keep it."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from recallboard.model.urls import slug
from recallboard.model.workspace import Agent
from recallboard.text.lexicon import words
from recallboard.workspace import names
from recallboard.workspace.agent_ids import MAIN, without_home
from recallboard.workspace.git.process import GitError, run
from recallboard.workspace.git.repositories import Finder
from recallboard.workspace.runtimes import PROFILES


def folder_and_project(agent: Agent) -> tuple[str, str]:
    """The first names its folder in the copy. Neither depends on which other PATHs are shared with it."""
    folder = agent.folder
    if agent.stands_for == "memory" and names.is_claude_project(folder.parent.name):
        project = _auto_memory_project(folder.parent.name)
        return slug(project or "home"), project
    if agent.stands_for == "memory" and folder.parent.name.startswith("agent-memory"):
        project = _repository_name(folder.parent.parent.parent)
        return slug(f"{project}-{folder.name}"), project
    own = folder.parent if agent.stands_for else folder
    project = _repository_name(own)
    if agent.stands_for == ".claude":
        return slug(f"{project}-claude"), project
    if agent.tools and PROFILES[agent.tools[0]].is_project:
        return slug(f"{own.name}-project"), project or own.name
    is_unnamed = agent.id == MAIN or agent.id.startswith(f"{MAIN}-")
    return slug((agent.runtime if own.name == "workspace" else own.name) if is_unnamed else agent.id), ""


def _auto_memory_project(encoded: str) -> str:
    """Claude Code writes a hyphen for every other character of the path, so only the disk can tell the last name."""
    drive, _, rest = encoded.partition("--") if encoded[0] != "-" else ("", "", encoded[1:])
    if found := _decoded(Path(f"{drive}:/" if drive else "/"), rest):
        return _repository_name(found) or ("" if found == Path.home() else found.name)
    parts = without_home(encoded).strip("-").split("-")
    while len(parts) > 1 and parts[0].lower() in words("sharing", "project_holders"):
        del parts[0]
    return "-".join(parts)


def _decoded(folder: Path, rest: str) -> Path | None:
    for name in _names_in(folder):
        encoded = re.sub(r"[^A-Za-z0-9]", "-", name)
        if encoded == rest and (folder / name).is_dir():
            return folder / name
        if rest.startswith(f"{encoded}-") and (found := _decoded(folder / name, rest[len(encoded) + 1 :])):
            return found
    return None


def _names_in(folder: Path) -> Iterable[str]:
    try:
        return sorted(entry.name for entry in folder.iterdir())
    except OSError:
        return ()


def _repository_name(folder: Path) -> str:
    """By its origin, which is the same in every clone. A home folder's repository of settings is no project."""
    top = next(iter(Finder().tops(str(folder))), None)
    if top is None or Path.home().is_relative_to(top):
        return ""
    origin = ""
    with suppress(GitError):
        origin = os.fsdecode(run(top, "config", "--get", "remote.origin.url").data)
    return re.split(r"[/\\:]", origin.strip().rstrip("/"))[-1].removesuffix(".git") or top.name
