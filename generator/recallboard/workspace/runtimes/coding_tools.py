"""Coding tools whose loading is a list of files, each with a condition: Cline, Roo, Cursor and the like."""

from collections.abc import Mapping
from dataclasses import replace

from recallboard.workspace.runtimes.loading import (
    AGENT_CHOOSES,
    ALWAYS,
    ASKED_FOR,
    FILES_MATCH,
    Files,
    Loader,
    unless_paths,
)
from recallboard.workspace.runtimes.profile import Detection, Profile
from recallboard.workspace.runtimes.skill_rules import SkillRules
from recallboard.workspace.scanning import Folder

_AGENTS = Files(r"agents\.md")
_AGENTS_EVERYWHERE = Files(r"agents\.md", nested=True)
_CORE = ("projectbrief", "productcontext", "systempatterns", "techcontext", "decisionlog", "activecontext", "progress")
_MEMORY_BANK = tuple(
    Files(rf"memory-bank/{name}", reason="the memory bank is read for every task")
    for name in (*(rf"{name}\.md" for name in _CORE), r"(?!(?:.*/)?archive/).+")
)
_BANK_SKILLS = SkillRules(only_there=True, depth=1, needs_description=True, named_as_folder=True, strict_yaml=True)
_ROO_RULES = r"\.roo/rules/.+"
_WINDSURF_LIMIT = 12_000


def _word(front_matter: Mapping[str, object], key: str) -> str:
    return str(front_matter.get(key) or "").partition("#")[0].strip().lower()


def _cursor_condition(front_matter: Mapping[str, object]) -> str:
    if _word(front_matter, "alwaysApply") == "true":
        return ALWAYS
    if _word(front_matter, "globs") not in ("", "[]", "null"):
        return FILES_MATCH
    return AGENT_CHOOSES if front_matter.get("description") else ASKED_FOR


def _cline_condition(front_matter: Mapping[str, object]) -> str:
    return "never, since its `paths` is empty" if front_matter.get("paths") in ([], ()) else unless_paths(front_matter)


def _copilot_condition(front_matter: Mapping[str, object]) -> str:
    if patterns := _word(front_matter, "applyTo"):  # A list of patterns, or one string of them.
        return ALWAYS if {"**", "**/*", "*"} & {each.strip(" []'") for each in patterns.split(",")} else FILES_MATCH
    return AGENT_CHOOSES if front_matter.get("description") else ASKED_FOR


def _windsurf_condition(front_matter: Mapping[str, object]) -> str:
    triggers = {"always_on": ALWAYS, "glob": FILES_MATCH, "model_decision": AGENT_CHOOSES, "manual": ASKED_FOR}
    return triggers.get(_word(front_matter, "trigger"), "unknown, since it states no trigger that is known")


def _kiro_condition(front_matter: Mapping[str, object]) -> str:
    modes = {"filematch": FILES_MATCH, "auto": AGENT_CHOOSES, "manual": ASKED_FOR}
    return modes.get(_word(front_matter, "inclusion"), ALWAYS)


def _ignored_by_roo(loader: Loader) -> None:
    for path in loader.paths(".roorules") if loader.matching(_ROO_RULES) else ():
        loader.ignore(path, "Roo reads .roorules only when .roo/rules/ is empty.", "Move it into .roo/rules/.")


def _ignored_by_cursor(loader: Loader) -> None:
    for path in loader.matching(r"(?:.+/)?\.cursor/rules/(?:.+/)?(?!readme\.|rule\.md)[^/]+\.(?:md|markdown)"):
        if not _is_referred_to(loader, path):
            fix = "Rename it to end in .mdc, and give it `alwaysApply: true`, `globs` or a `description`."
            loader.ignore(path, "Cursor reads only .mdc files in .cursor/rules/.", fix)


def _ignored_by_copilot(loader: Loader) -> None:
    for path in loader.matching(r"\.github/instructions/(?:.+/)?(?!readme\.)[^/]+(?<!\.instructions\.md)"):
        if not _is_referred_to(loader, path):
            fix = "Rename it to end in .instructions.md, and give it an `applyTo`."
            loader.ignore(path, "Copilot reads only *.instructions.md files in .github/instructions/.", fix)


def _is_referred_to(loader: Loader, path: str) -> bool:
    """A file that a rule points to is its reference material, and no rule itself."""
    name = path.rpartition("/")[2]
    return any(name in loader.by_path[rule].text for rule in (*loader.loaded, *loader.conditional))


def _is_gemini_home(folder: Folder) -> Detection | None:
    return Detection("it is Gemini CLI's state folder") if folder.name.lower() == ".gemini" else None


ROO = Profile(
    name="roo",
    title="Roo Code",
    version="3.52.1",
    variant_of="cline",
    signs=(".roo/", ".roorules"),
    instructions="AGENTS.md",  # A first file in .roo/rules/ would switch .roorules off.
    files=(
        Files(r"agents(?:\.local)?\.md"),
        Files(r"agent\.md", unless=r"agents\.md"),
        Files(_ROO_RULES),
        Files(r"\.roorules", unless=_ROO_RULES),
        Files(r"\.clinerules", unless=rf"{_ROO_RULES}|\.roorules"),
        Files(r"\.roo/rules-[^/]+/.+|\.(?:roo|cline)rules-[^/]+", "in the mode that it is named for"),
        *_MEMORY_BANK,
    ),
    load=_ignored_by_roo,
    skills=replace(_BANK_SKILLS, folders=(".agents/skills", ".roo/skills"), follows_specification=True),
)
CLINE = Profile(
    name="cline",
    title="Cline",
    version="4.1.13",
    signs=(".clinerules", ".cline/"),
    recognise=lambda folder: (
        Detection("it has memory-bank/") if folder.has("memory-bank") and not ROO.detect(folder) else None
    ),
    instructions=".clinerules/memory.md",
    files=(
        Files(r"\.clinerules(?:/(?!workflows/|skills/|hooks/).+)?|\.cline/rules/.+", _cline_condition),
        Files(r"\.cursorrules|\.windsurfrules"),
        _AGENTS,
        *_MEMORY_BANK,
    ),
    skills=replace(_BANK_SKILLS, folders=(".agents/skills", ".cline/skills", ".clinerules/skills", ".claude/skills")),
)
CURSOR = Profile(
    name="cursor",
    title="Cursor",
    version="October 2026",
    signs=(".cursor/", ".cursorrules"),
    files=(
        Files(r"\.cursor/rules/.+(?:\.mdc|/rule\.md)", _cursor_condition, nested=True),
        Files(r"\.cursorrules"),
        _AGENTS_EVERYWHERE,
        Files(r"claude\.md"),
    ),
    load=_ignored_by_cursor,
    skills=SkillRules((".agents/skills", ".cursor/skills", ".claude/skills", ".codex/skills")),
)
COPILOT = Profile(
    name="copilot",
    title="Copilot",
    version="in VS Code, March 2026",
    signs=(".github/copilot-instructions.md", ".github/instructions/", ".github/skills/"),
    files=(
        Files(r"\.github/copilot-instructions\.md"),
        Files(r"\.github/instructions/.+\.instructions\.md", _copilot_condition),
        _AGENTS,
        Files(r"(?:\.claude/)?claude\.md|claude\.local\.md"),
        Files(r"\.claude/rules/.+", unless_paths),
    ),
    load=_ignored_by_copilot,
    skills=SkillRules((".agents/skills", ".github/skills", ".claude/skills")),
)
GEMINI = Profile(
    name="gemini",
    title="Gemini CLI",
    version="0.61.0",
    signs=("GEMINI.md", ".gemini/GEMINI.md", ".gemini/skills/"),
    recognise=_is_gemini_home,
    instructions="GEMINI.md",
    files=(Files(r"\.gemini/gemini\.md", imports=5), Files(r"gemini\.md", nested=True, imports=5)),
    skills=SkillRules((".agents/skills", ".gemini/skills")),
)
WINDSURF = Profile(
    name="windsurf",
    title="Windsurf",
    version="October 2026",
    signs=(".windsurf/", ".windsurfrules", ".devin/rules/"),
    files=(
        Files(r"\.(?:devin|windsurf)/rules/.+", _windsurf_condition, nested=True, limit=_WINDSURF_LIMIT),
        Files(r"\.windsurfrules"),
        _AGENTS_EVERYWHERE,
    ),
    skills=SkillRules((".agents/skills", ".devin/skills", ".windsurf/skills")),
)
KIRO = Profile(
    name="kiro",
    title="Kiro",
    version="2026",
    signs=(".kiro/",),
    instructions=".kiro/steering/memory.md",
    files=(Files(r"\.kiro/steering/.+", _kiro_condition), _AGENTS_EVERYWHERE),
    skills=SkillRules((".kiro/skills",)),
)
SERENA = Profile(
    name="serena",
    title="Serena",
    version="2.1.0",
    signs=(".serena/memories/",),
    files=(Files(r"\.serena/memories/.+", "when the agent picks it by its name"),),
)
