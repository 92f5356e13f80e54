"""Gathers what git and the disk say, with a bounded number of git processes for each repository."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from recallboard.config import Settings
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.repository import ChangedFile, DeadReference, RepositoryFacts
from recallboard.model.workspace import SourceFile, Workspace
from recallboard.rules.harm import FULL_AGE
from recallboard.rules.repository.commands import CommandCheck
from recallboard.rules.repository.losses import Suspect, overwrites, suspect, without_moved
from recallboard.rules.repository.mentions import mentions
from recallboard.rules.repository.paths import PathCheck, Placed
from recallboard.workspace.git.contents import Contents
from recallboard.workspace.git.named_paths import changes_to
from recallboard.workspace.git.process import Blobs, GitError
from recallboard.workspace.git.project import Project
from recallboard.workspace.git.repositories import Head, find_head
from recallboard.workspace.replaced import replaced_texts, written_with
from recallboard.workspace.tracking import Tracked, by_repositories, track

Parse = Callable[[tuple[SourceFile, ...]], tuple[Document, ...]]


def check_repository(
    workspace: Workspace, memory: Memory, settings: Settings, ref: str | None, parse: Parse, mask: Callable[[str], str]
) -> RepositoryFacts:
    """`ref` is the commit that the workspace was read at. `parse` masks and reads earlier versions of files."""
    tracking = track(workspace, settings.zone, _heads_at(workspace, ref) if ref else None)
    documents = {document.location: document for document in memory.documents}
    folders = {agent.id: agent.folder for agent in memory.agents if not agent.stands_for}
    dead: list[DeadReference] = []
    changed: list[ChangedFile] = []
    suspects: list[Suspect] = []

    def check_references(top: Path, head: Head | None, blobs: Blobs, own: Sequence[Document]) -> None:
        placed = [
            Placed(document, _within(top, document.location), _within(top, folders[document.agents[0]]))
            for document in own
            if document.agents[0] in folders and mentions(document)
        ]
        with suppress(GitError):
            missing, altered = _references(Project(top, head, blobs, on_disk=not ref), placed, memory, settings)
            dead.extend(replace(one, successor=mask(one.successor), manifest=mask(one.manifest)) for one in missing)
            changed.extend(altered)

    for tracked in tracking.repositories:
        head = tracked.history.head
        own = [documents.pop(file.location) for file in tracked.files.values() if file.location in documents]
        with Blobs(head.top) as blobs:
            check_references(head.top, head, blobs, own)
            suspects += _suspects(tracked, blobs, workspace, settings, memory, parse)
    # Where git is there but cannot be read, a sparse checkout would look like a deletion.
    outside_git = [document for document in documents.values() if document.path not in tracking.gaps]
    for agent, folder in folders.items() if not ref else ():
        own = [one for one in outside_git if one.agents[0] == agent and one.location.is_relative_to(folder)]
        check_references(folder, None, Blobs(folder), own)
    lost = overwrites(suspects, memory, public=settings.privacy.public)
    return RepositoryFacts(tuple(dead), tuple(changed), tuple(lost))


def _heads_at(workspace: Workspace, ref: str) -> dict[Path, Head]:
    """A ref means nothing to a nested repository, which is taken as it is."""
    heads = {}
    for top in {top for tops in by_repositories(workspace.files) for top in tops}:
        with suppress(GitError):
            if head := find_head(top, ref) or find_head(top):
                heads[top] = head
    return heads


def _within(top: Path, location: Path) -> str:
    return "/".join(location.parts[len(top.parts) :]) if location.is_relative_to(top) else ""


def _references(
    project: Project, placed: Sequence[Placed], memory: Memory, settings: Settings
) -> tuple[list[DeadReference], list[ChangedFile]]:
    paths, commands = PathCheck(project, placed, memory, settings), CommandCheck(project, placed, settings)
    changes = changes_to(project.head, frozenset(paths.wanted | commands.wanted)) if project.head else {}
    return [*paths.dead(changes), *commands.dead(changes)], list(paths.changed(changes))


def _suspects(
    tracked: Tracked, blobs: Blobs, workspace: Workspace, settings: Settings, memory: Memory, parse: Parse
) -> Iterator[Suspect]:
    contents = Contents(tracked.history, blobs)
    since = max(settings.today - timedelta(FULL_AGE), settings.history.since or settings.today.min)
    replaced = list(replaced_texts(tracked, contents, workspace, settings, since))
    for change, before in zip(replaced, parse(tuple(change.before for change in replaced)), strict=True):
        if found := suspect(change, before, memory):
            yield without_moved(found, written_with(tracked, contents, change))
