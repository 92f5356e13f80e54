"""Reads what people have sent with `share`: a manifest, and a folder for each of their agents."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING

from recallboard.model.workspace import FileDates, Skipped, Workspace
from recallboard.workspace import names
from recallboard.workspace.scanning import Folder, Scan
from recallboard.workspace.trees import FileReader

if TYPE_CHECKING:
    from recallboard.model.share import SharedAgent, SharedFile

_UNDATED = "Its date was not known where it was shared. Add a `Last updated` line there, and share it again."


@dataclass(frozen=True, eq=False)
class Sent:
    """One agent of one person."""

    person: str
    agent: "SharedAgent"


@dataclass(frozen=True, slots=True)
class Shares:
    people: frozenset[Folder]
    """Only what its manifest lists is read from each."""
    agents: Mapping[Folder, Sent]
    faults: tuple[Skipped, ...]


def find_shares(scan: Scan, reader: FileReader) -> Shares:
    people = [folder for top in scan.tops for folder in _people(top)]
    agents: dict[Folder, Sent] = {}
    faults: list[Skipped] = []
    for folder in people:
        # Imported late: few workspaces hold a manifest, and start-up time counts for `recall` and `brief`.
        from recallboard.model.share import parse_manifest

        try:
            manifest = parse_manifest(reader.text_or_nothing(folder.files[names.SHARE_MANIFEST]))
        except ValueError as error:
            faults.append(Skipped(names.join(folder.path, names.SHARE_MANIFEST), str(error), unreadable=True))
            continue
        for name, agent in manifest.agents.items():
            if name in folder.folders:
                agents[folder.folders[name]] = Sent(manifest.person, agent)
    return Shares(frozenset(people), agents, tuple(faults))


def _people(folder: Folder) -> Iterator[Folder]:
    if names.SHARE_MANIFEST in folder.files:
        yield folder
        return
    for name, child in folder.folders.items():
        if names.SHARE_MANIFEST in child.files or not names.why_retired(name):
            yield from _people(child)


def with_shared_dates(workspace: Workspace, shares: Shares, today: date) -> Workspace:
    """The day on which a copy was made or committed says nothing about when its text was written."""
    records = {
        names.join(folder.path, path): record
        for folder, sent in shares.agents.items()
        for path, record in sent.agent.files.items()
    }
    if not records:
        return workspace
    dates = dict(workspace.dates)
    for file in workspace.files:
        record = records.get(file.path)
        if record and record.describes(file.text):
            dates[file.path] = _dates(record, file.text.count("\n") + 1, dates[file.path], today)
    return replace(workspace, dates=dates)


def _dates(record: "SharedFile", lines: int, of_copy: FileDates, today: date) -> FileDates:
    line_days = [day if day and day <= today else None for day in record.line_days(lines if record.lines else 0)]
    updated = record.updated if record.updated and record.updated <= today else None
    return FileDates(of_copy.changes, updated, tuple(line_days), gap="" if updated else _UNDATED)
