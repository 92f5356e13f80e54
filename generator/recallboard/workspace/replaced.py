"""Finds recent changes that replaced most of a memory file's lines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import islice

from recallboard.config import Settings
from recallboard.model.vocabulary import CURATED, Layer, Role
from recallboard.model.workspace import SourceFile, Workspace
from recallboard.text.dates import date_in_name
from recallboard.workspace.deleted import deleted_files
from recallboard.workspace.git.contents import Contents
from recallboard.workspace.git.history import Version
from recallboard.workspace.git.log import Commit
from recallboard.workspace.tracking import Tracked

FEWEST_CHARACTERS = 60
_KEPT_LAYERS = CURATED | {Layer.DAILY, Layer.KNOWLEDGE}
"""State is meant to be replaced, and instructions and skills are rewritten on purpose."""
_MOST_PER_FILE = 5
_SNAPSHOT = 3


@dataclass(frozen=True, slots=True)
class Replaced:
    before: SourceFile
    blob: str
    commit: Commit | None
    """None if the change is not committed yet."""
    day: date


def replaced_texts(
    tracked: Tracked, contents: Contents, workspace: Workspace, settings: Settings, since: date
) -> Iterator[Replaced]:
    """The latest few of each file. Deleting a file counts only for curated memory: old notes are pruned by design."""
    deleted = (pair for pair in deleted_files(tracked, workspace, settings) if pair[1].layer in CURATED)
    for path, file in (*tracked.files.items(), *deleted):
        if file.layer in _KEPT_LAYERS and file.role not in (Role.ARCHIVE, Role.DREAMING, Role.INDEX):
            of_file = partial(_of_file, tracked, contents, path, file, today=settings.today)
            recent = list(islice(of_file(since), _MOST_PER_FILE))
            # A topic file, or a note such as today.md, that is replaced again and again is a snapshot.
            may_roll = recent and file.layer not in CURATED and not date_in_name(file.local_path)
            earlier = of_file(date.min) if may_roll else iter(())
            if len(list(islice(earlier, _SNAPSHOT))) < _SNAPSHOT:
                yield from recent


def _of_file(
    tracked: Tracked, contents: Contents, path: str, file: SourceFile, since: date, today: date
) -> Iterator[Replaced]:
    history = tracked.history
    named = replace(file, repository_path=file.repository_path or path)
    if path in tracked.files and (blob := history.blobs.get(path)):
        stored = contents.text(blob, likely=file.text)
        if stored and _is_mostly_gone(stored, file.text):
            yield Replaced(replace(named, text=stored), blob, None, today)
    for version in reversed(history.versions.get(path, ())):
        day = tracked.day(version.commit)
        if version.is_edit and version.sources and since <= day <= today and _may_have_lost_much(tracked, version):
            before = contents.read(version.sources[0])
            if before and _is_mostly_gone(before, file.text):
                after = contents.read(version.blob) if version.blob else ""
                if after is not None and _is_mostly_gone(before, after):
                    yield Replaced(replace(named, text=before), version.sources[0], version.commit, day)


def _may_have_lost_much(tracked: Tracked, version: Version) -> bool:
    """Dating a file's lines has already told what most of its versions removed."""
    removed = tracked.history.removed.get(version)
    return removed is None or sum(len(line) for line, _ in removed) >= FEWEST_CHARACTERS


def _is_mostly_gone(before: str, after: str) -> bool:
    if before in after:
        return False
    kept = set(map(str.strip, after.split("\n")))
    lines = list(map(str.strip, before.split("\n")))
    gone = sum(len(line) for line in lines if line not in kept)
    return gone >= FEWEST_CHARACTERS and 2 * gone > sum(map(len, lines))


def written_with(tracked: Tracked, contents: Contents, commit: Commit) -> Iterator[str]:
    """Today's text of the Markdown outside memory that a commit also wrote, where it may have moved things to."""
    history = tracked.history
    for path, versions in history.versions.items():
        if path not in tracked.files and path in history.blobs and any(each.commit is commit for each in versions):
            yield contents.read(history.blobs[path]) or ""
