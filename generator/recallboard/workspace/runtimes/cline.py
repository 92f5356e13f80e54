"""Cline and Roo: the rules, then the whole memory bank, for every task and without a limit."""

from recallboard.workspace.runtimes.loading import Loader
from recallboard.workspace.runtimes.profile import Detection, Profile, first_present
from recallboard.workspace.scanning import Folder

_CORE = ("projectbrief", "productContext", "systemPatterns", "techContext", "decisionLog", "activeContext", "progress")
_RULES = (".clinerules", ".roorules", ".roo/rules/")


def _detect(folder: Folder) -> Detection | None:
    sign = first_present(folder, "memory-bank/", ".clinerules", ".roorules", ".roo/")
    return Detection(f"it has {sign}") if sign else None


def _load(loader: Loader) -> None:
    rules = loader.paths_where(lambda path: path.startswith(_RULES))
    for path in (*rules, *loader.paths("AGENTS.md"), *loader.further_paths()):
        loader.add_head(path)
    core = loader.paths(*(f"memory-bank/{name}.md" for name in _CORE))
    others = loader.paths_where(lambda path: path.startswith("memory-bank/") and "/archive/" not in path)
    for path in (*core, *others):
        loader.add_head(path, "the memory bank is read for every task")


PROFILE = Profile(
    name="cline",
    release="Cline and Roo memory bank",
    detect=_detect,
    load=_load,
)
