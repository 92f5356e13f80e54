"""A workspace opened for one command: its memory, the agent that is meant, and the files that may be written."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from recallboard.config import Settings
from recallboard.edit.storage import TextFile, locked, real_location, save
from recallboard.errors import UsageError
from recallboard.model.document import Document
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import Agent, SourceFile, Workspace
from recallboard.pipeline import Run, read_document
from recallboard.workspace import NoMemoryError

_NAMED_AGENTS = 20


class OpenWorkspace:
    def __init__(
        self, folder: Path, settings: Settings, agent: str | None, *, may_be_empty: bool = False, assessed: bool = False
    ) -> None:
        """With `may_be_empty`, a folder without memory counts as one agent that has none yet.

        Entries get their kinds and verdicts only if `assessed`, since that is half of the time to read them.
        """
        now = datetime.now(settings.zone)
        self.time = "" if settings.as_of else f"{now:%H:%M}"
        """The time of day; empty where a date stands in for today, so that the result is repeatable."""
        self.today = settings.as_of or now.date()
        self.root = Path(os.path.realpath(folder))
        # These commands serve the agent itself, which needs its addresses and phone numbers.
        self.settings = replace(settings, as_of=self.today, privacy=replace(settings.privacy, public=False))
        self.run = Run([folder], self.settings, history=False, assessed=assessed)
        try:
            self.workspace = self.run.workspace
        except NoMemoryError:
            if not may_be_empty:
                raise
            first = Agent("main", "main", ".", self.root, "plain", "it has no memory yet")
            self.workspace = self.run.workspace = Workspace((first,), ())
        self.named = self._find(agent) if agent is not None else None

    def work_as(self, agent: Agent) -> None:
        self.named = self.meant = agent

    @cached_property
    def meant(self) -> Agent | None:
        """The agent that was named, the only one, or the one in whose folder the command runs."""
        agents = self.workspace.agents
        if self.named or len(agents) == 1:
            return self.named or agents[0]
        here = Path.cwd() if Path.cwd().is_relative_to(self.root) else self.root
        around = [agent for agent in agents if here.is_relative_to(agent.folder) and not self._only_holds_team(agent)]
        return max(around, key=lambda agent: len(agent.folder.parts), default=None)

    @property
    def agent(self) -> Agent:
        if self.meant is None:
            raise UsageError(f"there are several agents here; choose one with --agent: {self._choices()}")
        return self.meant

    def id_of(self, agent: Agent) -> str:
        """Its id in `run.memory`, where even names are masked."""
        return self.run.masker.clean(agent.id)

    def files_of(self, agent: Agent) -> list[SourceFile]:
        return [file for file in self.workspace.files if agent.id in file.agents]

    def own_path(self, agent: Agent, file: SourceFile) -> Path | None:
        """Where this agent has a file, which for a shared one need not be where it was read."""
        places = (self.root / path for path in (file.path, *file.copies))
        return next((place for place in places if self.holder(place) is agent), None)

    def holder(self, place: Path) -> Agent | None:
        """The innermost agent whose folder holds this path."""
        return next((self._by_folder[folder] for folder in place.parents if folder in self._by_folder), None)

    def open(self, place: Path) -> TextFile:
        return TextFile(real_location(place, self.root), self.shown(place))

    def source(self, file: TextFile, layer: Layer) -> SourceFile:
        """The file with its unsaved edits, as the pipeline would find it."""
        if known := self._by_location.get(file.location):
            return replace(known, text=file.text)
        local = file.path.removeprefix(f"{self.agent.root}/")
        return SourceFile(file.path, local, file.location, (self.agent.id,), layer, "it is being written", file.text)

    def document(self, file: TextFile, layer: Layer) -> Document:
        return read_document(self.source(file, layer), self.today)

    def shown(self, place: Path) -> str:
        return self.run.masker.clean(Path(os.path.relpath(place, self.root)).as_posix())

    @contextmanager
    def writing(self, places: Iterable[Path]) -> Iterator[None]:
        """The agents' folders are locked too, since a file's own folder may not exist yet."""
        locations = [real_location(place, self.root) for place in places]
        holders = [holder.folder if (holder := self.holder(location)) else self.root for location in locations]
        with locked([*locations, *holders]):
            yield

    def save(self, files: Sequence[TextFile]) -> None:
        """For edits that were planned without the lock: they are refused if a file has changed since."""
        with self.writing(file.location for file in files):
            save(files)

    @cached_property
    def _by_folder(self) -> dict[Path, Agent]:
        return {self.root / agent.root: agent for agent in self.workspace.agents}

    @cached_property
    def _by_location(self) -> dict[Path, SourceFile]:
        return {file.location: file for file in self.workspace.files}

    def _find(self, name: str) -> Agent:
        agents = self.workspace.agents
        found = [agent for agent in agents if name == agent.id] or [
            agent for agent in agents if name.lower().rstrip("/") in (agent.name.lower(), agent.root.lower())
        ]
        if len(found) != 1:
            raise UsageError(f"there is no agent {name!r} here; choose one of: {self._choices()}")
        return found[0]

    def _only_holds_team(self, agent: Agent) -> bool:
        """A top folder with shared memory or an AGENTS.md counts as an agent, though nobody works as it."""
        own = (file for file in self.files_of(agent) if file.local_path.lower() != "agents.md")
        return agent.folder == self.root and not any(file.layer in (Layer.IDENTITY, Layer.DAILY) for file in own)

    def _choices(self) -> str:
        ids = sorted(self.id_of(agent) for agent in self.workspace.agents)
        more = f" and {len(ids) - _NAMED_AGENTS} more" if len(ids) > _NAMED_AGENTS else ""
        return ", ".join(ids[:_NAMED_AGENTS]) + more
