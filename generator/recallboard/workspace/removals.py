"""Which commit took lines out of a file, or deleted a skill."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import date

from recallboard.config import Settings
from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import SourceFile, Workspace
from recallboard.workspace.deleted import deleted_files
from recallboard.workspace.git.contents import Contents
from recallboard.workspace.git.process import Blobs
from recallboard.workspace.tracking import Tracked, track


@dataclass(frozen=True, slots=True)
class RemovingCommit:
    file: SourceFile
    """A deleted skill has its last text."""
    day: date
    commit: str
    lines: frozenset[str] = frozenset()
    """Those that it took out, unmasked."""


def removing_commits(workspace: Workspace, settings: Settings, layers: Collection[Layer]) -> list[RemovingCommit]:
    """For the files of these layers, and for skills, within the history that the settings allow."""
    first = settings.history.since or date.min
    found: list[RemovingCommit] = []
    for tracked in track(workspace, settings.zone).repositories:
        deleted = list(deleted_files(tracked, workspace, settings))
        with Blobs(tracked.history.head.top) as blobs:
            contents = Contents(tracked.history, blobs)
            for path, file in (*tracked.files.items(), *deleted):
                found += _edits(tracked, contents, path, file) if file.layer in layers else ()
            for path, file in deleted:
                last = tracked.history.versions[path][-1]
                if file.role is Role.SKILL and last.is_edit and not last.blob:
                    text = contents.text(last.sources[0])
                    if text is not None:
                        found.append(RemovingCommit(replace(file, text=text), tracked.day(last.commit), last.commit.id))
    return [one for one in found if first <= one.day <= settings.today]


def _edits(tracked: Tracked, contents: Contents, path: str, file: SourceFile) -> Iterator[RemovingCommit]:
    versions = tracked.history.versions.get(path, ())
    contents.authors(versions, versions[-1:])
    for version in versions:
        if gone := tracked.history.removed.get(version):
            lines = frozenset(line for line, _ in gone)
            yield RemovingCommit(file, tracked.day(version.commit), version.commit.id, lines)
