"""Finds the folders that are agents, and passes over look-alikes in samples, backups and code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from recallboard.config import Settings
from recallboard.config.settings import AgentSettings
from recallboard.model.vocabulary import Layer
from recallboard.text.dates import date_in_name
from recallboard.workspace import layers, names
from recallboard.workspace.auto_memory import is_auto_memory_place, why_auto_memory
from recallboard.workspace.runtimes.assistants import LETTA_BLOCKS
from recallboard.workspace.runtimes.profile import first_present, has_dated_notes
from recallboard.workspace.scanning import Folder, Scan
from recallboard.workspace.shared_memory import Sent, Shares
from recallboard.workspace.trees import FileReader

_WORKSPACE = re.compile(r"workspace(?:[-_.].+)?")
_WORKSPACE_PARTS = names.MEMORY_FOLDERS | {".learnings", "skills"}
_OTHER_SIGNS = (".claude", ".learnings", ".clinerules", ".roo", "docs/solutions")
_TOOL_SIGNS = (
    *("gemini.md", ".cursorrules", ".cursor/rules", ".github/copilot-instructions.md", ".github/instructions"),
    *(".windsurfrules", ".windsurf/rules", ".devin/rules", ".kiro/steering", ".serena/memories"),
)
_OPEN_DOT_FOLDERS = (".agents", ".letta", ".nanobot", *names.STATE_FOLDERS)


@dataclass(frozen=True, eq=False)
class AgentRoot:
    """A folder that memory is read from."""

    folder: Folder
    chosen: AgentSettings | None = None
    stands_for: str = ""
    auto_memory: str = ""
    """Why it is taken for a Claude Code auto-memory folder."""
    common: bool = False
    """No agent itself: whatever memory it holds belongs to the agents below it."""
    tools_only: bool = False
    """It has nothing but a coding tool's files, so it takes no id and no subfolder from another agent."""
    sent: Sent | None = None
    """Set for a copy that someone has shared."""

    @property
    def view(self) -> Folder:
        """The workspace that this folder is, or is a part of."""
        if not self.stands_for:
            return self.folder
        return Folder("", "", "", folders={self.stands_for: self.folder}, seen={self.stands_for})


def find_agent_roots(scan: Scan, settings: Settings, reader: FileReader, shares: Shares) -> list[AgentRoot]:
    """Each PATH's top comes before what lies below it."""
    named = {folder: chosen for root, chosen in settings.agents.items() if (folder := scan.named_folder(root))}
    finder = _Finder(named, reader, shares.people)
    roots = [root for top in scan.tops if top not in shares.people for root in finder.below(top)]
    roots += [AgentRoot(folder, named.get(folder), sent=sent) for folder, sent in shares.agents.items()]
    # A link to an agent's folder, or a PATH inside another, is not a second agent.
    by_location: dict[str, AgentRoot] = {}
    for root in sorted(roots, key=lambda root: root.folder.linked):
        by_location.setdefault(root.folder.location, root)
    return [root for root in roots if by_location[root.folder.location] is root]


def is_usual_place(holder: str, name: str) -> bool:
    return names.is_named(holder, "team_folders") or bool(_WORKSPACE.fullmatch(name.lower()))


class _Finder:
    def __init__(self, named: dict[Folder, AgentSettings], reader: FileReader, people: frozenset[Folder]) -> None:
        self._people = people
        self._named = named
        self._reader = reader

    def below(self, top: Folder) -> Iterator[AgentRoot]:
        part, is_agent = self._part_of_workspace(top), _has_memory(top)
        yield self._root(top, part) if part or is_agent or top in self._named else AgentRoot(top, common=True)
        for folder in top.folders.values():
            yield from self._search(folder, top if is_agent or part else None, barred=part not in ("", ".claude"))

    def _search(self, folder: Folder, agent_above: Folder | None, barred: bool) -> Iterator[AgentRoot]:
        if folder in self._people:
            return
        if folder in self._named:
            barred, agent_above = False, folder
            yield self._root(folder, self._part_of_workspace(folder))
        elif not barred and is_auto_memory_place(folder):
            barred = True
            yield self._root(folder, "memory")
        elif barred or _is_barred(folder):
            barred = True
        elif _is_agent(folder, agent_above):
            agent_above = folder
            yield self._root(folder, "")
        elif folder.name.lower() == ".openclaw" or folder.has("openclaw.json"):
            yield AgentRoot(folder, common=True)
        elif agent_above is None and not any(map(has_tool_files, list(folder.ancestry())[1:])):
            yield from [AgentRoot(folder, tools_only=True)] if has_tool_files(folder) else ()
        if not barred or self._named:
            for child in folder.folders.values():
                yield from self._search(child, agent_above, barred)

    def _root(self, folder: Folder, stands_for: str) -> AgentRoot:
        auto_memory = why_auto_memory(folder, self._reader) if stands_for == "memory" else ""
        return AgentRoot(folder, self._named.get(folder), stands_for, auto_memory)

    def _part_of_workspace(self, folder: Folder) -> str:
        """The part that a given folder is, when it is not a whole workspace."""
        name, projects = folder.name.lower(), folder.child("projects")
        if name == ".claude":
            return name
        if is_auto_memory_place(folder) or first_present(folder, *LETTA_BLOCKS):
            return "memory"
        if any(map(folder.has, ("soul.md", "identity.md", ".claude", *names.MEMORY_FOLDERS))):
            return ""
        if projects and any(map(is_auto_memory_place, projects.walk())):
            return ".claude"
        if name in _WORKSPACE_PARTS:
            return "" if folder.has(name) else name
        if any(map(folder.has, ("skills", *_OTHER_SIGNS, *_TOOL_SIGNS, *layers.INSTRUCTIONS))):
            return ""
        notes = list(filter(names.is_markdown, folder.files))
        mostly_dated = 2 * sum(date_in_name(note) is not None for note in notes) > len(notes)
        holds_agents = any(_is_agent(child, folder) for child in folder.folders.values())
        return "memory" if not holds_agents and (mostly_dated or why_auto_memory(folder, self._reader)) else ""


def has_tool_files(folder: Folder) -> bool:
    return any(map(folder.has, _TOOL_SIGNS))


def _is_barred(folder: Folder) -> bool:
    """Whether no agent can be in this folder or below it."""
    name = folder.name.lower()
    if names.is_claude_project(name):
        return False
    if names.why_retired(name):
        return True
    if name.startswith("."):
        return name not in _OPEN_DOT_FOLDERS and not name.startswith(".openclaw")
    if folder.parent and is_usual_place(folder.parent.name, name):
        return folder.has("skill.md") and not folder.has("soul.md")
    return folder.has("skill.md") or name in _WORKSPACE_PARTS or names.is_code(name)


def _is_agent(folder: Folder, agent_above: Folder | None) -> bool:
    """The less usual the place, the plainer the signs must be."""
    name = folder.name.lower()
    if name in names.STATE_FOLDERS:
        return folder.has("memories") or folder.has("soul.md")
    if folder.parent and is_usual_place(folder.parent.name, name):
        near = agent_above in (None, folder.parent) or names.is_named(folder.parent.name, "team_folders")
        return _has_memory(folder) or (near and any(map(folder.has, names.SKILL_FOLDERS)))
    memory = folder.child("memory")
    own_memory = "MEMORY.md" in folder.files or bool(memory and (memory.has("memory.md") or has_dated_notes(memory)))
    if agent_above is None:
        signs = ("soul.md", "claude.md", "memory-bank", "memories/memory.md", "memories/user.md", *_OTHER_SIGNS)
        return own_memory or "AGENTS.md" in folder.files or "IDENTITY.md" in folder.files or any(map(folder.has, signs))
    if folder.parent is agent_above and not layers.holds_memory(name):
        return folder.has("soul.md") or folder.has("memory-bank") or own_memory
    return folder.has("memory-bank") or (folder.has("soul.md") and own_memory)


def _has_memory(folder: Folder) -> bool:
    """`architecture.md` is memory in an agent's folder but does not make one, and `TEAM-MEMORY.md` is common."""
    own = (name for name in folder.files if not names.is_named(name, "shared") and name.lower() not in _TOOL_SIGNS)
    placed = map(layers.place, own)
    if any(map(folder.has, _OTHER_SIGNS)) or any(found and found.layer is not Layer.KNOWLEDGE for found in placed):
        return True
    held = (child for name, child in folder.folders.items() if name.lower() in names.MEMORY_FOLDERS)
    return any(names.is_markdown(name) for child in held for each in child.walk() for name in each.files)
