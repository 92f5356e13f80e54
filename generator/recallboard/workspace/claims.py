"""Works out which files each agent counts as its memory."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from recallboard.config import Settings
from recallboard.config.settings import RuntimeLimits
from recallboard.model.vocabulary import Layer, Role
from recallboard.workspace import layers, mentions, names
from recallboard.workspace.agent_ids import short_name, tools_of
from recallboard.workspace.agent_roots import AgentRoot, has_tool_files
from recallboard.workspace.layers import LayerSettings, Placement
from recallboard.workspace.runtimes import PROFILES
from recallboard.workspace.runtimes.profile import Profile
from recallboard.workspace.scanning import Folder, Scan
from recallboard.workspace.shared_memory import Sent
from recallboard.workspace.trees import FileReader


@dataclass(frozen=True, slots=True)
class Claim:
    """One agent's path to one file. Several claims may lead to the same file."""

    root: AgentRoot
    path: str
    location: str
    placement: Placement
    skill: Folder | None = None
    """The skill's folder, for its SKILL.md and its references."""
    linked: bool = False
    pulled_in: bool = False
    """It is memory only because another file or a setting names it."""


class Collector:
    def __init__(self, scan: Scan, taken: Iterable[Folder], settings: Settings, reader: FileReader) -> None:
        """`taken` are the folders that belong to no agent above them."""
        self._scan = scan
        self._taken = {folder.location for folder in taken}
        self._settings = settings
        self._layers = LayerSettings(settings, named_roots=len(scan.tops) > 1)
        self._reader = reader

    def claims(self, root: AgentRoot) -> list[Claim]:
        if root.sent:
            return list(self._listed(root, root.sent))
        tools = [profile for profile, _ in tools_of(root)]
        runtime = tools[0].runtime
        found = {
            claim.path: claim for claim in self._walk(root, root.folder, root.stands_for, _is_project(root, tools))
        }
        if runtime == "openclaw" and not root.common and (workshop := self._workshop(root)):
            found |= {claim.path: claim for claim in self._walk(root, workshop, names.WORKSHOP, False)}
        if root.stands_for == "memory" and runtime == "claude-code":
            for path, claim in found.items():
                if names.within(path, root.folder.path).lower() == "memory.md":
                    found[path] = replace(claim, placement=layers.INDEX)
        for path, placement in list(self._pulled_in(root, found, tools)):
            if path not in found and names.is_prose(path) and (location := self._scan.locate(path)):
                mapped = self._layers.apply(placement, path, names.within(path, root.folder.path))
                found[path] = Claim(root, path, location, mapped or placement, pulled_in=True)
        return list(found.values())

    def _walk(
        self, root: AgentRoot, folder: Folder, local: str, in_project: bool, skill: Folder | None = None
    ) -> Iterator[Claim]:
        """In a project, subfolders may have instructions, skills and plugins of their own."""
        if skill is None and "skill.md" in map(str.lower, folder.files):
            is_skill = is_in_skills_folder(local) or (in_project and _is_nested_skill(folder, root.folder))
            skill = folder if is_skill else None
        for name, location in folder.files.items():
            local_path, path = names.join(local, name), names.join(folder.path, name)
            found = _place_in_skill(names.within(path, skill.path)) if skill else layers.place(local_path)
            if found is None and in_project and not skill:
                found = layers.place_nested(local_path)
            if found := self._layers.apply(found, path, local_path):
                linked = folder.linked or name in folder.links
                yield Claim(root, path, location, found, skill if found.layer is Layer.SKILLS else None, linked)
        for name, child in folder.folders.items():
            if child.location not in self._taken or child.linked:
                yield from self._walk(root, child, names.join(local, name), in_project and not child.linked, skill)

    def _listed(self, root: AgentRoot, sent: Sent) -> Iterator[Claim]:
        """A manifest is text from another machine, so it only chooses among the prose that the scan has found."""
        listed = sent.agent.files
        skills = {posixpath.dirname(path) for path, file in listed.items() if file.role is Role.SKILL}
        for folder in root.folder.walk():
            holders = (each for each in folder.ancestry() if names.within(each.path, root.folder.path) in skills)
            skill = next(holders, None)
            for name, location in folder.files.items():
                path = names.join(folder.path, name)
                local_path = names.within(path, root.folder.path)
                if (file := listed.get(local_path)) and names.is_prose(name):
                    role = Role.NOTE if file.role is Role.SKILL and not skill else file.role
                    found = Placement(file.layer, "it was shared from this layer", role)
                    found = self._layers.apply(found, path, local_path) or found
                    is_part = found.role in (Role.SKILL, Role.SKILL_REFERENCE)
                    yield Claim(root, path, location, found, skill if is_part else None)

    @staticmethod
    def _workshop(root: AgentRoot) -> Folder | None:
        """OpenClaw keeps the skills that an agent writes itself in its state folder, under the agent's id."""
        path = f"agents/{short_name(root).lower()}/{names.WORKSHOP}"
        return next(filter(None, (folder.child(path) for folder in root.folder.ancestry())), None)

    def _pulled_in(
        self, root: AgentRoot, found: dict[str, Claim], tools: list[Profile]
    ) -> Iterator[tuple[str, Placement]]:
        top = root.folder.path
        identity = [path for path, claim in found.items() if claim.placement.layer is Layer.IDENTITY]
        by_local = {names.join(root.stands_for, names.within(path, top)).lower(): path for path in identity}
        importers = {by_local[local]: hops for local, hops in _importers(list(by_local), tools)}
        # What only a personal file imports is as personal as that file.
        shared = [path for path in importers if not path.lower().endswith(".local.md")]
        for starts, role in ((shared, Role.NOTE), (list(importers), Role.USER)):
            reached = (
                each for path in starts for each in mentions.follow_imports([path], self._prose, importers[path])
            )
            for each in reached:
                yield each.path, _pulled(each.path, f"{posixpath.basename(each.importer)} imports it", role)
        for path in identity:
            if names.within(path, top).lower() in mentions.RITUAL_FILES:
                reason = f"the start-up ritual in {posixpath.basename(path)} asks for it"
                for asked in mentions.ritual(self._prose(path) or ""):
                    if not is_in_skills_folder(asked):
                        yield names.normal(top, asked), _pulled(asked, reason)
        if PROFILES["roo"] in tools and not root.folder.has("agents.md"):
            yield names.normal(top, "AGENT.md"), _pulled("AGENT.md", "Roo loads it where there is no AGENTS.md")
        for profile in tools:
            for name in self._settings.runtimes.get(profile.runtime, RuntimeLimits()).also_load:
                yield names.normal(top, name), _pulled(name, "the settings load it at start-up")

    def _prose(self, path: str) -> str | None:
        location = self._scan.locate(path) if names.is_prose(path) else None
        return self._reader.text_or_nothing(location) if location else None


def _is_project(root: AgentRoot, tools: list[Profile]) -> bool:
    """The subfolders of a state folder or a persona's workspace hold checkouts, whose instructions are not its own."""
    if root.stands_for or root.folder.name.lower() in (*names.STATE_FOLDERS, ".gemini"):
        return False
    if root.common:
        return has_tool_files(root.folder) or any(map(root.folder.has, names.PLUGIN_MARKS))
    return tools[-1].is_project or (tools[0].name == "plain" and root.folder.has("agents.md"))


def _importers(local_paths: list[str], tools: list[Profile]) -> Iterator[tuple[str, int]]:
    """The files whose `@path` imports are followed, and how far. A CLAUDE.md has them wherever it lies."""
    claude = PROFILES["claude-code"]
    kinds = [kind for profile in tools for kind in profile.files] + [kind for kind in claude.files if not kind.unless]
    for kind in kinds:
        if kind.imports and not (kind.unless and any(re.fullmatch(kind.unless, path) for path in local_paths)):
            yield from (
                (path, kind.imports) for path in local_paths if re.fullmatch(rf"(?:.+/)?(?:{kind.pattern})", path)
            )


def _is_nested_skill(skill: Folder, top: Folder) -> bool:
    """In a plugin, or in a skills folder of one package of a monorepo."""
    for holder in list(skill.ancestry())[1:]:
        if holder is top:
            break
        above = names.within(holder.path, top.path).split("/")
        inside = names.within(skill.path, holder.path)
        if is_in_skills_folder(inside) and not any(name.startswith(".") or names.why_retired(name) for name in above):
            return inside.startswith(".") or any(map(holder.has, names.PLUGIN_MARKS))
    return False


def is_in_skills_folder(local_folder: str) -> bool:
    lowered = local_folder.lower()
    top = next((top for top in (*names.SKILL_FOLDERS, names.WORKSHOP) if lowered.startswith(top + "/")), None)
    if top is None:
        return False
    *groups, name = lowered[len(top) + 1 :].split("/")
    # A skill may be called `backup`; a group of that name holds retired ones.
    retired = any(names.is_named(group, kind) for group in groups for kind in ("archive", "backup"))
    return not retired and not any(part.startswith(".") and part != ".system" for part in (*groups, name))


def _place_in_skill(path: str) -> Placement | None:
    *folders, name = path.lower().split("/")
    if name == "skill.md" and not folders:
        return layers.SKILL
    if not names.is_markdown(name) or any(folder.startswith(".") or folder == "assets" for folder in folders):
        return None
    return replace(layers.SKILL_REFERENCE, role=Role.USER) if name == "user.md" else layers.SKILL_REFERENCE


def _pulled(path: str, reason: str, role: Role = Role.NOTE) -> Placement:
    usual = layers.place(posixpath.basename(path))
    if usual is None:
        return Placement(Layer.IDENTITY, reason, role)
    return Placement(usual.layer, reason, Role.USER if Role.USER in (role, usual.role) else usual.role)
