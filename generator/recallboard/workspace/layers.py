"""Decides from its path within an agent whether a file is memory, and of which layer."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from recallboard.config import Settings
from recallboard.config.globs import Globs
from recallboard.model.vocabulary import Layer, Role
from recallboard.text.dates import date_in_name, find_dates
from recallboard.text.front_matter import lookup_text, read_front_matter
from recallboard.workspace import names

INSTRUCTIONS = frozenset({"agents.md", "agents.override.md", "agents.local.md", "claude.md", "claude.local.md"})
FIRST_RUN = "bootstrap.md"
"""The agent deletes it once it has set itself up."""
_PERSONA = frozenset({"soul.md", "identity.md", "tools.md", "heartbeat.md", FIRST_RUN, "boot.md"})
_MD = r"\.(?:md|markdown)"
_IN_ANY_FOLDER = (
    rf"(?:agents|agents\.override|claude|claude\.local|gemini)\.md|\.cursor/rules/.+(?:{_MD}|\.mdc)"
    rf"|\.(?:claude|windsurf|devin)/rules/.+{_MD}"
)
_TOOL_FILES = re.compile(
    rf"{_IN_ANY_FOLDER}|\.claude/(?:agents|claude|claude\.local)\.md|\.gemini/gemini\.md|\.github/copilot-instructions\.md"
    rf"|(?:\.github/instructions|\.kiro/steering)/.+{_MD}"
    rf"|(?:\.clinerules/(?!workflows/|skills/|hooks/)|\.cline/rules/|\.roo/rules[^/]*/).+(?:{_MD}|\.txt)"
)
NESTED_REASON = "instructions for one folder"
_NESTED = re.compile(rf"((?:[^./][^/]*/)+)(?:{_IN_ANY_FOLDER})")
_LETTA_BLOCK = re.compile(r"memory/system/(persona|human)(?:\.md|/.+)")
_OWN_ARCHIVE = re.compile(r"(?:[^/]+/)?archive/recallboard/")
_PERIOD = re.compile(r"(?:^|-)(?:19|20)\d\d-?(?:w\d\d?|0[1-9]|1[0-2])(?:-|$)")
_NAMED_LAYERS = (Layer.LONGTERM, Layer.MISTAKES, Layer.STATE, Layer.OBSERVATIONS, Layer.KNOWLEDGE)
_MEMORY_TYPES = {
    "user": Layer.IDENTITY,
    "feedback": Layer.MISTAKES,
    "project": Layer.KNOWLEDGE,
    "reference": Layer.KNOWLEDGE,
}


@dataclass(frozen=True, slots=True)
class Placement:
    layer: Layer
    reason: str
    role: Role = Role.NOTE


_TOPIC = Placement(Layer.KNOWLEDGE, "an undated topic file in a memory folder")
_DAILY = Placement(Layer.DAILY, "its name holds a date")
_USER = Placement(Layer.IDENTITY, "it describes the user", Role.USER)
SKILL = Placement(Layer.SKILLS, "a SKILL.md in a skills folder", Role.SKILL)
SKILL_REFERENCE = Placement(Layer.SKILLS, "it lies in a skill's folder", Role.SKILL_REFERENCE)
INDEX = Placement(Layer.LONGTERM, "the index of an auto-memory folder", Role.INDEX)


class LayerSettings:
    """The globs that the settings map to layers. The last match wins, as in .gitignore."""

    def __init__(self, settings: Settings, *, named_roots: bool) -> None:
        self._globs = [(glob, Globs((glob,)), layer) for glob, layer in reversed(list(settings.layers.items()))]
        self._named_roots = named_roots

    def apply(self, found: Placement | None, path: str, local_path: str) -> Placement | None:
        """A glob may start at the report's top, at the PATH or at the agent."""
        for glob, matcher, layer in self._globs:
            spellings = (path, path.partition("/")[2] if self._named_roots else path, local_path)
            if (found or names.is_markdown(path)) and any(map(matcher.match, spellings)):
                keeps_role = found and (found.layer is layer or found.role in (Role.USER, Role.ARCHIVE))
                role = found.role if found and keeps_role else Role.NOTE
                return Placement(layer, mapped_reason(glob), role)
        return found


def mapped_reason(glob: str) -> str:
    return f"the settings map {glob} to it"


@lru_cache(maxsize=50_000)
def place(local_path: str) -> Placement | None:
    """None for what is not memory. Files inside a skill's folder are placed in `claims`."""
    lowered = local_path.lower()
    *folders, name = lowered.split("/")
    if names.is_rule_file(lowered):
        return Placement(Layer.IDENTITY, "the runtime's rules file")
    if lowered not in INSTRUCTIONS and _TOOL_FILES.fullmatch(lowered):
        return Placement(Layer.IDENTITY, "the runtime's instructions or rules")
    if not names.is_markdown(name):
        return None
    if not folders:
        return _at_top(local_path)
    if block := _LETTA_BLOCK.fullmatch(lowered):
        return _USER if block[1] == "human" else Placement(Layer.IDENTITY, "it describes the agent")
    if _OWN_ARCHIVE.match(lowered):
        return _archived(name)
    if "/".join(folders) in names.SKILL_FOLDERS and name != "skill.md" and not names.is_named(name, "contents"):
        return Placement(Layer.SKILLS, "a procedure in a skills folder")
    if folders[:2] in ([".claude", "memory"], [".serena", "memories"]):
        folders = folders[1:]
    if any(folder.startswith(".") or _is_backup(folder) for folder in folders[1:]) or _is_leftover(name):
        return None
    if folders[0] in names.MEMORY_FOLDERS:
        return _in_memory_folder(lowered, folders[1:], name)
    return _in_other_folder(lowered, folders, name)


def place_nested(local_path: str) -> Placement | None:
    """Instructions in a project's subfolder, unless that is a sample or a backup."""
    nested = _NESTED.fullmatch(local_path.lower())
    if not nested or any(map(names.why_retired, nested[1].split("/"))):
        return None
    return Placement(Layer.IDENTITY, NESTED_REASON)


def holds_memory(local_folder: str) -> bool:
    """Whether a note in this folder would be memory."""
    return place(f"{local_folder}/2020-01-01.md") is not None


def refine(found: Placement, text: str) -> Placement:
    """A topic file's front matter may say that it holds one memory, and of what type."""
    if found.role is not Role.NOTE or found.layer is Layer.DAILY or not text.startswith("---"):
        return found
    kind = memory_type(text)
    if kind == "user":
        return _USER
    if kind and found == _TOPIC:
        return Placement(_MEMORY_TYPES[kind], f"a memory of type {kind}", Role.ONE_MEMORY)
    return replace(found, role=Role.ONE_MEMORY) if kind else found


def memory_type(text: str) -> str:
    """The auto-memory type that its front matter states, if any."""
    front_matter = read_front_matter(text).data
    kind = lookup_text(front_matter, "type").lower()
    described = lookup_text(front_matter, "name") or lookup_text(front_matter, "description")
    return kind if kind in _MEMORY_TYPES and (described or kind in ("user", "feedback")) else ""


def _at_top(name: str) -> Placement | None:
    lowered = name.lower()
    if lowered == "user.md":
        return _USER
    if lowered in INSTRUCTIONS or lowered in _PERSONA:
        return Placement(Layer.IDENTITY, "a standard identity or instructions file")
    if lowered == "dreams.md":
        return Placement(Layer.DAILY, "written by the runtime's dreaming", Role.DREAMING)
    if names.is_only_digits(name) and date_in_name(name):
        return _DAILY
    return _by_name(name)


def _in_memory_folder(path: str, folders: list[str], name: str) -> Placement | None:
    if "dreaming" in folders or name == "dreams.md":
        return Placement(Layer.DAILY, "written by the runtime's dreaming", Role.DREAMING)
    if names.is_named(name, "user"):
        return _USER
    dated = _by_date(path, name)
    if dated and names.is_named(re.sub(r"\d", "", name), "longterm") and _is_archive(folders, name):
        return _archived(name)
    if by_folder := next(filter(None, map(_by_folder, folders)), None):
        return _archived(name, by_folder) if _is_archive(folders, name) else by_folder
    if dated:
        return dated
    if _is_archive(folders, name):
        return _archived(name)
    if name in ("soul.md", "identity.md"):
        return Placement(Layer.IDENTITY, "a standard identity or instructions file")
    if name.startswith("feedback_"):
        return Placement(Layer.MISTAKES, "a memory of type feedback", Role.ONE_MEMORY)
    return _by_name(name, inside=True) or _TOPIC


def _in_other_folder(path: str, folders: list[str], name: str) -> Placement | None:
    top, *below = folders
    found = _by_folder(top)
    if folders[:2] == ["docs", "solutions"]:
        found = Placement(Layer.MISTAKES, "a lesson in docs/solutions", Role.ONE_MEMORY)
    if found:
        if names.is_named(name, "contents"):
            return Placement(Layer.KNOWLEDGE, "it describes a memory folder")
        return _archived(name, found) if _is_archive(below, name) else found
    if names.is_named(top, "daily_folders"):
        return _by_date(path, name) or _by_name(name)
    if names.is_named(top, "state_folders") and not below:
        return _by_date(path, name) or _by_name(name, inside=True)
    if names.is_named(top, "knowledge_folders") and not any(names.is_named(each, "material") for each in below):
        found = _by_name(name) or Placement(Layer.KNOWLEDGE, "it lies in a knowledge folder")
        return _archived(name, found) if _is_archive(below, name) else found
    if path in ("tasks/lessons.md", "docs/lessons.md", "docs/lessons-learned.md"):
        return _by_name(name)
    return None


def _by_folder(folder: str) -> Placement | None:
    for layer in (Layer.MISTAKES, Layer.OBSERVATIONS):
        if names.is_named(folder, f"{layer}_folders"):
            return Placement(layer, f"it lies in a folder of {layer}")
    return None


def _by_date(path: str, name: str) -> Placement | None:
    if date_in_name(path) or any(find_dates(name)):  # 05-03-2026.md is a day, even if it is unclear which.
        return _DAILY
    return (
        Placement(Layer.DAILY, "its name holds a week or a month") if _PERIOD.search(names.plain_name(name)) else None
    )


def _by_name(name: str, inside: bool = False) -> Placement | None:
    for layer in _NAMED_LAYERS:
        loosely = inside and (names.is_named(name, f"{layer}_inside") or names.is_marked(name, f"{layer}_word"))
        if loosely or names.is_named(name, layer):
            is_topic = inside and layer is Layer.KNOWLEDGE
            return _TOPIC if is_topic else Placement(layer, "its name is usual for the layer")
    return None


def _archived(name: str, found: Placement | None = None) -> Placement:
    if "user" in names.plain_name(name).split("-")[:1]:
        return Placement(Layer.IDENTITY, "archived text about the user", Role.USER)
    layer = (found or _by_name(re.sub(r"\d", "", name), inside=True) or _TOPIC).layer
    return Placement(layer, "it lies in an archive", Role.ARCHIVE)


def _is_archive(folders: list[str], name: str) -> bool:
    return names.is_named(names.last_word(name), "archive") or any(names.is_marked(each, "archive") for each in folders)


def _is_backup(folder: str) -> bool:
    """`memory/old/` is where old notes are moved to, and `backup-plans/` a topic; `notes-backup/` holds copies."""
    last = names.last_word(folder)
    return last != "old" and (names.is_named(last, "backup") or names.is_named(folder, "sample"))


def _is_leftover(name: str) -> bool:
    """A blank form, an editor's hidden file, or a saved copy such as `MEMORY.backup.md`."""
    found = names.plain_name(re.sub(r"\d", "", name)).split("-")
    if name.startswith(".") or ("template" in (found[0], found[-1]) and not date_in_name(name)):
        return True
    return names.is_named(found[-1], "backup") and _by_name("-".join(found[:-1])) is not None
