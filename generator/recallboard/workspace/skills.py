"""Describes each skill: where it came from, whether its runtimes load it, and how much it is used."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any

from recallboard.config import Settings
from recallboard.model.vocabulary import Role
from recallboard.model.workspace import Agent, SkillFolder, SourceFile, Workspace
from recallboard.text.front_matter import read_front_matter
from recallboard.workspace import names
from recallboard.workspace.reading import Reader
from recallboard.workspace.runtimes import PROFILES
from recallboard.workspace.runtimes.profile import SkillFacts
from recallboard.workspace.scanning import Folder
from recallboard.workspace.sharing import Shared, skill_rank
from recallboard.workspace.times import day_of_stamp

REGISTRY_MARKS = ("_meta.json", ".clawhub/origin.json", ".clawdhub/origin.json")
_LOCK_FILES = (".clawhub/lock.json", ".clawdhub/lock.json", "skills-lock.json", ".skill-lock.json", ".hub/lock.json")


@dataclass(frozen=True, slots=True)
class _Offer:
    """One skill in a folder that one agent's runtime searches."""

    agent: Agent
    path: str
    """Of the SKILL.md, as the report shows it."""
    folder_name: str
    text: str
    rank: int
    depth: int


def read_skills(
    shared: Iterable[Shared], agents: Mapping[str, Agent], reader: Reader, settings: Settings
) -> tuple[SkillFolder, ...]:
    skills = [each for each in shared if each.file.role is Role.SKILL]
    unloadable, shadowed = _judge(offer for each in skills for offer in _offers(each.file, agents))
    records = _Records(reader)
    described = []
    for each in skills:
        path, name = each.file.path, _name_and_description(each.file.text)[0]
        folders = list(dict.fromkeys(claim.skill for claim in each.claims if claim.skill))
        origin = next(filter(None, (records.why_installed(folder, name) for folder in folders)), "")
        use_count, last_used = _usage([found for folder in folders if (found := records.usage(folder, name))], settings)
        files = [names.join(inner.path, file) for inner in folders[0].walk() for file in inner.files]
        described.append(
            SkillFolder(
                path=path,
                folder_name=folders[0].name,
                files=tuple(sorted(names.within(file, folders[0].path) for file in files)),
                installed=bool(origin),
                installed_reason=origin,
                unloadable=tuple(unloadable.get(path, {}).items()),
                shadowed_by=tuple(shadowed.get(path, {}).items()),
                use_count=use_count,
                last_used=last_used,
            )
        )
    return tuple(described)


def as_they_were(present: Workspace, files: Iterable[SourceFile]) -> tuple[SkillFolder, ...]:
    """The skills among an earlier day's files. Their folders' other contents and their origin are today's."""
    known = {skill.path: skill for skill in present.skills}
    agents = {agent.id: agent for agent in present.agents}
    skills = [file for file in files if file.role is Role.SKILL]
    unloadable, shadowed = _judge(offer for file in skills for offer in _offers(file, agents))
    return tuple(
        replace(
            known.get(file.path) or SkillFolder(file.path, _folder_name(file.path)),
            unloadable=tuple(unloadable.get(file.path, {}).items()),
            shadowed_by=tuple(shadowed.get(file.path, {}).items()),
            use_count=None,
            last_used=None,
        )
        for file in skills
    )


def _judge(offers: Iterable[_Offer]) -> tuple[dict[str, dict[str, str]], dict[str, dict[str, str]]]:
    """Why each skill does not load, and which skill wins over it: both by its path, then by agent."""
    unloadable: dict[str, dict[str, str]] = {}
    shadowed: dict[str, dict[str, str]] = {}
    winners: dict[tuple[str, str], str] = {}
    loaded: set[tuple[str, str]] = set()
    for offer in sorted(offers, key=lambda offer: (offer.agent.id, offer.rank, offer.path)):
        agent = offer.agent.id
        if (agent, offer.path) in loaded:
            continue
        name, description = _name_and_description(offer.text)
        facts = SkillFacts(description, offer.depth, len(offer.text.encode()))
        profile = PROFILES[offer.agent.runtime]
        if reason := profile.why_unloadable(facts):
            unloadable.setdefault(offer.path, {})[agent] = reason
            continue
        winner = winners.setdefault((agent, name or offer.folder_name), offer.path)
        if profile.shadows_skills and winner != offer.path:
            shadowed.setdefault(offer.path, {})[agent] = winner
        else:
            loaded.add((agent, offer.path))
    return unloadable, shadowed


@lru_cache(maxsize=4096)
def _name_and_description(text: str) -> tuple[str, str]:
    front_matter = read_front_matter(text).data
    name, description = front_matter.get("name"), front_matter.get("description")
    # `description: [TODO]` parses as a list, which the runtimes turn back into text.
    return name.strip() if isinstance(name, str) else "", str(description or "").strip()


def _offers(skill: SourceFile, agents: Mapping[str, Agent]) -> Iterator[_Offer]:
    for agent in map(agents.__getitem__, skill.agents):
        for path in (skill.path, *skill.copies):
            if place := skill_rank(posixpath.dirname(path), agent):
                yield _Offer(agent, skill.path, _folder_name(path), skill.text, *place)


def _folder_name(path: str) -> str:
    return posixpath.basename(posixpath.dirname(path))


def _usage(records: list[dict[str, Any]], settings: Settings) -> tuple[int | None, date | None]:
    counts = [record["use_count"] for record in records if type(record.get("use_count")) is int]
    days = (day_of_stamp(record.get("last_used_at"), settings.zone) for record in records)
    last_used = max((day for day in days if day and day <= settings.today), default=None)
    return sum(counts) if counts else None, last_used


class _Records:
    """The side files in which runtimes and installers list skills."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._installed: dict[Folder, dict[str, str]] = {}
        self._usage: dict[Folder, Mapping[str, Any]] = {}

    def why_installed(self, skill: Folder, name: str) -> str:
        if self.usage(skill, name).get("created_by") == "agent":
            return ""
        if mark := next(filter(skill.has, REGISTRY_MARKS), None):
            return f"it has a registry's {mark}"
        if skill.has(".git"):
            return "it is a clone of another repository"
        if "/.system/" in skill.path:
            return "it comes with the runtime"
        lists = map(self._listed_in, _holders(skill))
        return next((listed[key] for listed in lists for key in (skill.name, name) if key in listed), "")

    def usage(self, skill: Folder, name: str) -> dict[str, Any]:
        for folder in _holders(skill):
            if folder not in self._usage:
                self._usage[folder] = self._reader.record(folder.locate(".usage.json"))
            if isinstance(record := self._usage[folder].get(name or skill.name), dict):
                return record
        return {}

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
