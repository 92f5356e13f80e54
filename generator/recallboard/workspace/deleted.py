"""Finds the memory files that a repository once held and that are gone now."""

import posixpath
from collections.abc import Iterator

from recallboard.config import Settings
from recallboard.config.globs import Globs
from recallboard.model.workspace import Agent, SourceFile, Workspace
from recallboard.workspace import layers, names
from recallboard.workspace.claims import is_in_skills_folder
from recallboard.workspace.scanning import is_excluded, is_sealed
from recallboard.workspace.skill_origins import REGISTRY_MARKS
from recallboard.workspace.tracking import Tracked


def deleted_files(tracked: Tracked, workspace: Workspace, settings: Settings) -> Iterator[tuple[str, SourceFile]]:
    """Each with its path in the repository, placed and excluded as it would be today, and with no text yet."""
    history = tracked.history
    exclude, mapped = Globs(settings.exclude), layers.LayerSettings(settings, named_roots=len(workspace.roots) > 1)
    agents = {agent.folder: agent for agent in workspace.agents}
    present = {path for file in workspace.files for path in (file.path, *file.copies)}
    for stored in sorted(history.versions.keys() - tracked.files.keys()):
        location = history.head.top / stored
        agent = next((agents[folder] for folder in location.parents if folder in agents), None)
        if agent is None or (stored in history.blobs and location.exists()):
            continue
        local_path = names.shown(location.relative_to(agent.folder).as_posix())
        path = names.join(agent.root, local_path)
        root_name = agent.root.partition("/")[0] if len(workspace.roots) > 1 else ""
        if path in present or is_excluded(exclude, path, root_name):
            continue
        found = mapped.apply(_place(agent, local_path, stored, tracked), path, local_path)
        if found and not is_sealed(agent.folder.name, posixpath.dirname(local_path)):
            file = SourceFile(path, local_path, location, (agent.id,), found.layer, found.reason, "", found.role)
            yield stored, file


def _place(agent: Agent, local_path: str, stored: str, tracked: Tracked) -> layers.Placement | None:
    folder, name = posixpath.split(names.join(agent.stands_for, local_path))
    if name.lower() == "skill.md" and is_in_skills_folder(folder):
        marks = (names.join(posixpath.dirname(stored), mark) for mark in REGISTRY_MARKS)
        return None if any(mark in tracked.history.versions for mark in marks) else layers.SKILL
    return layers.place(names.join(folder, name))
