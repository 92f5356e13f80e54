"""Finds the folders that are agents, and passes over look-alikes in samples, backups and code."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from recallboard.config import Settings
from recallboard.config.settings import AgentSettings
from recallboard.model.vocabulary import Layer
from recallboard.sources import layers, names
from recallboard.sources.reading import Reader
from recallboard.sources.runtimes.profile import has_dated_notes
from recallboard.sources.scanning import Folder, Scan

_WORKSPACE = re.compile(r"workspace(?:[-_.].+)?")
_SUB_AGENT_HOLDERS = ("agent-memory", "agent-memory-local")
_WORKSPACE_PARTS = names.MEMORY_FOLDERS | {".learnings", ".claude", "skills"}
_PERSONA = frozenset({"soul.md", "identity.md"})
_INDEX_LINE = re.compile(r"\]\([^()/\s]+\.md\)|\[\[[^\[\]]+\]\]")
_TOPICS_SAMPLED = 20


@dataclass(frozen=True, eq=False)
class Home:
    """A folder that an agent's memory is read from."""

    folder: Folder
    chosen: AgentSettings
    stands_for: str = ""
    auto_memory: str = ""
    """Why it is taken for a Claude Code auto-memory folder."""
    common: bool = False
    """No agent itself: whatever memory it holds belongs to the agents below it."""

    @property
    def view(self) -> Folder:
        """The workspace that this folder is, or is a part of."""
        if not self.stands_for:
            return self.folder
        return Folder("", "", "", folders={self.stands_for: self.folder}, seen={self.stands_for})


def find_homes(scan: Scan, settings: Settings, reader: Reader) -> list[Home]:
    """Each PATH's top comes before what lies below it."""
    finder = _Finder(settings, reader)
    homes = [home for top in scan.tops for home in finder.below(top)]
    # A link to an agent's folder, or a PATH inside another, is not a second agent.
    by_location: dict[str, Home] = {}
    for home in sorted(homes, key=lambda home: home.folder.linked):
        by_location.setdefault(home.folder.location, home)
    return [home for home in homes if by_location[home.folder.location] is home]


def settings_key(root: str) -> str:
    return names.join(*root.replace("\\", "/").split("/"))


class _Finder:
    def __init__(self, settings: Settings, reader: Reader) -> None:
        self._chosen = {settings_key(root): chosen for root, chosen in settings.agents.items()}
        self._reader = reader

    def below(self, top: Folder) -> Iterator[Home]:
        home = self._home(top, self._part_of_workspace(top))
        if home.stands_for or top.path in self._chosen or _has_memory(top):
            yield home
        else:
            yield Home(top, home.chosen, common=True)
        in_memory = bool(home.stands_for) and home.stands_for != ".claude"
        for folder in top.folders.values():
            yield from self._search(folder, top if _has_memory(top) else None, in_memory)

    def _search(self, folder: Folder, agent_above: Folder | None, barred: bool) -> Iterator[Home]:
        barred = barred or _is_barred(folder)
        if folder.path in self._chosen:
            barred, agent_above = False, folder
            yield self._home(folder, self._part_of_workspace(folder))
        elif not barred and _auto_memory_place(folder):
            barred = True
            yield self._home(folder, "memory")
        elif not barred and _is_agent(folder, agent_above):
            agent_above = folder
            yield self._home(folder, "")
        elif not barred and not agent_above and (folder.name.lower() == ".openclaw" or folder.has("openclaw.json")):
            yield Home(folder, AgentSettings(), common=True)
        if not barred or self._chosen:
            for child in folder.folders.values():
                yield from self._search(child, agent_above, barred)

    def _home(self, folder: Folder, stands_for: str) -> Home:
        auto_memory = self._why_auto_memory(folder) if stands_for == "memory" else ""
        return Home(folder, self._chosen.get(folder.path, AgentSettings()), stands_for, auto_memory)

    def _part_of_workspace(self, folder: Folder) -> str:
        """The part that a given folder is, when it is not a whole workspace."""
        name = folder.name.lower()
        if name == ".claude" or (folder.has("projects") and any(map(_auto_memory_place, folder.walk()))):
            return "" if folder.has(".claude") else ".claude"
        if any(folder.has(each) for each in (*_PERSONA, *names.MEMORY_FOLDERS)):
            return ""
        if name in _WORKSPACE_PARTS:
            return "" if folder.has(name) else name
        if not layers.INSTRUCTIONS.isdisjoint(folder.seen):
            return ""
        dated = any(found and found.layer is Layer.DAILY for found in map(layers.place, folder.files))
        return "memory" if dated or self._why_auto_memory(folder) else ""

    def _why_auto_memory(self, folder: Folder) -> str:
        if _auto_memory_place(folder):
            return "it lies where Claude Code keeps auto-memory"
        index = next((location for name, location in folder.files.items() if name.lower() == "memory.md"), None)
        topics = [location for name, location in folder.files.items() if names.is_markdown(name) and location != index]
        if not index or not topics or has_dated_notes(folder):
            return ""
        if any(layers.memory_type(self._reader.text_or_nothing(topic)) for topic in topics[:_TOPICS_SAMPLED]):
            return "MEMORY.md stands beside topic files with a memory type"
        lines = [line for line in self._reader.text_or_nothing(index).split("\n") if line.strip() and line[0] != "#"]
        if 2 * sum(bool(_INDEX_LINE.search(line[:500])) for line in lines) > len(lines):
            return "MEMORY.md is an index of the topic files beside it"
        return ""


def _auto_memory_place(folder: Folder) -> bool:
    if os.path.basename(os.path.dirname(folder.location)).lower() in _SUB_AGENT_HOLDERS:  # noqa: PTH119, PTH120
        return True
    if folder.name.lower() != "memory":
        return False
    # The project's folder is named after its absolute path, with hyphens for slashes.
    *_, state, holder, project, _ = ("", "", "", *Path(folder.location).parts)
    if holder.lower() != "projects":
        return False
    if state.lower() == ".claude" or re.match(r"-|[A-Za-z]--", project):
        return True
    is_workspace = folder.parent is not None and any(map(layers.place, folder.parent.files))
    return folder.has("memory.md") and not is_workspace and not has_dated_notes(folder)


def _in_team_folder(folder: Folder) -> bool:
    holder = folder.parent.name if folder.parent else ""
    return names.is_named(holder, "team_folders") or holder.lower() in _SUB_AGENT_HOLDERS


def _is_barred(folder: Folder) -> bool:
    """Whether no agent can be in this folder or below it."""
    name = folder.name.lower()
    if folder.has("skill.md") or names.why_retired(name):
        return True
    if _in_team_folder(folder):
        return name.startswith(".")
    if name.startswith("."):
        return name not in (".agents", *names.STATE_FOLDERS) and not name.startswith(".openclaw")
    return name in _WORKSPACE_PARTS or names.is_code(name)


def _is_agent(folder: Folder, agent_above: Folder | None) -> bool:
    """The less usual the place, the plainer the signs must be."""
    name = folder.name.lower()
    if _in_team_folder(folder) or _WORKSPACE.fullmatch(name):
        return _has_memory(folder) or any(folder.has(each) for each in names.SKILL_FOLDERS)
    if name in (".hermes", ".codex"):
        return folder.has("memories") or folder.has("soul.md")
    if name == ".claude":
        return False
    if agent_above is None:
        return _has_memory(folder)
    memory = folder.child("memory")
    own_memory = "MEMORY.md" in folder.files or (memory is not None and has_dated_notes(memory))
    if folder.parent is agent_above and not layers.place(f"{name}/notes.md"):
        return folder.has("soul.md") or folder.has("memory-bank") or own_memory
    return folder.has("memory-bank") or (folder.has("soul.md") and own_memory)


def _has_memory(folder: Folder) -> bool:
    """A file such as `architecture.md` is memory in an agent's folder, but does not make one."""
    if any(folder.has(each) for each in (".claude", ".learnings", ".clinerules", ".roo", "docs/solutions")):
        return True
    if any(
        (found := layers.place(name)) and found.layer is not Layer.KNOWLEDGE
        for name in folder.files
        if not _is_shared(name)
    ):
        return True
    held = (child for name, child in folder.folders.items() if name.lower() in names.MEMORY_FOLDERS)
    return any(names.is_markdown(name) for child in held for each in child.walk() for name in each.files)


def _is_shared(name: str) -> bool:
    """`TEAM-MEMORY.md` beside the agents' folders belongs to all of them."""
    return names.is_named(name, "shared")
