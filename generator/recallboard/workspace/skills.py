"""Describes each skill: where it came from, which tools load it, and how much it is used."""

import posixpath
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any

from recallboard.config import Settings
from recallboard.model.vocabulary import Role
from recallboard.model.workspace import Agent, SkillFolder, SourceFile, Workspace
from recallboard.workspace import names
from recallboard.workspace.claims import Claim
from recallboard.workspace.copies import MergedFile, skill_rank
from recallboard.workspace.runtimes import profile_of, profiles_of
from recallboard.workspace.runtimes.profile import Profile
from recallboard.workspace.runtimes.skill_rules import SkillFile, name_and_description
from recallboard.workspace.skill_origins import SkillRecords, is_in_plugin
from recallboard.workspace.times import day_of_stamp
from recallboard.workspace.trees import FileReader


@dataclass(frozen=True, slots=True)
class _Offer:
    """One skill in a folder that one of an agent's tools searches."""

    rank: int
    path: str
    """Of the SKILL.md, as the report shows it."""
    profile: Profile
    file: SkillFile


@dataclass(slots=True)
class _Fate:
    """What becomes of one skill with each of its agents."""

    offered_to: list[tuple[str, str]] = field(default_factory=list)
    unloadable: dict[str, str] = field(default_factory=dict)
    shadowed_by: dict[str, str] = field(default_factory=dict)
    misplaced: list[str] = field(default_factory=list)

    def applied(self, skill: SkillFolder) -> SkillFolder:
        """It is enough that one of an agent's tools loads it."""
        loading = dict(self.offered_to)
        return replace(
            skill,
            offered_to=tuple(dict.fromkeys(self.offered_to)),
            unloadable=tuple(item for item in self.unloadable.items() if item[0] not in loading),
            shadowed_by=tuple(item for item in self.shadowed_by.items() if item[0] not in loading),
            misplaced=tuple(self.misplaced),
        )


def read_skills(
    merged: Iterable[MergedFile], agents: Mapping[str, Agent], reader: FileReader, settings: Settings
) -> tuple[SkillFolder, ...]:
    merged = list(merged)
    skills = [each for each in merged if each.file.role is Role.SKILL]
    records = SkillRecords(reader, [each.file for each in merged], agents.values())
    described = []
    for each in skills:
        name = name_and_description(each.file.text)[0]
        folders = list(dict.fromkeys(claim.skill for claim in each.claims if claim.skill))
        source, evidence = records.source(each.file, folders)
        use_count, last_used = _usage([found for folder in folders if (found := records.usage(folder, name))], settings)
        files = [names.join(inner.path, file) for inner in folders[0].walk() for file in inner.files]
        described.append(
            SkillFolder(
                path=each.file.path,
                folder_name=folders[0].name,
                files=tuple(sorted(names.within(file, folders[0].path) for file in files)),
                source=source,
                source_reason=evidence,
                in_plugin=any(map(is_in_plugin, folders)),
                linked_out=tuple(claim.path for claim in each.claims if _is_linked_out(claim)),
                use_count=use_count,
                last_used=last_used,
            )
        )
    return _with_fates(described, [each.file for each in skills], agents.values())


def as_they_were(present: Workspace, files: Iterable[SourceFile]) -> tuple[SkillFolder, ...]:
    """The skills among an earlier day's files. Their folders' other contents and their origin are today's."""
    known = {skill.path: replace(skill, use_count=None, last_used=None) for skill in present.skills}
    skills = [file for file in files if file.role is Role.SKILL]
    described = [known.get(file.path) or SkillFolder(file.path, _folder_name(file.path)) for file in skills]
    return _with_fates(described, skills, present.agents)


def _with_fates(skills: list[SkillFolder], files: list[SourceFile], agents: Iterable[Agent]) -> tuple[SkillFolder, ...]:
    fates = {skill.path: _Fate() for skill in skills}
    linked_out = {path for skill in skills for path in skill.linked_out}
    in_plugins = {skill.path for skill in skills if skill.in_plugin}
    for agent in agents:
        own = [file for file in files if agent.id in file.agents]
        offers = [offer for file in own for offer in _offers(file, agent, linked_out)]
        _judge(agent.id, offers, fates)
        _note_misplaced(agent, own, {offer.path for offer in offers} | in_plugins, fates)
    return tuple(fates[skill.path].applied(skill) for skill in skills)


def _judge(agent: str, offers: list[_Offer], fates: Mapping[str, _Fate]) -> None:
    winners: dict[tuple[str, str], str] = {}
    for offer in sorted(offers, key=lambda offer: (offer.rank, offer.path)):
        fate, tool, rules = fates[offer.path], offer.profile.name, offer.profile.skills
        if reason := rules.why_unloadable(offer.file, offer.profile.title):
            fate.unloadable.setdefault(agent, reason)
            continue
        name = name_and_description(offer.file.text)[0] or offer.file.folder_name
        winner = winners.setdefault((tool, name), offer.path)
        if rules.shadows and winner != offer.path:
            fate.shadowed_by.setdefault(agent, winner)
        else:
            fate.offered_to.append((agent, tool))


def _note_misplaced(agent: Agent, own: list[SourceFile], found: Collection[str], fates: Mapping[str, _Fate]) -> None:
    profile = profile_of(agent)
    # Nothing is known of a runtime that is unknown or only assumed, nor of a PATH that is just a skills folder.
    if not profile.skills.folders or agent.runtime_assumed or agent.stands_for == "skills":
        return
    for file in own:
        local = names.join(agent.stands_for, names.within(file.path, agent.root)).lower()
        in_package = any(f"/{folder}/" in local for folder in profile.skills.folders if folder.startswith("."))
        if file.path not in found and not in_package:
            fates[file.path].misplaced.append(agent.id)
            if profile.skills.only_there:
                folders = " or ".join(f"{folder}/" for folder in profile.skills.folders)
                fates[file.path].unloadable[agent.id] = f"{profile.title} looks for skills only in {folders}."


def _offers(skill: SourceFile, agent: Agent, linked_out: Collection[str]) -> Iterator[_Offer]:
    for profile in profiles_of(agent):
        for path in (skill.path, *skill.copies):
            if place := skill_rank(posixpath.dirname(path), agent, profile):
                # The state folder's own skills may lead anywhere.
                leaves = path in linked_out and not names.within(path, agent.root).startswith("../")
                name = posixpath.basename(path)
                file = SkillFile(_folder_name(path), name, skill.text, skill.encoding, place[1], leaves)
                yield _Offer(place[0], skill.path, profile, file)


def _is_linked_out(claim: Claim) -> bool:
    above = list(claim.skill.ancestry())[1:] if claim.skill and claim.linked else []
    holder = next((folder for folder in above if folder.name.lower() == "skills"), None)
    return holder is not None and not Path(claim.location).is_relative_to(holder.location)


def _folder_name(path: str) -> str:
    return posixpath.basename(posixpath.dirname(path))


def _usage(records: list[dict[str, Any]], settings: Settings) -> tuple[int | None, date | None]:
    counts = [record["use_count"] for record in records if type(record.get("use_count")) is int]
    days = (day_of_stamp(record.get("last_used_at"), settings.zone) for record in records)
    last_used = max((day for day in days if day and day <= settings.today), default=None)
    return sum(counts) if counts else None, last_used
