"""Works out which files each agent counts as its memory."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from recallboard.config import Settings
from recallboard.model.vocabulary import Layer, Role
from recallboard.workspace import layers, mentions, names
from recallboard.workspace.agent_roots import Home
from recallboard.workspace.identifying import runtime_of
from recallboard.workspace.layers import LayerSettings, Placement
from recallboard.workspace.reading import Reader
from recallboard.workspace.runtimes import PROFILES
from recallboard.workspace.scanning import Folder, Scan


@dataclass(frozen=True, slots=True)
class Claim:
    """One agent's path to one file. Several claims may lead to the same file."""

    home: Home
    path: str
    location: str
    placement: Placement
    skill: Folder | None = None
    """The skill's folder, for its SKILL.md and its references."""
    linked: bool = False
    pulled_in: bool = False
    """It is memory only because another file or a setting names it."""


class Collector:
    def __init__(self, scan: Scan, homes: Iterable[Home], settings: Settings, reader: Reader) -> None:
        self._scan = scan
        self._homes = {home.folder.location for home in homes}
        self._settings = settings
        self._layers = LayerSettings(settings, named_roots=len(scan.tops) > 1)
        self._reader = reader

    def claims(self, home: Home) -> list[Claim]:
        runtime = runtime_of(home)[0]
        # A state folder's subfolders hold plugins and checkouts, whose instructions are not this agent's.
        is_project = not home.stands_for and home.folder.name.lower() not in names.STATE_FOLDERS
        nested = PROFILES[runtime].nested_instructions if is_project else ""
        found = {claim.path: claim for claim in self._walk(home, home.folder, home.stands_for, nested)}
        if home.stands_for == "memory" and runtime == "claude-code":
            for path, claim in found.items():
                if names.within(path, home.folder.path).lower() == "memory.md":
                    found[path] = replace(claim, placement=layers.INDEX)
        for path, placement in list(self._pulled_in(home, found, runtime)):
            if path not in found and names.is_prose(path) and (location := self._scan.locate(path)):
                mapped = self._layers.apply(placement, path, names.within(path, home.folder.path))
                found[path] = Claim(home, path, location, mapped or placement, pulled_in=True)
        return list(found.values())

    def _walk(
        self, home: Home, folder: Folder, local: str, nested: str, skill: Folder | None = None
    ) -> Iterator[Claim]:
        if skill is None and is_in_skills_folder(local) and "skill.md" in map(str.lower, folder.files):
            skill = folder
        for name, location in folder.files.items():
            local_path, path = names.join(local, name), names.join(folder.path, name)
            found = _place_in_skill(names.within(path, skill.path)) if skill else layers.place(local_path)
            if name.lower() == nested and not skill:
                found = found or Placement(Layer.IDENTITY, "instructions for one folder")
            if found := self._layers.apply(found, path, local_path):
                linked = folder.linked or name in folder.links
                yield Claim(home, path, location, found, skill if found.layer is Layer.SKILLS else None, linked)
        for name, child in folder.folders.items():
            if child.location not in self._homes or child.linked:
                passed_over = nested and (name.startswith(".") or names.why_retired(name) or child.linked)
                yield from self._walk(home, child, names.join(local, name), "" if passed_over else nested, skill)

    def _pulled_in(self, home: Home, found: dict[str, Claim], runtime: str) -> Iterator[tuple[str, Placement]]:
        top = home.folder.path
        identity = [path for path, claim in found.items() if claim.placement.layer is Layer.IDENTITY]
        importers = [path for path in identity if _takes_imports(names.join(home.stands_for, names.within(path, top)))]
        # What only a personal file imports is as personal as that file.
        shared = [path for path in importers if not path.lower().endswith(".local.md")]
        for starts, role in ((shared, Role.NOTE), (importers, Role.USER)):
            for each in mentions.follow_imports(starts, self._prose):
                yield each.path, _pulled(each.path, f"{posixpath.basename(each.importer)} imports it", role)
        for path in identity:
            if names.within(path, top).lower() in mentions.RITUAL_FILES:
                reason = f"the start-up ritual in {posixpath.basename(path)} asks for it"
                for asked in mentions.ritual(self._prose(path) or ""):
                    if not is_in_skills_folder(asked):
                        yield names.normal(top, asked), _pulled(asked, reason)
        if limits := self._settings.runtimes.get(runtime):
            for name in limits.also_load:
                yield names.normal(top, name), _pulled(name, "the settings load it at start-up")

    def _prose(self, path: str) -> str | None:
        location = self._scan.locate(path) if names.is_prose(path) else None
        return self._reader.text_or_nothing(location) if location else None


def _takes_imports(path: str) -> bool:
    lowered = "/" + path.lower()
    return lowered.endswith(("/claude.md", "/claude.local.md")) or "/.claude/rules/" in lowered


def is_in_skills_folder(local_folder: str) -> bool:
    lowered = local_folder.lower()
    top = next((top for top in names.SKILL_FOLDERS if lowered.startswith(top + "/")), None)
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
