"""Notices changes to memory and settings."""

from collections.abc import Generator, Iterable
from contextlib import suppress
from pathlib import Path, PurePath

from watchfiles import Change, watch

from recallboard.workspace.names import is_prose

_TICK_MS = 250
_QUIET_MS = 100
_NOISY_FOLDERS = frozenset({"node_modules", "__pycache__", ".venv", ".cache", "sessions"})
_OTHER_SUFFIXES = (".toml", ".json", ".jsonl", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")

Events = Generator[set[tuple[Change, str]]]


class Watcher:
    """Watches from the moment that it is made. The single files need not exist yet."""

    def __init__(self, folders: Iterable[Path], files: Iterable[Path]) -> None:
        self._folders = {folder.resolve() for folder in folders if folder.exists()}
        # A commit changes dates, and the repository's top may lie above the folders.
        commits = {top / ".git/logs/HEAD" for folder in self._folders for top in (folder, *folder.parents)}
        self._files = {file.resolve() for file in files} | commits
        self._stamps = self._stamp_files()
        self._read: frozenset[Path] = frozenset()
        try:
            self._events = self._started(polling=None)
        except OSError:  # The system has run out of watches.
            self._events = self._started(polling=True)

    def now_reading(self, files: Iterable[Path]) -> None:
        """These, and the folders that they lie in, matter whatever their names are."""
        self._read = frozenset(place for file in files for place in (file, *file.parents))

    def changed(self) -> bool:
        """Waits a moment, or until a burst of writes has ended."""
        events, before = next(self._events), self._stamps
        self._stamps = self._stamp_files()
        return before != self._stamps or any(self._matters(change, Path(path)) for change, path in events)

    def close(self) -> None:
        self._events.close()

    def _started(self, polling: bool | None) -> Events:
        events = watch(
            *self._folders,
            watch_filter=None,
            step=_QUIET_MS,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            force_polling=polling,
            ignore_permission_denied=True,
        )
        next(events)  # Nothing is watched before the first step.
        return events

    def _stamp_files(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for file in self._files:
            with suppress(OSError):
                status = file.stat()
                stamps[file] = status.st_size, status.st_mtime_ns
        return stamps

    def _matters(self, change: Change, path: Path) -> bool:
        is_folder = path.is_dir()
        if is_folder and change is Change.modified:
            return False
        within = (path.relative_to(folder) for folder in self._folders if path.is_relative_to(folder))
        return path in self._read or any(_may_be_read(relative, is_folder) for relative in within)


def _may_be_read(path: PurePath, is_folder: bool) -> bool:
    if ".git" in path.parts:
        return path.parts[-2:] == ("logs", "HEAD")  # An agent's folder may be a repository of its own.
    if _NOISY_FOLDERS.intersection(path.parts):
        return path.suffix.lower() == ".md"
    if path.suffix.lower() == ".txt" and "skills" not in path.parts:
        # Only a tool's rules folder is searched for these. Elsewhere one may be this command's own log.
        return any(part.startswith(".") for part in path.parts[:-1])
    return is_folder or "skills" in path.parts or is_prose(path.as_posix()) or path.suffix.lower() in _OTHER_SUFFIXES
