"""Joins each skill folder with its documents, and finds where memory names it."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from functools import cache

from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.memory import ResolvedLink, Skill
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.model.workspace import SkillFolder, SourceFile
from recallboard.text.front_matter import lookup_text
from recallboard.text.lexicon import words

_JOINED_NAME = re.compile(r"(?<![a-z0-9])[a-z0-9]++(?:[-_][a-z0-9]++)+")


def collect_skills(
    folders: Sequence[SkillFolder], documents: Sequence[Document], links: Mapping[str, Sequence[ResolvedLink]]
) -> tuple[Skill, ...]:
    by_path = {document.path: document for document in documents}
    found = [(folder, by_path[folder.path]) for folder in folders if folder.path in by_path]
    references = _references({posixpath.dirname(folder.path): folder.path for folder, _ in found}, documents)
    mentions = _mentions([document for _, document in found], documents, links) if found else {}
    return tuple(
        Skill(
            name=document.title,
            description=" ".join(lookup_text(document.front_matter, "description").split()),
            path=document.path,
            url=document.url,
            agents=document.agents,
            folder=folder,
            references=tuple(references.get(document.path, ())),
            mentions=tuple(sorted(mentions.get(document.path, ()))),
        )
        for folder, document in found
    )


def installed_paths(folders: Sequence[SkillFolder], files: Sequence[SourceFile]) -> set[str]:
    """Every file of a skill that came from a registry."""
    installed = {posixpath.dirname(folder.path): folder.installed for folder in folders}
    owners = ((file.path, _owning_folder(file.path, installed)) for file in files if file.layer is Layer.SKILLS)
    return {path for path, folder in owners if folder is not None and installed[folder]}


def _owning_folder(path: str, folders: Mapping[str, object]) -> str | None:
    """The nearest of the folders that holds the path."""
    while path.strip("/"):
        path = posixpath.dirname(path)
        if path in folders:
            return path
    return None


def _references(skill_in: Mapping[str, str], documents: Sequence[Document]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for document in documents:
        if document.role is Role.SKILL_REFERENCE and (folder := _owning_folder(document.path, skill_in)) is not None:
            found.setdefault(skill_in[folder], []).append(document.path)
    return found


def _mentions(
    skills: Sequence[Document], documents: Sequence[Document], links: Mapping[str, Sequence[ResolvedLink]]
) -> dict[str, set[tuple[str, int]]]:
    named: dict[str, list[Document]] = {}
    for skill in skills:
        named.setdefault(skill.title.lower(), []).append(skill)
    found: dict[str, set[tuple[str, int]]] = {skill.path: set() for skill in skills}
    for document in documents:
        if document.layer is Layer.SKILLS or document.withheld:
            continue
        for link in links.get(document.path, ()):
            if link.document in found and link.link.line not in document.private_lines:
                found[link.document].add((document.path, link.link.line))
        names = _names_by_line(document)
        for name in names.keys() & named.keys():
            own = [skill for skill in named[name] if not set(skill.agents).isdisjoint(document.agents)]
            for skill in own or named[name]:
                found[skill.path].update((document.path, line) for line in names[name])
    return found


@cache
def _marked_name() -> re.Pattern[str]:
    """A one-word name such as "deploy" is an everyday word; it counts only where the text marks it as a skill."""
    skill = "|".join(words("tags", "skill"))
    return re.compile(
        rf"(?:{skill})[/: ]+[`*\"]*([a-z0-9]{{2,64}})|(?<![a-z0-9_-])([a-z0-9]{{2,64}}+)[`*\"]* ?(?:{skill})"
    )


@per_object
def _names_by_line(document: Document) -> dict[str, list[int]]:
    names: dict[str, list[int]] = {}
    for entry in document.entries:
        if entry.private or entry.origin is not Origin.AUTHORED:
            continue
        for number, line in enumerate(entry.text.lower().split("\n"), entry.start):
            found = _JOINED_NAME.findall(line) if "-" in line[1:] or "_" in line else []
            if any(word in line for word in words("tags", "skill")):
                found += [after or before for after, before in _marked_name().findall(line)]
            for name in found:
                names.setdefault(name, []).append(number)
    return names
