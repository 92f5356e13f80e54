"""Brings one person's copy up to date, and touches nothing else in the team's folder."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from pathlib import Path

from recallboard.edit.storage import TextFile, real_location, save
from recallboard.errors import RefusedError
from recallboard.model.share import (
    MANIFEST_NAME,
    VERSION,
    Manifest,
    SharedAgent,
    SharedFile,
    manifest_text,
    parse_manifest,
    text_hash,
)
from recallboard.model.urls import slug
from recallboard.share.selection import Copy, Selection
from recallboard.workspace.git.line_matching import carry_marks


@dataclass(slots=True)
class Update:
    """Paths count from the person's folder."""

    folder: Path
    manifest: TextFile
    files: list[tuple[TextFile, Copy]] = field(default_factory=list)
    removed: list[TextFile] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """Agents of an earlier run that this one did not see."""


def plan_update(selection: Selection, team: Path, person: str, *, prune: bool, overwrite: bool) -> Update:
    """`team` is a real path. Nothing is written."""
    folder = real_location(team / slug(person), team)
    update = Update(folder, TextFile(real_location(folder / MANIFEST_NAME, folder), MANIFEST_NAME))
    earlier = _earlier(update)
    before = {f"{name}/{path}": record for name, agent in earlier.items() for path, record in agent.files.items()}
    agents = {name: agent for name, agent in earlier.items() if name not in selection.agents and not prune}
    update.kept = sorted(agents)

    for name, selected in selection.agents.items():
        records = {}
        for path, copy in selected.copies.items():
            file = _with_text(_opened(folder, f"{name}/{path}"), copy.text)
            records[path] = _record(file, copy, before.get(file.path))
            update.files.append((file, copy))
        if records:
            agent = selected.agent
            agents[name] = SharedAgent(agent.runtime, selected.project, agent.stands_for, records, selected.held_back)
    staying = {f"{name}/{path}" for name, agent in agents.items() for path in agent.files}
    gone = (_opened(folder, path) for path in sorted(before.keys() - staying))
    update.removed = [file for file in gone if file.original is not None]

    if not overwrite:
        _require_unedited([*(file for file, _ in update.files if file.changed), *update.removed], before)
    if agents or earlier:
        _with_text(update.manifest, manifest_text(Manifest(VERSION, person, agents)))
    return update


def write_update(update: Update) -> None:
    """Call it under the same lock as `plan_update`. The manifest goes last, so that a broken run can be redone."""
    if update.manifest.original is None and update.files:
        # An empty one first claims the folder.
        claim = _with_text(TextFile(update.manifest.location, MANIFEST_NAME), manifest_text(Manifest(VERSION, "")))
        save([claim])
        update.manifest = _with_text(TextFile(claim.location, MANIFEST_NAME), update.manifest.text)
    save(file for file, _ in update.files)
    for file in update.removed:
        file.location.unlink(missing_ok=True)
        with suppress(OSError):
            for folder in file.location.relative_to(update.folder).parents[:-1]:
                (update.folder / folder).rmdir()
    save([update.manifest])


def _earlier(update: Update) -> dict[str, SharedAgent]:
    if update.manifest.original is None:
        if update.folder.exists() and (not update.folder.is_dir() or any(update.folder.iterdir())):
            raise RefusedError(f"{update.folder} is there already and is no shared copy; choose another --as or --to")
        return {}
    try:
        return parse_manifest(update.manifest.text).agents
    except ValueError as error:
        remedy = "Restore it from git, or remove its folder and share again."
        raise RefusedError(f"{update.manifest.location}: {error} {remedy}") from error


def _opened(folder: Path, path: str) -> TextFile:
    """A manifest is text that others can edit, so no path in it may lead out of the person's folder."""
    return TextFile(real_location(folder / path.replace("\0", ""), folder), path)


def _with_text(file: TextFile, text: str) -> TextFile:
    """A copy whose line ends git has changed is left as it is."""
    if file.text != text.removesuffix("\n") + "\n":
        file.replace(1, len(file), text.removesuffix("\n").split("\n"))
    return file


def _require_unedited(files: list[TextFile], before: dict[str, SharedFile]) -> None:
    edited = [
        file.path
        for file in files
        if file.original is not None
        and (file.path not in before or not before[file.path].describes(file.original_text))
    ]
    if edited:
        raise RefusedError(
            f"{', '.join(edited)}: changed in the team's folder since it was shared; nothing was written. "
            "Make that change in your own memory, then run this again with --overwrite."
        )


def _record(file: TextFile, copy: Copy, earlier: SharedFile | None) -> SharedFile:
    source, days = copy.source, list(copy.line_days)
    updated = source.updated.day if source.updated else None
    if earlier and earlier.describes(file.original_text):
        if not file.changed:
            updated = updated or earlier.updated
        # Outside git, the last copy is the only record of which lines are new.
        if not days:
            known = earlier.line_days(file.original_text.count("\n") + 1)
            days = list(carry_marks(file.original_text, known, file.text, updated))
    return SharedFile(text_hash(file.text), source.layer, source.role, updated, _runs(days))


def _runs(days: Sequence[date | None]) -> tuple[tuple[int, int, date], ...]:
    runs = ((day, [number for number, _ in run]) for day, run in groupby(enumerate(days, 1), key=lambda one: one[1]))
    return tuple((numbers[0], numbers[-1], day) for day, numbers in runs if day)
