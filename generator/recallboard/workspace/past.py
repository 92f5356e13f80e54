"""The workspace on earlier days, rebuilt from git for trends and weekly changes."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from recallboard.config import Settings
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import FileDates, SourceFile, Workspace
from recallboard.text.dates import date_in_name
from recallboard.workspace.dates import committed_dates, installed_files
from recallboard.workspace.deleted import deleted_files
from recallboard.workspace.git.contents import Contents
from recallboard.workspace.git.history import Version
from recallboard.workspace.git.process import Blobs
from recallboard.workspace.layers import Placement, refine
from recallboard.workspace.skills import as_they_were
from recallboard.workspace.startups import read_startups
from recallboard.workspace.tracking import Tracked, track


@dataclass(frozen=True, slots=True)
class _Found:
    """One file at the end of one day."""

    day: date
    file: SourceFile | None
    """None where the repository lacks its text."""
    dates: FileDates


def past_files(
    workspace: Workspace, settings: Settings, days: Iterable[date], layers: Collection[Layer]
) -> dict[date, tuple[SourceFile, ...] | None]:
    """The files of these layers as committed at the end of each day; None where history cannot tell.

    A renamed file keeps its present path, so that a rename is not a removal and an addition.
    """
    days, repositories = list(days), track(workspace, settings.zone).repositories
    known = [day for day in days if _can_tell(repositories, workspace, settings, day)]
    found = _by_day(known, _replay(repositories, workspace, settings, known, layers, frozenset(), dated=False))
    return {day: tuple(file for file, _ in found[day]) if day in found else None for day in days}


def past_workspaces(workspace: Workspace, settings: Settings, days: Iterable[date]) -> dict[date, Workspace | None]:
    """The workspace as committed at the end of each day; None where history cannot tell.

    Daily notes and installed skills, which are most files and seldom change, are today's that existed by then.
    """
    days, repositories = list(days), track(workspace, settings.zone).repositories
    known = [day for day in days if _can_tell(repositories, workspace, settings, day)]
    installed, replayed = installed_files(workspace), set(Layer) - {Layer.DAILY}
    found = _by_day(known, _replay(repositories, workspace, settings, known, replayed, installed, dated=True))
    unchanging = [
        (first_day, file)
        for file in workspace.files
        if (file.layer is Layer.DAILY or file.path in installed) and (first_day := _first_day(file, workspace))
    ]
    past: dict[date, Workspace | None] = dict.fromkeys(days)
    for day, versions in found.items():
        if begun := [tracked for tracked in repositories if _has_begun(tracked, day)]:
            # An agent that is not in git has no past to show, and its daily notes alone would misrepresent it.
            in_git = {file.agents[0] for tracked in begun for file in tracked.files.values()}
            kept = [file for first_day, file in unchanging if first_day <= day and file.agents[0] in in_git]
            past[day] = _assemble(
                workspace, settings, day, versions + [(each, workspace.dates[each.path]) for each in kept]
            )
    return past


def _can_tell(repositories: list[Tracked], workspace: Workspace, settings: Settings, day: date) -> bool:
    firsts = [(tracked, tracked.first_commit) for tracked in repositories if tracked.first_commit]
    if not firsts or day < (settings.history.since or date.min):
        return False
    if any(commit.cut_off and day < tracked.day(commit) for tracked, commit in firsts):
        return False
    if any(_has_begun(tracked, day) for tracked in repositories):
        return True
    # Before the first commit there was nothing, unless that commit brought in memory that already existed.
    if any(tracked.dates_nothing(commit, Layer.LONGTERM) for tracked, commit in firsts):
        return False
    written = (date_in_name(file.local_path) for file in workspace.files if file.layer is Layer.DAILY)
    return day < min(filter(None, written), default=date.max)


def _has_begun(tracked: Tracked, day: date) -> bool:
    return tracked.first_commit is not None and tracked.day(tracked.first_commit) <= day


def _replay(
    repositories: list[Tracked],
    workspace: Workspace,
    settings: Settings,
    days: list[date],
    wanted: Collection[Layer],
    left_out: frozenset[str],
    dated: bool,
) -> Iterator[_Found]:
    for tracked in repositories if days else ():
        with Blobs(tracked.history.head.top) as blobs:
            contents = Contents(tracked.history, blobs)
            for path, file in (*tracked.files.items(), *deleted_files(tracked, workspace, settings)):
                # A topic file's layer may depend on its text, which a deleted file does not have yet.
                may_be_wanted = file.layer in wanted or (not file.text and file.layer is Layer.KNOWLEDGE)
                if may_be_wanted and file.path not in left_out:
                    found = _versions(tracked, contents, path, file, days, dated)
                    yield from (each for each in found if each.file is None or each.file.layer in wanted)


def _versions(
    tracked: Tracked, contents: Contents, path: str, file: SourceFile, days: list[date], dated: bool
) -> Iterator[_Found]:
    versions = {day: version for day in days if (version := tracked.version_on(path, day))}
    texts = {version: contents.text(version.blob, likely=file.text) for version in dict.fromkeys(versions.values())}
    if dated:
        contents.authors(tracked.history.versions.get(path, ()), texts)
    made: dict[Version, tuple[SourceFile | None, FileDates]] = {}
    for day, version in versions.items():
        if version not in made:
            text, dates = texts[version], FileDates()
            if dated:
                dates = committed_dates(tracked, path, file.layer, text or "", tracked.history.authors[version], day)
            made[version] = None if text is None else _with_text(file, text), dates
        yield _Found(day, *made[version])


def _with_text(file: SourceFile, text: str) -> SourceFile:
    if text == file.text:
        return file
    found = Placement(file.layer, file.layer_reason, file.role)
    found = found if file.text else refine(found, text)
    return replace(file, text=text, layer=found.layer, layer_reason=found.reason, role=found.role)


def _by_day(days: list[date], found: Iterable[_Found]) -> dict[date, list[tuple[SourceFile, FileDates]]]:
    """Without the days on which some file's text is missing: the rest would look like a deletion."""
    by_day: dict[date, list[tuple[SourceFile, FileDates]]] = {day: [] for day in days}
    for each in found:
        if each.file is None:
            by_day.pop(each.day, None)
        elif each.day in by_day:
            by_day[each.day].append((each.file, each.dates))
    return {day: sorted(files, key=lambda pair: pair[0].path) for day, files in by_day.items()}


def _first_day(file: SourceFile, workspace: Workspace) -> date | None:
    changes = workspace.dates[file.path].changes
    named = date_in_name(file.local_path) if file.layer is Layer.DAILY else None
    return named or (changes[0].day if changes else None)


def _assemble(
    present: Workspace, settings: Settings, day: date, found: list[tuple[SourceFile, FileDates]]
) -> Workspace:
    found = sorted(found, key=lambda pair: pair[0].path)
    recalls = tuple(recall for recall in present.recalls if recall.day and recall.day <= day)
    files = tuple(file for file, _ in found)
    owners = {agent for file in files for agent in file.agents}
    agents = tuple(agent for agent in present.agents if agent.id in owners)
    return replace(
        present,
        agents=agents,
        files=files,
        skipped=(),
        dates={file.path: dates for file, dates in found},
        startups=read_startups(agents, files, settings, day),
        skills=as_they_were(present, files),
        recalls=recalls,
        recall_logged=frozenset(recall.agent for recall in recalls),
    )
