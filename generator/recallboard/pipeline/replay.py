"""The workspace as it stood at the end of past weeks, read the same way as the present."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from recallboard.config import Settings
from recallboard.model.history import FOLLOWED, History, LinesRemoved
from recallboard.model.metrics import DeletedSkill
from recallboard.model.vocabulary import Role
from recallboard.model.workspace import SourceFile, Workspace
from recallboard.pipeline.reader import Reader
from recallboard.privacy import Masker
from recallboard.text.dates import date_in_name
from recallboard.text.weeks import sunday_before
from recallboard.workspace import past_files, past_workspaces
from recallboard.workspace.removals import RemovingCommit

_WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Past:
    """By Sunday. None stands where history cannot tell."""

    workspaces: Mapping[date, Workspace | None] = field(default_factory=dict)
    curated_files: Mapping[date, tuple[SourceFile, ...] | None] = field(default_factory=dict)

    def files(self) -> Iterator[SourceFile]:
        for workspace in self.workspaces.values():
            yield from workspace.files if workspace else ()
        for files in self.curated_files.values():
            yield from files or ()

    def history(self, removing: Sequence[RemovingCommit], reader: Reader, masker: Masker) -> History:
        """To be called after the present has been read, whose addresses and reviews it borrows."""
        removals: dict[str, list[LinesRemoved]] = {}
        for one in removing:
            removals.setdefault(masker.clean(one.file.path), []).append(LinesRemoved(one.day, one.commit, one.lines))
        skills = [one for one in removing if one.file.role is Role.SKILL]
        last_versions = reader.versions(tuple(one.file for one in skills), masker)
        return History(
            [
                (day, reader.memory(workspace, masker, day) if workspace and workspace.files else None)
                for day, workspace in sorted(self.workspaces.items())
            ],
            {day: reader.versions(files, masker) for day, files in self.curated_files.items() if files is not None},
            removals,
            [
                DeletedSkill(skill.path, skill.agents, one.day, one.commit)
                for one, skill in zip(skills, last_versions, strict=True)
                if not skill.withheld
            ],
        )


def read_past(workspace: Workspace, settings: Settings) -> Past:
    last = sunday_before(settings.today)
    commits = {change.day for dates in workspace.dates.values() for change in dates.changes}
    named = (date_in_name(file.local_path) for file in workspace.files)
    first = min([*commits, *filter(None, named)], default=settings.today)
    recent = [day for back in range(settings.history.trend_weeks) if (day := last - back * _WEEK) >= first]
    # A week's changes lie between the Sunday before it and its own.
    bounds = {sunday_before(day) + step for day in commits for step in (timedelta(), _WEEK)} | {last}
    sundays = sorted(day for day in bounds if day <= last) if commits else []
    return Past(
        past_workspaces(workspace, settings, sorted(recent)),
        past_files(workspace, settings, sundays, FOLLOWED),
    )
