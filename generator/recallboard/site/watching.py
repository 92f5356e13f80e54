"""Notices changes to memory and settings."""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

_QUIET_SECONDS = 0.1
_LONGEST_WAIT = 2.0
_WRITES = frozenset({"created", "deleted", "modified", "moved"})
_NOISY_FOLDERS = frozenset({"node_modules", "__pycache__", ".venv", "sessions"})
_READ_SUFFIXES = (".md", ".markdown", ".toml", ".json", ".jsonl", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


class Changes(FileSystemEventHandler):
    def __init__(self, folders: Iterable[Path], files: Iterable[Path]) -> None:
        self.folders = {folder.resolve() for folder in folders}
        # A commit changes dates, and the repository's top may lie above the folders.
        commits = {top / ".git/logs/HEAD" for folder in self.folders for top in (folder, *folder.parents)}
        self.files = {file.resolve() for file in files} | commits
        self._seen = threading.Event()

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type not in _WRITES or (event.is_directory and event.event_type == "modified"):
            return
        paths = (Path(os.fsdecode(path)) for path in (event.src_path, event.dest_path) if path)
        if any(self._matters(path, event.is_directory) for path in paths):
            self._seen.set()

    def _matters(self, path: Path, is_folder: bool) -> bool:
        within = (path.relative_to(folder) for folder in self.folders if path.is_relative_to(folder))
        return path in self.files or any(_may_be_read(relative, is_folder) for relative in within)

    def wait(self, seconds: float) -> bool:
        """Whether something changed. Returns once a burst of writes has ended, or has gone on too long."""
        if not self._seen.wait(seconds):
            return False
        deadline = time.monotonic() + _LONGEST_WAIT
        self._seen.clear()
        while self._seen.wait(_QUIET_SECONDS) and time.monotonic() < deadline:
            self._seen.clear()
        return True


def _may_be_read(path: PurePath, is_folder: bool) -> bool:
    if ".git" in path.parts:
        return path.parts[-2:] == ("logs", "HEAD")  # An agent's folder may be a repository of its own.
    if _NOISY_FOLDERS.intersection(path.parts):
        return path.suffix.lower() == ".md"
    return is_folder or "skills" in path.parts or path.suffix.lower() in _READ_SUFFIXES


@contextmanager
def watching(folders: Iterable[Path], files: Iterable[Path]) -> Iterator[Changes]:
    """The files need not exist yet."""
    changes = Changes(folders, files)
    try:
        observer = _started(Observer(), changes)
    except OSError:  # The system has run out of watches.
        observer = _started(PollingObserver(), changes)
    try:
        yield changes
    finally:
        observer.stop()
        observer.join()


def _started(observer: BaseObserver, changes: Changes) -> BaseObserver:
    # A file is watched through its folder, since editors save by replacing it.
    places = {file.parent: False for file in changes.files} | dict.fromkeys(changes.folders, True)
    for place, recursive in places.items():
        if place.is_dir():
            observer.schedule(changes, str(place), recursive=recursive)
    try:
        observer.start()
    except OSError:
        observer.stop()
        raise
    return observer
