"""Decides which files may leave the machine, and what each copy says."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from pathlib import Path

from recallboard.errors import RecallboardError
from recallboard.model.document import Document, LinkKind
from recallboard.model.memory import ResolvedLink
from recallboard.model.vocabulary import Role
from recallboard.model.workspace import Agent
from recallboard.pipeline import Run
from recallboard.privacy.passages import PRIVATE
from recallboard.privacy.personal import without_home_paths
from recallboard.privacy.sources import SourcePrivacy, source_privacy
from recallboard.privacy.withholding import published_memory
from recallboard.share.projects import folder_and_project
from recallboard.workspace import names
from recallboard.workspace.git.repositories import Finder

_LIFT = "--include-local sends it."


@dataclass(frozen=True, slots=True)
class Copy:
    source: Document
    """Masked, with nothing withheld: only its counts and its dates leave."""
    shown: Document
    text: str
    line_days: tuple[date | None, ...]


@dataclass(slots=True)
class SelectedAgent:
    agent: Agent
    project: str
    copies: dict[str, Copy] = field(default_factory=dict)
    """By path within its folder."""
    held_back: int = 0


@dataclass(frozen=True, slots=True)
class Selection:
    agents: dict[str, SelectedAgent]
    """By the name of its folder."""
    held_back: dict[str, str]
    """Why, by path. For the terminal only: the names may be private."""


def select(run: Run, destination: Path, *, include_local: bool = False) -> Selection:
    memory = run.memory
    shown = published_memory(memory, run.settings)
    own = [agent for agent in memory.agents if not agent.person]
    agents = _named(own, run)
    by_id = {one.agent.id: one for one in agents.values()}
    local = {} if include_local else _kept_local(own, memory.documents)
    repository = Finder().tops(str(destination))[:1]

    held = {row.path: row.reason for row in memory.skipped if row.unreadable}
    sent, unsent = [], set[str]()
    for file, source, published in zip(run.workspace.files, memory.documents, shown.documents, strict=True):
        owners = [by_id[agent] for agent in source.agents if agent in by_id]
        if not owners:
            continue
        if reason := published.withheld or local.get(source.path) or _why_needless(source, repository):
            held |= dict.fromkeys((source.path, *source.copies), reason)
            unsent.add(published.path)
            for owner in owners:
                owner.held_back += 1
        else:
            sent.append((owners, source, published, run.workspace.dates[file.path].line_days))
    for owners, source, published, line_days in sent:
        text = without_home_paths(_unlinked(published, shown.links.get(published.path, ()), unsent))
        for owner in owners:
            path = without_home_paths(_path_within(owner.agent, published))
            if run.masker.leaks(f"{path}\n{text}".encode(errors="replace")):
                raise RecallboardError(f"{source.path}: its copy would hold a masked value; nothing was written")
            owner.copies[path] = Copy(source, published, text, line_days)
    return Selection(agents, held)


def _path_within(agent: Agent, document: Document) -> str:
    """A file that several agents hold goes to each, under the name that each knows it by."""
    paths = (names.within(path, agent.root) for path in (document.path, *document.copies))
    return names.join(
        agent.stands_for, next((path for path in paths if not path.startswith("../")), document.local_path)
    )


def _named(agents: Iterable[Agent], run: Run) -> dict[str, SelectedAgent]:
    named: dict[str, SelectedAgent] = {}
    for agent in agents:
        folder, project = map(run.masker.clean, folder_and_project(agent))
        choices = (folder if number == 1 else f"{folder}-{number}" for number in count(1))
        named[next(choice for choice in choices if choice not in named)] = SelectedAgent(agent, project)
    return named


def _kept_local(agents: Iterable[Agent], documents: tuple[Document, ...]) -> dict[str, str]:
    """Git's ignoring and a file's mode are choices too, except where a runtime keeps a whole folder that way."""
    privacy, reasons = source_privacy(documents), dict[str, str]()
    for agent in agents:
        own = {one.path: privacy[one.path] for one in documents if one.agents[0] == agent.id}
        usual = SourcePrivacy()
        if agent.stands_for == "memory" and agent.runtime == "claude-code":
            ignored, owner_only = all(one.ignored for one in own.values()), all(one.owner_only for one in own.values())
            usual = SourcePrivacy(ignored=ignored and "-local" not in agent.folder.parent.name, owner_only=owner_only)
        for path, found in own.items():
            if found.ignored and not usual.ignored:
                reasons[path] = f"Git ignores it; {_LIFT}"
            elif found.owner_only and not usual.owner_only:
                reasons[path] = f"Only its owner may read it; {_LIFT}"
    return reasons


def _why_needless(document: Document, repository: tuple[Path, ...]) -> str:
    if document.installed:
        return "It is part of an installed skill."
    if not document.text.strip():
        return "It is empty."
    if ".." in document.local_path.split("/"):
        return "It lies outside its agent's folder."
    if repository and document.changes and Finder().tops(str(document.location.parent))[:1] == repository:
        return "The team's repository already holds it."
    return ""


def _unlinked(document: Document, links: Iterable[ResolvedLink], unsent: Set[str]) -> str:
    """A link to what stays behind would be broken. An index's line also sums the file up, so it goes whole."""
    lines = ["" if line == PRIVATE and document.role is Role.INDEX else line for line in document.lines]
    for resolved in links:
        link, index = resolved.link, resolved.link.line - 1
        if resolved.document in unsent and document.role is Role.INDEX:
            lines[index] = ""
        elif resolved.document in unsent or resolved.file:
            written = _NOTATIONS.get(link.kind, "(?!)()").replace("TARGET", re.escape(link.target))
            lines[index] = re.sub(written, r"\1", lines[index])
    return "\n".join(lines)


_NOTATIONS: Mapping[LinkKind, str] = {
    LinkKind.MARKDOWN: r"\[([^\[\]]*)\]\(<?TARGET>?(?: [^()]*)?\)",
    LinkKind.IMAGE: r"!\[([^\[\]]*)\]\(<?TARGET>?(?: [^()]*)?\)",
    LinkKind.WIKI: r"!?\[\[(?=TARGET)(?:[^\[\]|]*\|)?([^\[\]]*)\]\]",
    LinkKind.IMPORT: r"@(TARGET)",
}
"""How a link is written, with the words that remain of it as its group."""
