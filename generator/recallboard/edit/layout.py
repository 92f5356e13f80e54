"""Where each kind of memory is written: in the file that an agent already has, or else where its runtime looks."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import reduce
from operator import and_
from pathlib import Path

from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage.privacy import Privacy, denied_by
from recallboard.errors import UsageError
from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import Agent, SourceFile
from recallboard.text.dates import date_in_name
from recallboard.workspace import names
from recallboard.workspace.runtimes import profile_of, skill_folder


@dataclass(frozen=True, slots=True)
class Places:
    """Paths from the top of an agent's workspace."""

    notes: str = "memory"
    longterm: str = "MEMORY.md"
    state: str = "CONTEXT.md"
    topics: str = "memory"


_IN_MEMORIES = Places("memories", "memories/MEMORY.md", "memories/context.md", "memories")
# A MEMORY.md beside dated notes would make a repository look like OpenClaw's, and memories/ like Hermes's.
_IN_PROJECT = Places(longterm="memory/long-term.md")
_BY_RUNTIME = {
    "hermes": _IN_MEMORIES,
    "codex": _IN_MEMORIES,
    "nanobot": Places(longterm="memory/MEMORY.md"),
    "letta": Places(longterm="memory/system/long-term.md", state="memory/context.md"),
    # Cline reads its whole memory bank for every task, so daily notes stay out of it.
    "cline": Places("memory", "memory-bank/long-term.md", "memory-bank/activeContext.md", "memory-bank"),
}
_FIRST_CHOICES = ("memory.md", "context.md", "activecontext.md", "session-state.md", "mistakes.md", "observations.md")
_SUMMARY = "memory_summary.md"
"""Codex writes this itself."""
_PLAIN_DAY = re.compile(r"(?P<folder>.*/)?(?P<year>\d{4})(?P<mark>[-_]?)(?P<month>\d\d)(?P=mark)\d\d\.md")
_RECENT_NOTES = 9


class Layout:
    def __init__(self, opened: OpenWorkspace, agent: Agent) -> None:
        self.agent, self.folder, self._root = agent, opened.root / agent.root, opened.root
        places = ((opened.own_path(agent, file), file) for file in opened.files_of(agent))
        self._files: dict[Path, SourceFile] = {place: file for place, file in places if place}
        is_project = profile_of(agent).is_project and agent.runtime != "cline"
        self._places = _IN_PROJECT if is_project else _BY_RUNTIME.get(agent.runtime, Places())
        self.index = next((place for place, file in self._files.items() if file.role is Role.INDEX), None)
        """The MEMORY.md that links to one file for each memory, as in Claude Code's auto-memory."""
        if agent.runtime == "claude-code" and agent.stands_for == "memory":
            self.index = self.index or self.folder / "MEMORY.md"

    def file(self, layer: Layer) -> Path:
        """For long-term memory, mistakes, observations and state."""
        usual = {Layer.LONGTERM: self._places.longterm, Layer.STATE: self._places.state}
        existing = [place for place, file in self._files.items() if _collects(file, self._local(place), layer)]
        return min(existing, key=_preference) if existing else self._at(usual.get(layer) or self._topic(layer))

    def topic(self, name: str) -> Path:
        return self._at(self._topic(name))

    def moved_topic(self, name: str) -> Path:
        """Apart from the files that a runtime loads at start-up."""
        return self._at(f"{self._places.notes}/topics/{name}.md")

    def daily(self, day: date) -> Path:
        """Named and filed as most of the latest notes are."""
        notes = (
            _PLAIN_DAY.fullmatch(self._local(place).as_posix())
            for place, file in self._files.items()
            if file.layer is Layer.DAILY and file.role is Role.NOTE
        )
        current = [note for note in notes if note and not _is_archive(note["folder"] or "")]
        latest = sorted(current, key=lambda note: re.sub(r"\D", "", note[0].rpartition("/")[2]))[-_RECENT_NOTES:]
        habits = Counter(_renamed(note, day) for note in reversed(latest)).most_common(1)
        return self.folder / habits[0][0] if habits else self._at(f"{self._places.notes}/{day}.md")

    def new_file_privacy(self) -> Privacy:
        """A new file is closed to the users that the latest daily note, or else all memory, is closed to."""
        notes = [place for place, file in self._files.items() if file.layer is Layer.DAILY and file.role is Role.NOTE]
        dated = [
            (day, place)
            for place in notes
            if not place.stem.endswith("private") and (day := date_in_name(place.as_posix()))
        ]
        models = [max(dated)[1]] if dated else list(self._files)
        return Privacy(denied=reduce(and_, map(denied_by, models)) if models else 0)

    def archive(self, name: str) -> Path:
        return self._at(f"{self._places.notes}/archive/recallboard/{name}")

    def skills(self) -> Path:
        folder = skill_folder(self.agent)
        if not self.agent.stands_for or folder.startswith(self.agent.stands_for):
            return self._at(folder)
        inside = (parent for parent in self.folder.parents if parent.is_relative_to(self._root))
        if state_folder := next((parent for parent in inside if parent.name == ".claude"), None):
            return state_folder / "skills"
        raise self._too_narrow()

    def writes_blocks(self, place: Path) -> bool:
        """Whether its runtime expects entries divided by a `§` line."""
        return self.agent.runtime == "hermes" and place.name.lower() in ("memory.md", "user.md")

    def _local(self, place: Path) -> Path:
        return place.relative_to(self.folder)

    def _topic(self, name: str) -> str:
        return f"{self._places.topics}/{name}.md"

    def _at(self, local_path: str) -> Path:
        """The agent's folder may be only one part of a workspace, such as its `memory/`."""
        part, (top, _, rest) = self.agent.stands_for, local_path.partition("/")
        if not part:
            return self.folder / local_path
        if top == part or part in names.MEMORY_FOLDERS:
            return self.folder / (rest or top)
        if part == ".claude":
            return self.folder / "memory" / (rest or top)
        raise self._too_narrow()

    def _too_narrow(self) -> UsageError:
        return UsageError(
            f"this is only the {self.agent.stands_for}/ part of a workspace, and what you are writing belongs outside "
            "it; give --workspace the folder that holds the whole"
        )


def _collects(file: SourceFile, local: Path, layer: Layer) -> bool:
    """A file for the whole layer: not `deploy-lessons.md`, one project's, or a `.learnings/` log in its own format."""
    if file.layer is not layer or file.role not in (Role.NOTE, Role.INDEX) or local.name.lower() == _SUMMARY:
        return False
    is_usual = names.is_named(local.name, layer) or (
        layer is Layer.STATE and names.is_named(local.name, "state_inside")
    )
    is_near_top = len(local.parts) <= 2 and not local.parent.name.startswith(".")
    return (is_usual and is_near_top) or file.layer_reason.startswith("the settings")


def _preference(place: Path) -> tuple[bool, int, Path]:
    return place.name.lower() not in _FIRST_CHOICES, len(place.parts), place


def _is_archive(folder: str) -> bool:
    return any(names.is_marked(part, kind) for part in folder.split("/") for kind in ("archive", "backup"))


def _renamed(note: re.Match[str], day: date) -> str:
    """The note's path for another day, folders for its year and month included."""
    year, month, mark = f"{day:%Y}", f"{day:%m}", note["mark"]
    periods = {note["year"]: year, note["month"]: month, f"{note['year']}-{note['month']}": f"{year}-{month}"}
    folder = "/".join(periods.get(part, part) for part in (note["folder"] or "").split("/"))
    return f"{folder}{mark.join((year, month, f'{day:%d}'))}.md"
