"""Finds recent changes that replaced most of a memory file's lines."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from itertools import islice
from stat import S_ISREG

from recallboard import limits
from recallboard.config import Settings
from recallboard.memo import per_object
from recallboard.model.vocabulary import CURATED, Layer, Role
from recallboard.model.workspace import SourceFile, Workspace
from recallboard.text.dates import date_in_name
from recallboard.workspace.decoding import NotTextError, decode
from recallboard.workspace.deleted import deleted_files
from recallboard.workspace.git.contents import Contents
from recallboard.workspace.git.history import Version
from recallboard.workspace.git.log import Commit
from recallboard.workspace.git.process import GitError, run
from recallboard.workspace.git.project import folders_above
from recallboard.workspace.names import is_only_digits, why_sealed
from recallboard.workspace.tracking import Tracked

FEWEST_CHARACTERS = 60
_KEPT_LAYERS = CURATED | {Layer.DAILY, Layer.KNOWLEDGE}
"""State is meant to be replaced, and instructions and skills are rewritten on purpose."""
_MOST_PER_FILE = 5
_SNAPSHOT = 3
_DIGIT = re.compile(r"\d")
_MOVING_DAYS, _MOST_PLACES = 7, 100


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
    found: dict[str, list[Replaced]] = {}
    snapshots = set()
    for path, file in (*tracked.files.items(), *deleted):
        if file.layer in _KEPT_LAYERS and file.role not in (Role.ARCHIVE, Role.DREAMING):
            of_file = partial(_of_file, tracked, contents, path, file, today=settings.today)
            recent = list(islice(of_file(since), _MOST_PER_FILE))
            is_dated = bool(recent and date_in_name(file.local_path))
            found.setdefault(series := _DIGIT.sub("0", path) if is_dated else path, []).extend(recent)
            # What is replaced again and again is a snapshot: a topic file, today.md, or health-DATE.md on any day.
            may_roll = recent and file.layer not in CURATED and not (is_dated and is_only_digits(path))
            if may_roll and len(list(islice(of_file(date.min), _SNAPSHOT))) == _SNAPSHOT:
                snapshots.add(series)
    return (change for series, changes in found.items() if series not in snapshots for change in changes)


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


def written_with(tracked: Tracked, contents: Contents, change: Replaced) -> Iterator[str]:
    """Today's text of the Markdown outside memory that was written about then, where it may have moved things to."""
    history = tracked.history
    apart = {
        path: min(abs(tracked.day(each.commit) - change.day) for each in versions)
        for path, versions in history.versions.items()
        if versions and path not in tracked.files and path in history.blobs
    }
    for path in sorted(apart, key=apart.__getitem__)[:_MOST_PLACES]:
        if apart[path] <= timedelta(_MOVING_DAYS):
            yield contents.read(history.blobs[path]) or ""
    if change.commit is None:
        yield from _last_saved(tracked)


@per_object
def _last_saved(tracked: Tracked) -> list[str]:
    """A move that is not committed yet has put the text in one of these."""
    top, saved = tracked.history.head.top, []
    with suppress(GitError):
        listed = run(top, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ":(icase)*.md").data
        for path in set(os.fsdecode(listed).split("\0")[:-1]) - tracked.files.keys():
            if any(why_sealed(folder.split("/")) for folder in folders_above(path.lower())[:-1]):
                continue
            with suppress(OSError):
                if S_ISREG((about := (top / path).lstat()).st_mode) and about.st_size <= limits.FILE_BYTES:
                    saved.append((about.st_mtime, path))
    texts = []
    for _, path in sorted(saved)[-_MOST_PLACES:]:
        with suppress(OSError, NotTextError):
            texts.append(decode((top / path).read_bytes()).text)
    return texts
