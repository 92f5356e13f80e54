"""Turns the report's paths into paths from the repository's top, which code hosts expect."""

import posixpath
from collections.abc import Callable
from pathlib import Path

from recallboard.pipeline import Run

Locate = Callable[[str], str]


def repository_paths(run: Run) -> Locate:
    """Outside a repository, a path stays as it is."""
    documents = run.published.memory.by_path
    folders = {name: within_repository(folder) for name, folder in run.workspace.roots}

    def locate(path: str) -> str:
        if path in documents and (known := documents[path].repository_path):
            return known
        # A skipped file, or one under an opaque name.
        name, _, rest = ("", "", path) if "" in folders else path.partition("/")
        folder = folders.get(name)
        return path if folder is None else posixpath.normpath(f"{run.masker.clean(folder)}/{rest}")

    return locate


def within_repository(folder: Path) -> str | None:
    """The folder's path from its repository's top, if it is in one."""
    folder = folder.resolve()
    top = next((place for place in (folder, *folder.parents) if (place / ".git").exists()), None)
    return None if top is None else folder.relative_to(top).as_posix()
