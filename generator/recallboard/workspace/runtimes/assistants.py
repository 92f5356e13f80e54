"""Agents with a folder of their own that load their files whole: nanobot, Letta, and an unknown harness."""

from recallboard.workspace.runtimes.loading import AGENT_CHOOSES, IN_ITS_FOLDER, Files
from recallboard.workspace.runtimes.profile import Detection, Profile, first_present
from recallboard.workspace.runtimes.skill_rules import SkillRules
from recallboard.workspace.scanning import Folder

_USUAL = ("AGENTS.md", "CLAUDE.md", "SOUL.md", "IDENTITY.md", "USER.md", "MEMORY.md", "memory/MEMORY.md")
_OPENCLAW_ONLY = ("MEMORY.md", "IDENTITY.md", ".openclaw/", "openclaw.json", "memory/.dreams/", "memory/dreaming/")
LETTA_BLOCKS = ("system/persona.md", "system/human.md", "system/persona/", "system/human/")


def _lies_in(folder: Folder, state_folder: str) -> bool:
    return any(each.name.lower() == state_folder for each in folder.ancestry())


def _is_nanobot(folder: Folder) -> Detection | None:
    if _lies_in(folder, ".nanobot"):
        return Detection("it lies in nanobot's state folder")
    if not (folder.has("soul.md") and folder.has("memory/memory.md")) or first_present(folder, *_OPENCLAW_ONLY):
        return None
    if _lies_in(folder, ".openclaw") or any(each.has("openclaw.json") for each in folder.ancestry()):
        return None
    if mark := first_present(folder, "memory/history.jsonl", "memory/HISTORY.md", "memory/.dream_cursor"):
        return Detection(f"it has memory/MEMORY.md and {mark}")
    return Detection("it has SOUL.md and memory/MEMORY.md, as nanobot workspaces do", assumed=True)


def _is_letta(folder: Folder) -> Detection | None:
    if sign := first_present(folder, *(f"memory/{block}" for block in LETTA_BLOCKS)):
        return Detection(f"it has {sign}")
    is_inside = folder.has("memory/system") and _lies_in(folder, ".letta")
    return Detection("it lies in Letta's state folder") if is_inside else None


def _one(path: str, reason: str = "the runtime loads it") -> Files:
    return Files(path.lower().replace(".", r"\."), reason=reason)


NANOBOT = Profile(
    name="nanobot",
    title="nanobot",
    version="0.3.5",
    recognise=_is_nanobot,
    is_project=False,
    files=tuple(map(_one, ("AGENTS.md", "SOUL.md", "USER.md", "memory/MEMORY.md"))),
    skills=SkillRules(("skills",), depth=1),
)
LETTA = Profile(
    name="letta",
    title="Letta Code",
    version="0.25.9",
    recognise=_is_letta,
    is_project=False,
    instructions="memory/system/instructions.md",
    files=(Files(r"memory/system/.+"), Files(r"memory/(?!system/|skills/).+", AGENT_CHOOSES)),
    skills=SkillRules(("memory/skills", "skills", ".agents/skills")),
)
PLAIN = Profile(
    name="plain",
    title="Plain files",
    version="",
    signs=_USUAL,
    is_project=False,
    files=(
        *(_one(path, "most harnesses load it") for path in _USUAL),
        Files(r"(?:[^./][^/]*/)+(?:agents|claude)\.md", IN_ITS_FOLDER),
    ),
)
