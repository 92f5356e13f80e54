"""By how much each start-up file, or an agent's whole load, has to shrink."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil

from recallboard.config.settings import AuditSettings
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import Startup
from recallboard.text.tokens import estimate_tokens
from recallboard.workspace.runtimes import PROFILES

_HEADROOM = 0.9
"""The aim, as a share of the size that raises a finding, so that the next few notes do not raise it again."""


@dataclass(frozen=True, slots=True)
class Excess:
    paths: tuple[str, ...]
    """The files that count towards it."""
    size: int
    limit: int
    allowed: int
    """The most that raises no finding."""
    unit: str
    measure: Callable[[str], int]
    is_cut: bool = False
    """The runtime drops or refuses text. Only then may a rule be moved."""

    @property
    def needed(self) -> int:
        return self.size - self.allowed

    @property
    def wanted(self) -> int:
        return self.size - int(self.allowed * _HEADROOM)


def excesses(memory: Memory, settings: AuditSettings) -> list[Excess]:
    """Those of single files first, since mending them shrinks the totals."""
    startups = [startup for each in memory.startups for startup in each.every_tool]
    found = [excess for startup in startups for excess in _of_files(startup, settings)]
    budget = settings.mistakes_tokens
    for document in memory.of(None, Layer.MISTAKES):
        if document.role is Role.NOTE:
            found.append(Excess((document.path,), document.tokens, budget, budget, "tokens", estimate_tokens))
    found += (excess for startup in startups for excess in _of_whole(startup, settings))
    return [excess for excess in found if excess.needed > 0]


def _of_files(startup: Startup, settings: AuditSettings) -> Iterator[Excess]:
    for file in (*startup.files, *startup.conditional):
        if file.limit:
            yield _near((file.path,), file.size, file.limit, settings, startup.unit, PROFILES[startup.tool].unit.size)
        if file.line_limit:
            yield _near((file.path,), file.lines, file.line_limit, settings, "lines", lambda text: text.count("\n"))


def _of_whole(startup: Startup, settings: AuditSettings) -> Iterator[Excess]:
    if startup.total_limit:
        files = [file for file in startup.files if not file.on_request]
        paths, size = tuple(file.path for file in files), sum(min(file.size, file.limit or file.size) for file in files)
        yield _near(paths, size, startup.total_limit, settings, startup.unit, PROFILES[startup.tool].unit.size)
    if budget := settings.token_budget:
        paths, size = tuple(file.path for file in startup.files), sum(file.tokens for file in startup.files)
        yield Excess(paths, size, budget, budget, "tokens", estimate_tokens)


def _near(
    paths: tuple[str, ...], size: int, limit: int, settings: AuditSettings, unit: str, measure: Callable[[str], int]
) -> Excess:
    allowed = ceil(settings.near_limit * limit) - 1
    return Excess(paths, size, limit, allowed, unit, measure, is_cut=size > limit)
