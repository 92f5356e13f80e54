"""Plain files, loaded by some harness that is not known: no limit unless the settings give one."""

from recallboard.workspace.runtimes.loading import Loader
from recallboard.workspace.runtimes.profile import Detection, Profile

_USUAL = ("AGENTS.md", "CLAUDE.md", "SOUL.md", "IDENTITY.md", "USER.md", "MEMORY.md", "memory/MEMORY.md")


def _load(loader: Loader) -> None:
    for path in loader.paths(*_USUAL):
        loader.add_head(path, "most harnesses load it")
    for path in loader.further_paths():
        loader.add_head(path, "the settings load it")


PROFILE = Profile(
    name="plain",
    release="Plain files",
    detect=lambda _: Detection("it has no sign of a known runtime"),
    load=_load,
)
