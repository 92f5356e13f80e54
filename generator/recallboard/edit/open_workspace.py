"""A workspace opened for one command: its memory, the agent that is meant, and the files that may be written."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from recallboard.config import Settings
from recallboard.config.globs import Globs
from recallboard.edit.storage import Privacy, TextFile, locked, real_location, save
from recallboard.errors import UsageError
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import Agent, FileDates, SourceFile, Workspace
from recallboard.pipeline import Run
from recallboard.workspace import NoMemoryError
from recallboard.workspace.runtimes import PROFILES
from recallboard.workspace.startups import read_startups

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
        self._assessed, self._last_read = assessed, self.run
        try:
            self.workspace = self.run.workspace
        except NoMemoryError:
            if not may_be_empty:
                raise
            tools = (each for each in PROFILES.values() if any((self.root / sign).exists() for sign in each.signs))
            tool = next(tools, PROFILES["plain"])
            first = Agent("main", "main", ".", self.root, tool.runtime, "it has no memory yet", tools=(tool.name,))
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

    def source_at(self, location: Path) -> SourceFile | None:
        return self._by_location.get(location)

    def source(self, file: TextFile, layer: Layer, agent: Agent | None = None) -> SourceFile:
        """The file with its unsaved edits, as the pipeline would find it."""
        if known := self.source_at(file.location):
            return replace(known, text=file.text)
        agent = agent or self.meant or self.holder(file.location) or self.agent
        local = file.path.removeprefix(f"{agent.root}/")
        return SourceFile(file.path, local, file.location, (agent.id,), layer, "it is being written", file.text)

    def document(self, file: TextFile, layer: Layer) -> Document:
        return self.read([self.source(file, layer)], whole=False, assessed=False).documents[0]

    def read(
        self,
        files: Sequence[SourceFile],
        dates: Mapping[str, FileDates] | None = None,
        *,
        whole: bool = True,
        assessed: bool = True,
    ) -> Memory:
        """The memory that these files would make. Unless they are the `whole` workspace, it has no start-ups."""
        startups = read_startups(self.workspace.agents, files, self.settings, self.today) if whole else ()
        skills = self.workspace.skills if whole else ()
        run = Run(self.run.paths, self.settings, history=False, assessed=assessed, previous=self._last_read)
        run.workspace = replace(self.workspace, files=tuple(files), dates=dates or {}, startups=startups, skills=skills)
        run.masker = self.run.masker
        self._last_read = run if whole else self._last_read
        return run.memory

    def privacy_of(self, file: TextFile, layer: Layer) -> Privacy:
        return Privacy.of([file.location], withheld=bool(self.document(file, layer).withheld))

    def why_unread(self, file: TextFile) -> str:
        """Why the file would not be read as memory; empty if it would."""
        if Globs(self.settings.exclude).match(file.path):
            return "The setting `exclude` names it."
        return next((row.reason for row in self.workspace.skipped if row.path == file.path and row.unreadable), "")

    def current(self, places: Iterable[Path]) -> "OpenWorkspace":
        """Call it under the lock: the workspace read again if one of these files has changed since, else itself."""
        for file in map(self.open, places):
            known = self.source_at(file.location)
            if file.original_text != (known.text if known else self._copy_text(file)):
                return self.again()
        return self

    def again(self) -> "OpenWorkspace":
        named = self.named.id if self.named else None
        opened = OpenWorkspace(self.run.paths[0], self.settings, named, may_be_empty=True, assessed=self._assessed)
        opened.time = self.time
        return opened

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

    def _copy_text(self, file: TextFile) -> str:
        return next((source.text for source in self.workspace.files if file.path in source.copies), "")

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
