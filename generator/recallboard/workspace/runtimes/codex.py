"""Codex: AGENTS.md up to a number of bytes, and the memory summary. MEMORY.md is only searched."""

from recallboard.workspace.runtimes.loading import BYTES, Loader
from recallboard.workspace.runtimes.profile import Detection, Profile, SkillFacts
from recallboard.workspace.scanning import Folder

INSTRUCTIONS_LIMIT = 32 * 1024
_SUMMARY = "memories/memory_summary.md"


def _detect(folder: Folder) -> Detection | None:
    if folder.has(_SUMMARY):
        return Detection(f"it has {_SUMMARY}")
    return Detection("it is Codex's state folder") if folder.name.lower() == ".codex" else None


def _load(loader: Loader) -> None:
    for path in loader.paths("AGENTS.override.md", "AGENTS.md")[:1]:
        loader.add_head(path, default=INSTRUCTIONS_LIMIT)
    for path in (*loader.paths(_SUMMARY), *loader.further_paths()):
        loader.add_head(path, general=False)


def _why_unloadable(skill: SkillFacts) -> str:
    return "" if skill.description else "Codex does not load a skill that has no description in its front matter."


PROFILE = Profile(
    name="codex",
    release="Codex, 2026",
    detect=_detect,
    load=_load,
    unit=BYTES,
    skill_folders=(".agents/skills", ".codex/skills", "skills"),
    why_unloadable=_why_unloadable,
    nested_instructions="agents.md",
)
