"""Tells from evidence whether a skill was installed or written here. Without any, its source is unknown."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import Agent, SkillSource, SourceFile
from recallboard.text.front_matter import lookup, lookup_text, read_front_matter
from recallboard.workspace import names
from recallboard.workspace.runtimes.skill_rules import name_and_description
from recallboard.workspace.scanning import Folder
from recallboard.workspace.trees import FileReader

REGISTRY_MARKS = ("_meta.json", ".clawhub/origin.json", ".clawdhub/origin.json")
_LOCK_FILES = (".clawhub/lock.json", ".clawdhub/lock.json", "skills-lock.json", ".skill-lock.json", ".hub/lock.json")
_PROMOTED = "<!-- recallboard:promoted v1 "
_LICENCE_FILE = re.compile(r"(?:licen[cs]e|copying)(?:\.md|\.txt)?")
_HOLDER = re.compile(r"(?i)(?:copyright|©|\(c\))(?:[ \t]|©|\(c\))*(?:\d{4}[-–, \t]*)+([^\n]{1,80})")
_AFTER_NAME = re.compile(r"[<(,.]\s|\s[<(]|\.$")
# A bare identifier such as `MIT` names no vendor, and skill templates suggest one to everybody.
_TERMS = re.compile(r"(?i)proprietary|\blicen[cs]e\.(?:txt|md)\b")


def is_in_plugin(skill: Folder) -> bool:
    holders = (folder.parent for folder in skill.ancestry() if folder.name.lower() == "skills" and folder.parent)
    return any(holder.has(mark) for holder in holders for mark in names.PLUGIN_MARKS)


class SkillRecords:
    """What the skills themselves, and the side files of runtimes and installers, say about them."""

    def __init__(self, reader: FileReader, files: Iterable[SourceFile], agents: Iterable[Agent]) -> None:
        self._reader = reader
        self._installed: dict[Folder, dict[str, str]] = {}
        self._usage: dict[Folder, Mapping[str, Any]] = {}
        self._agents = {name.lower() for agent in agents for name in (agent.id, agent.name, agent.person) if name}
        self._identity = "\n".join(file.text for file in files if file.layer is Layer.IDENTITY).lower()

    def source(self, file: SourceFile, folders: list[Folder]) -> tuple[SkillSource, str]:
        """With the evidence, in our words alone: the skill's text is not masked yet."""
        name = name_and_description(file.text)[0]
        if any(self.usage(folder, name).get("created_by") == "agent" for folder in folders):
            return SkillSource.HOME_GROWN, "the runtime's usage file says that the agent wrote it"
        if any("/workshop-skills/" in folder.path for folder in folders):
            return SkillSource.HOME_GROWN, "it lies where the runtime keeps the skills that the agent writes"
        if reason := next(filter(None, (self._installer(folder, name) for folder in folders)), ""):
            return SkillSource.INSTALLED, reason
        if _PROMOTED in file.text:
            return SkillSource.HOME_GROWN, "it was promoted from the agent's notes"
        # A repository that holds a plugin's source is that plugin's vendor.
        if not is_in_plugin(folders[0]) and (reason := self._vendor(file, folders[0])):
            return SkillSource.INSTALLED, reason
        return SkillSource.UNKNOWN, ""

    def usage(self, skill: Folder, name: str) -> dict[str, Any]:
        for folder in _holders(skill):
            if folder not in self._usage:
                self._usage[folder] = self._reader.record(folder.locate(".usage.json"))
            if isinstance(record := self._usage[folder].get(name or skill.name), dict):
                return record
        return {}

    def _installer(self, skill: Folder, name: str) -> str:
        if mark := next(filter(skill.has, REGISTRY_MARKS), None):
            return f"it has a registry's {mark}"
        if skill.has(".git"):
            return "it is a clone of another repository"
        if "/.system/" in skill.path:
            return "it comes with the runtime"
        lists = map(self._listed_in, _holders(skill))
        return next((listed[key] for listed in lists for key in (skill.name, name) if key in listed), "")

    def _vendor(self, file: SourceFile, skill: Folder) -> str:
        front_matter = read_front_matter(file.text).data
        author = lookup(front_matter, "author")
        author = lookup_text(author, "name") if isinstance(author, Mapping) else lookup_text(front_matter, "author")
        licence = next((place for name, place in skill.files.items() if _LICENCE_FILE.fullmatch(name.lower())), None)
        holder = _HOLDER.search(self._reader.text_or_nothing(licence))
        if self._is_ours(author) or (holder and self._is_ours(holder[1])):
            return ""
        if licence or _TERMS.search(lookup_text(front_matter, "license")):
            return "it comes with a vendor's licence"
        return "its author is no one whom the agents' own files name" if author else ""

    def _is_ours(self, credit: str) -> bool:
        """Whether one of those credited is an agent, or is named in an identity file."""
        credited = (_AFTER_NAME.split(each)[0].strip(" @") for each in re.split(r" [&+/] | and ", credit.lower()))
        return any(name in self._agents or self._is_named(name) for name in credited if name)

    def _is_named(self, name: str) -> bool:
        return name in self._identity and bool(
            re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", self._identity)
        )

    def _listed_in(self, folder: Folder) -> dict[str, str]:
        if folder not in self._installed:
            bundled = self._reader.text_or_nothing(folder.locate(".bundled_manifest")).split()
            listed = {line.partition(":")[0]: "it comes with the runtime" for line in bundled}
            for lock_file in _LOCK_FILES:
                lock = self._reader.record(folder.locate(lock_file))
                if isinstance(locked := lock.get("skills") or lock.get("installed"), dict):
                    listed |= dict.fromkeys(locked, f"it is listed in {lock_file}")
            self._installed[folder] = listed
        return self._installed[folder]


def _holders(skill: Folder) -> Iterator[Folder]:
    """The folders above a skill, as far as the workspace that holds its skills folder."""
    inside = True
    for folder in list(skill.ancestry())[1:]:
        yield folder
        if not inside and not folder.name.startswith("."):
            return
        inside = inside and folder.name.lower() != "skills"
