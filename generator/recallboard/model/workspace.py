"""What was found on disk, before masking. None of its text may reach an output."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from pathlib import Path

from recallboard.model.vocabulary import Layer, Role


@dataclass(frozen=True, slots=True)
class Agent:
    id: str
    """Safe as a URL segment, and the same whatever other PATHs are given."""
    name: str
    root: str
    folder: Path
    runtime: str
    runtime_reason: str
    runtime_assumed: bool = False
    stands_for: str = ""
    """Set when `folder` is only one part of a workspace: `memory` for an auto-memory folder, or for that PATH."""
    tools: tuple[str, ...] = ()
    """The profile of each tool that works in its folder. The first is that of `runtime`."""
    person: str = ""
    """Who shared it."""
    project: str = ""
    """The repository that it works on, where that is known."""


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: str
    local_path: str
    """The path within its first agent. Ids, fingerprints and URLs rest on this and that agent's id."""
    location: Path
    agents: tuple[str, ...]
    layer: Layer
    layer_reason: str
    text: str
    """Decoded, without a BOM, with `\\n` line ends."""
    role: Role = Role.NOTE
    encoding: str = "utf-8"
    copies: tuple[str, ...] = ()
    """Other paths that link to this file or hold the same text."""
    repository_path: str | None = None
    """From the top of its git repository."""


NO_MEMORY = "No agent memory was found in this PATH."
"""The reason of the Skipped row that stands for a whole PATH."""


@dataclass(frozen=True, slots=True)
class Skipped:
    path: str
    reason: str
    agent: str | None = None
    unreadable: bool = False
    """Memory that should have been read, as opposed to something that is not memory."""
    is_folder: bool = False
    is_copy: bool = False
    """It is read, under another path."""
    is_setting: bool = False
    """`path` is a key in the settings that has no effect."""
    can_be_mapped: bool = False
    name_hashes: tuple[int, ...] = ()
    """Of the names of a folder's files, so that a reader who knows one can find it without any being published."""

    @property
    def mapping(self) -> str:
        """The key under `[layers]` that would have it read, as TOML; empty if none would."""
        pattern = "/" + re.sub(r"[][*?\\]", r"\\\g<0>", self.path) + "/**" * self.is_folder
        return json.dumps(pattern, ensure_ascii=False) if self.can_be_mapped else ""


@dataclass(frozen=True, slots=True)
class Change:
    """One commit's change to one file."""

    day: date
    commit: str
    deleted: bool = False
    dates_nothing: bool = False
    """A bulk commit, or the first commit of a shallow clone."""


@dataclass(frozen=True, slots=True)
class FileDates:
    """What git or the file system knows about a file's age, up to the as-of date."""

    changes: tuple[Change, ...] = ()
    """Oldest first."""
    committed: date | None = None
    """The last change, unless that one dates nothing or the file was edited since."""
    line_days: tuple[date | None, ...] = ()
    """When each line was written, first line first. Empty for daily notes and installed skills."""
    modified: date | None = None
    """The file's own time, where that can be trusted."""
    gap: str = ""
    """Why neither `committed` nor `modified` is known, with the remedy."""
    line_origins: tuple[date | None, ...] = field(default=(), compare=False)
    """When each line's statement was first written, before any rewording or move. Only where rules can stand."""


@dataclass(frozen=True, slots=True)
class LoadedFile:
    path: str
    size: int
    """In the runtime's unit, before masking."""
    loaded: int
    limit: int | None
    tokens: int
    """Estimated, for the part that loads."""
    cut: tuple[tuple[int, int], ...] = ()
    """Line spans that the agent never sees."""
    cut_reason: str = ""
    lines: int = 0
    line_limit: int | None = None
    reason: str = ""
    """Why it loads: the runtime's own list, an import, the ritual in AGENTS.md."""
    on_request: bool = False
    """The agent reads it with a tool because its instructions say so, outside the runtime's budget."""


@dataclass(frozen=True, slots=True)
class IgnoredFile:
    """A file, or one entry of it, that is meant for start-up and that the runtime ignores or blocks."""

    path: str
    reason: str
    fix: str
    span: tuple[int, int] = (1, 1)


@dataclass(frozen=True, slots=True)
class Startup:
    """What one agent is given when a session starts, in load order."""

    agent: str
    profile: str
    """The runtime and the release that its limits come from."""
    unit: str
    total_limit: int | None
    files: tuple[LoadedFile, ...]
    spent: int = 0
    """How much of `total_limit` is used, the runtime's own cut markers included."""
    tool: str = ""
    """The profile's name."""
    title: str = ""
    conditional: tuple[LoadedFile, ...] = ()
    """What loads only on a condition, which is each one's `reason`."""
    ignored: tuple[IgnoredFile, ...] = ()
    skill_limit: int | None = None
    """The characters that its list of skills may take."""
    others: tuple["Startup", ...] = ()
    """The same for each further tool that works in this repository."""

    @property
    def every_tool(self) -> tuple["Startup", ...]:
        return (self, *self.others)


class SkillSource(StrEnum):
    INSTALLED = "installed"
    HOME_GROWN = "home-grown"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class SkillFolder:
    """A skill as its runtimes see it. Its name and description come from the masked document."""

    path: str
    """Of its SKILL.md."""
    folder_name: str
    files: tuple[str, ...] = ()
    """Every file in the folder, relative to it."""
    source: SkillSource = SkillSource.UNKNOWN
    source_reason: str = ""
    """The evidence; empty where the source is unknown."""
    in_plugin: bool = False
    linked_out: tuple[str, ...] = ()
    """Those of its paths that are links out of their skills folder."""
    offered_to: tuple[tuple[str, str], ...] = ()
    """(agent, tool) for each tool that loads it."""
    misplaced: tuple[str, ...] = ()
    """The agents whose runtimes never search its folder."""
    unloadable: tuple[tuple[str, str], ...] = ()
    """(agent, reason)"""
    shadowed_by: tuple[tuple[str, str], ...] = ()
    """(agent, path of the skill that wins)"""
    use_count: int | None = None
    last_used: date | None = None

    @property
    def installed(self) -> bool:
        return self.source is SkillSource.INSTALLED

    def loads_for(self, agent: str) -> bool:
        """False only where the agent's runtime is known not to offer it."""
        return agent not in (*self.misplaced, *dict(self.unloadable), *dict(self.shadowed_by))


@dataclass(frozen=True, slots=True)
class Recall:
    """One passage that a logged recall returned. The query is never kept."""

    agent: str
    day: date | None
    path: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Workspace:
    agents: tuple[Agent, ...]
    files: tuple[SourceFile, ...]
    skipped: tuple[Skipped, ...] = ()
    dates: Mapping[str, FileDates] = field(default_factory=dict)
    startups: tuple[Startup, ...] = ()
    skills: tuple[SkillFolder, ...] = ()
    recalls: tuple[Recall, ...] = ()
    recall_logged: frozenset[str] = frozenset()
    """Agents that have a recall log. For the others, usage is unknown."""
    roots: tuple[tuple[str, Path], ...] = ()
    """Each PATH with the name that leads its paths, which is empty when there is only one."""
