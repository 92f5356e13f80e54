"""Pairs a workspace's files with the histories of the repositories that hold them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, tzinfo
from functools import cached_property
from pathlib import Path

from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import Change, SourceFile, Workspace
from recallboard.workspace import names
from recallboard.workspace.git.history import History, Version, read_history
from recallboard.workspace.git.log import Commit
from recallboard.workspace.git.process import GitError
from recallboard.workspace.git.repositories import Finder, Head, find_head, folders_within
from recallboard.workspace.times import day_of_stamp

BULK_FILES = 20


@dataclass(frozen=True, eq=False)
class Tracked:
    """One repository's share of the workspace."""

    history: History
    files: dict[str, SourceFile]
    """By path in the repository, whether committed or not."""
    zone: tzinfo | None
    _days: dict[Commit, date] = field(default_factory=dict)

    def day(self, commit: Commit) -> date:
        if commit not in self._days:
            self._days[commit] = day_of_stamp(commit.stamp, self.zone) or date.max
        return self._days[commit]

    def dates_nothing(self, commit: Commit, layer: Layer) -> bool:
        return commit.cut_off or (commit, layer is Layer.SKILLS) in self._bulk

    def changes(self, path: str, layer: Layer, until: date) -> tuple[Change, ...]:
        edits = (version for version in self.history.versions.get(path, ()) if version.is_edit)
        changes = [
            Change(self.day(edit.commit), edit.commit.id, not edit.blob, self.dates_nothing(edit.commit, layer))
            for edit in edits
            if self.day(edit.commit) <= until
        ]
        return tuple(sorted(changes, key=lambda change: change.day))

    def version_on(self, path: str, day: date) -> Version | None:
        """The file at the end of a day; None if it did not exist."""
        earlier = (each for each in reversed(self.history.versions.get(path, ())) if self.day(each.commit) <= day)
        version = next(earlier, None)
        return version if version and version.blob else None

    @cached_property
    def first_commit(self) -> Commit | None:
        """The earliest that holds any of the memory."""
        firsts = [versions[0].commit for path in self.files if (versions := self.history.versions.get(path))]
        return min(firsts, key=lambda commit: (not commit.cut_off, self.day(commit)), default=None)

    @cached_property
    def _bulk(self) -> set[tuple[Commit, bool]]:
        """(commit, whether for skills). Skills are counted apart, or installing some would undate the notes."""
        touched: Counter[tuple[Commit, bool]] = Counter()
        births: dict[bool, list[date]] = {False: [], True: []}
        for path, file in self.files.items():
            if versions := self.history.versions.get(path):
                is_skill = file.layer is Layer.SKILLS
                births[is_skill].append(self.day(versions[0].commit))
                touched.update((each.commit, is_skill) for each in versions if each.is_edit)
        for days in births.values():
            days.sort()

        def is_bulk(commit: Commit, is_skill: bool) -> bool:
            existing = {kind: bisect_right(days, self.day(commit)) for kind, days in births.items()}
            own, every = touched[commit, is_skill], touched[commit, False] + touched[commit, True]
            return 2 * own > existing[is_skill] and (own >= BULK_FILES or 2 * every > sum(existing.values()))

        return {key for key in touched if key[0].size >= BULK_FILES and is_bulk(*key)}


@dataclass(frozen=True, slots=True)
class Tracking:
    repositories: list[Tracked]
    gaps: dict[str, str]
    """Why the history of a file in a repository cannot be read, by its path. The rest are outside git."""


def track(workspace: Workspace, zone: tzinfo | None, heads: Mapping[Path, Head] | None = None) -> Tracking:
    """`heads` replaces each repository's HEAD."""
    tracking = Tracking([], {})
    roots = [folder for _, folder in workspace.roots]
    by_head: dict[Head, list[SourceFile]] = {}
    for tops, files in by_repositories(workspace.files).items():
        if all(file.layer is Layer.SKILLS for file in files) and "skills" in tops[0].parts[-3:-1]:
            tracking.gaps.update((file.path, "It is a clone of another repository.") for file in files)
            continue
        try:
            # A runtime may have made an empty repository inside the one that really holds the files.
            if head := next(filter(None, map(heads.get if heads else find_head, tops)), None):
                by_head.setdefault(head, []).extend(files)
        except GitError as error:
            tracking.gaps.update((file.path, str(error)) for file in files)
    for head, files in by_head.items():
        paths = {path_in(head.top, file): file for file in files}
        other_files = tuple(sorted(path for path in paths if not names.is_markdown(path)))
        try:
            history = read_history(head, folders_within(head.top, roots), other_files)
        except GitError as error:
            tracking.gaps.update((file.path, str(error)) for file in files)
        else:
            stored = {history.stored_path(path): file for path, file in paths.items()}
            tracking.repositories.append(Tracked(history, stored, zone))
    return tracking


def by_repositories(files: Iterable[SourceFile]) -> dict[tuple[Path, ...], list[SourceFile]]:
    """The files that lie in a repository, by the repositories around them, innermost first."""
    finder = Finder()
    groups: dict[tuple[Path, ...], list[SourceFile]] = {}
    for file in files:
        if tops := finder.tops(str(file.location).removesuffix(file.location.name)):
            groups.setdefault(tops, []).append(file)
    return groups


def path_in(top: Path, file: SourceFile) -> str:
    return "/".join(file.location.parts[len(top.parts) :])
