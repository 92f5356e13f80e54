"""Takes a candidate off the queue, by listing its id in the settings."""

import os
from pathlib import Path

import tomlkit

from recallboard.config.loading import FILE_NAME
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.promoting import find_candidate
from recallboard.edit.storage import TextFile, locked, save
from recallboard.errors import RefusedError
from recallboard.patterns import find_promotion


def dismiss(opened: OpenWorkspace, wanted: str) -> list[str]:
    """`wanted` is the id of a candidate or of a lesson that is ready to keep. Returns a line on what was done."""
    if wanted in opened.settings.promotion.dismissed:
        return [f"{wanted} was dismissed already."]
    promotion = find_promotion(opened.run.memory, opened.settings)
    candidate = find_candidate(opened, promotion, wanted)
    if candidate in promotion.dismissed:
        return [f"{candidate.id} was dismissed already."]
    location = Path(os.path.realpath(next(iter(opened.settings.files), opened.root / FILE_NAME)))
    with locked([location]):
        file = TextFile(location, opened.shown(location))
        _add(file, candidate.id)
        save([file])
    return [f"Dismissed {candidate.id}: {candidate.title}", f"To bring it back, take its id out of {file.path}"]


def _add(file: TextFile, candidate: str) -> None:
    """Comments, order and layout stay as they are."""
    try:
        settings = tomlkit.parse(file.text)
    except tomlkit.exceptions.TOMLKitError as error:
        raise RefusedError(f"{file.path}: not valid TOML: {error}") from error
    listed = settings.setdefault("promotion", tomlkit.table()).setdefault("dismissed", tomlkit.array().multiline(True))
    if candidate not in listed:
        listed.append(candidate)
        file.rewrite(tomlkit.dumps(settings))
