"""Checks the given PATHs and gives each a distinct name."""

import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from recallboard.config import Settings
from recallboard.errors import UsageError
from recallboard.model.urls import slug


@dataclass(frozen=True, slots=True)
class Root:
    name: str
    """Leads every path below it; empty when it is the only one."""
    folder: Path
    given: Path


def find_roots(paths: Sequence[Path], settings: Settings) -> list[Root]:
    given: dict[Path, Path] = {}
    for path in map(Path, paths):
        given.setdefault(_real_folder(path), path)
    if len(given) == 1:
        return [Root("", folder, path) for folder, path in given.items()]
    names = _chosen_names(list(given), settings)
    for folder in given:
        if folder not in names:
            names[folder] = _free_name(folder, set(names.values()))
    return [Root(names[folder], folder, path) for folder, path in given.items()]


def _real_folder(path: Path) -> Path:
    try:
        if not stat.S_ISDIR(path.stat().st_mode):
            raise UsageError(f"{path}: not a folder; give the folder that holds the agent's memory")
        os.scandir(path).close()
    except (FileNotFoundError, ValueError):
        raise UsageError(f"{path}: no such folder") from None
    except OSError as error:
        raise UsageError(f"{path}: cannot read the folder: {error.strerror}") from error
    return path.resolve()


def _chosen_names(folders: list[Path], settings: Settings) -> dict[Path, str]:
    names: dict[Path, str] = {}
    for key, name in settings.paths.items():
        meant = Path(os.path.realpath(os.path.expanduser(key)))  # noqa: PTH111 (Path's own can raise)
        ending = [folder for folder in folders if folder.as_posix().endswith("/" + key.strip("/"))]
        for folder in [meant] if meant in folders else ending:
            if name in names.values() and names.get(folder) != name:
                raise UsageError(f"paths.{key!r}: two PATHs would both be named {name!r}")
            names[folder] = name
    return names


def _free_name(folder: Path, taken: set[str]) -> str:
    name = slug(folder.name)
    choices = [name, slug(f"{folder.parent.name}-{folder.name}"), *(f"{name}-{n}" for n in range(2, len(taken) + 3))]
    return next(choice for choice in choices if choice not in taken)
