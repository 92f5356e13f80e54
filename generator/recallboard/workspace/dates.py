"""What git and the file system can say about when each file, and each line, was written."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from recallboard.config import Settings
from recallboard.model.vocabulary import CURATED, Layer
from recallboard.model.workspace import Change, FileDates, SourceFile, Workspace
from recallboard.text.directives import SILENCE
from recallboard.workspace import names
from recallboard.workspace.deleted import deleted_files
from recallboard.workspace.git.contents import Contents
from recallboard.workspace.git.line_matching import carry_marks, lines_gone
from recallboard.workspace.git.log import Commit
from recallboard.workspace.git.origins import Origins, Removed
from recallboard.workspace.git.process import DAMAGED, Blobs
from recallboard.workspace.git.repositories import Head
from recallboard.workspace.times import copied_together, day_of_file_time
from recallboard.workspace.tracking import Tracked, by_repositories, path_in, track

_IDLE = re.compile(rf"\s*+(?:<!--{SILENCE.pattern}[^>]*+>\s*+)?")
_HOLDING_RULES = CURATED | {Layer.IDENTITY, Layer.KNOWLEDGE}
_STAMP_IT = "check it and add a `Last updated: YYYY-MM-DD` line"
_SHALLOW = "The clone is shallow and the file is older than it. Run `git fetch --unshallow`, or set `fetch-depth: 0`."
_BULK = f"Its last commit changed most of the memory at once, which dates nothing. To date it, {_STAMP_IT}."
_LATER = "It was first committed after the as-of date."
_UNCOMMITTED = f"Its text is not committed. Commit it, or {_STAMP_IT}."
_COPIED = f"It is not in git, and most files share one time, as in a fresh copy. Keep it in git, or {_STAMP_IT}."
_NO_TIME = f"It is not in git, and its file time is after the as-of date or not real. Keep it in git, or {_STAMP_IT}."
_NOT_READ = "Git history was not read."


def add_dates(
    workspace: Workspace,
    settings: Settings,
    times: Mapping[str, float],
    *,
    history: bool = True,
    heads: Mapping[Path, Head] | None = None,
) -> Workspace:
    """`times` holds when each file on disk was modified, by its location."""
    dates = _file_times(workspace, times, settings)
    in_git = {
        file.path: path_in(tops[0], file) for tops, files in by_repositories(workspace.files).items() for file in files
    }
    if not history:
        dates |= dict.fromkeys(in_git, FileDates(gap=_NOT_READ))
    else:
        tracking = track(workspace, settings.zone, heads)
        dates |= {path: FileDates(gap=gap) for path, gap in tracking.gaps.items()}
        installed, today = installed_files(workspace), settings.today
        for tracked in tracking.repositories:
            with Blobs(tracked.history.head.top) as blobs:
                contents = Contents(tracked.history, blobs)
                for path, file in tracked.files.items():
                    in_git[file.path] = path
                    by_line = file.layer is not Layer.DAILY and file.path not in installed
                    dates[file.path] = _from_git(tracked, contents, path, dates[file.path], by_line, today)
                dates |= _with_origins(tracked, contents, dates, deleted_files(tracked, workspace, settings), today)
    files = tuple(replace(file, repository_path=_shown(in_git.get(file.path))) for file in workspace.files)
    return replace(workspace, files=files, dates=dates)


def installed_files(workspace: Workspace) -> frozenset[str]:
    folders = [(skill.path.rpartition("/")[0], skill.files) for skill in workspace.skills if skill.installed]
    return frozenset(f"{folder}/{name}" for folder, files in folders for name in files)


def committed_dates(
    tracked: Tracked, path: str, layer: Layer, text: str, authors: Sequence[Commit | None], until: date
) -> FileDates:
    """The dates of a committed version, given the commit behind each of its lines."""
    changes = tracked.changes(path, layer, until)
    days = {
        commit: tracked.day(commit) for commit in set(authors) if commit and not tracked.dates_nothing(commit, layer)
    }
    trusted: dict[Commit | None, date] = {commit: day for commit, day in days.items() if day <= until}
    telling = _without_idle_end(changes, text, authors)
    gap = _why_undated(tracked, path, telling)
    return FileDates(changes, None if gap else telling[-1].day, tuple(map(trusted.get, authors)), gap=gap)


def _without_idle_end(changes: tuple[Change, ...], text: str, authors: Sequence[Commit | None]) -> tuple[Change, ...]:
    """Commits that wrote only blank lines and silencing comments renew nothing."""
    written = [(commit.id, line) for commit, line in zip(authors, text.split("\n"), strict=False) if commit]
    idle = {commit for commit, _ in written} - {commit for commit, line in written if not _IDLE.fullmatch(line)}
    while len(changes) > 1 and changes[-1].commit in idle:
        changes = changes[:-1]
    return changes


def _why_undated(tracked: Tracked, path: str, changes: tuple[Change, ...]) -> str:
    versions = tracked.history.versions.get(path, ())
    if not changes or changes[-1].deleted:
        return _LATER if any(version.is_edit for version in versions) else DAMAGED
    if changes[-1].dates_nothing:
        return _SHALLOW if changes[-1].commit.encode() in tracked.history.head.boundary else _BULK
    return ""


def _from_git(
    tracked: Tracked, contents: Contents, path: str, on_disk: FileDates, by_line: bool, today: date
) -> FileDates:
    file, history, modified = tracked.files[path], tracked.history, on_disk.modified
    uncommitted_gap = "" if modified else _UNCOMMITTED
    if path not in history.blobs:
        return FileDates(tracked.changes(path, file.layer, today), modified=modified, gap=uncommitted_gap)
    stored, versions = contents.text(history.blobs[path], likely=file.text), history.versions.get(path, ())
    authors: Sequence[Commit | None] = ()
    if by_line and stored is not None and versions:
        contents.authors(versions, versions[-1:])
        authors = history.authors[versions[-1]]
    dates = committed_dates(tracked, path, file.layer, stored or "", authors, today)
    if stored is None or stored == file.text:
        return dates
    # Git has not seen this text, so for the new lines the file's own time is all there is.
    line_days = carry_marks(stored, dates.line_days, file.text, modified) if authors else ()
    if on_disk.gap == _NO_TIME:  # The edit lies after the as-of date, and so is ignored.
        return replace(dates, line_days=tuple(line_days))
    return FileDates(dates.changes, None, tuple(line_days), modified, uncommitted_gap)


def _with_origins(
    tracked: Tracked,
    contents: Contents,
    dates: Mapping[str, FileDates],
    deleted: Iterable[tuple[str, SourceFile]],
    today: date,
) -> dict[str, FileDates]:
    history = tracked.history
    files = {path: file for path, file in (*deleted, *tracked.files.items()) if file.layer in _HOLDING_RULES}
    removed: list[Removed] = []
    for path, file in files.items():
        versions = history.versions.get(path, ())
        contents.authors(versions, versions[-1:])
        gone = [(history.removed.get(version, ()), tracked.day(version.commit)) for version in versions]
        if versions and path in history.blobs and file.path in dates and (edited := dates[file.path].modified):
            stored = contents.text(history.blobs[path]) or ""
            gone.append((lines_gone(stored, history.authors[versions[-1]], file.text), edited))
        removed += [
            Removed(line, tracked.day(by) if by and not tracked.dates_nothing(by, file.layer) else None, day)
            for lines, day in gone
            if day <= today
            for line, by in lines
        ]
    origins = Origins(removed)
    return {
        file.path: replace(dates[file.path], line_origins=origins.of(file.text, dates[file.path].line_days))
        for path, file in files.items()
        if path in tracked.files
    }


def _file_times(workspace: Workspace, times: Mapping[str, float], settings: Settings) -> dict[str, FileDates]:
    dates = dict.fromkeys((file.path for file in workspace.files), FileDates(gap=_NO_TIME))
    zone, today = settings.zone, settings.today
    for name, _ in workspace.roots:
        files = [file for file in workspace.files if not name or file.path.startswith(f"{name}/")]
        own = _times_of(files, times)
        # Skills are installed many at once, which could hide that the notes beside them were copied.
        notes = _times_of([file for file in files if file.layer is not Layer.SKILLS], times)
        copied = copied_together(own) | copied_together(notes)
        for path, seconds in own.items():
            if path in copied:
                dates[path] = FileDates(gap=_COPIED)
            elif (day := day_of_file_time(seconds, zone)) and day <= today:
                dates[path] = FileDates(modified=day)
    return dates


def _times_of(files: list[SourceFile], times: Mapping[str, float]) -> dict[str, float]:
    return {file.path: times[location] for file in files if (location := str(file.location)) in times}


def _shown(path: str | None) -> str | None:
    return path and names.shown(path)
