"""What the name of a file or a folder says about it."""

import posixpath
import re
from functools import cache, lru_cache

from recallboard.text.lexicon import words

MARKDOWN = (".md", ".markdown")
MEMORY_FOLDERS = frozenset({"memory", "memories", "memory-bank", "memory_bank", ".memory"})
_SKILL_HOLDERS = ".agents .claude .codex .cline .clinerules .roo .cursor .github .gemini .windsurf .devin .kiro"
SKILL_FOLDERS = (
    "skills",
    *(f"{holder}/skills" for holder in (*_SKILL_HOLDERS.split(), "memory", "memories")),
)
WORKSHOP = "agent/workshop-skills"
"""Where OpenClaw keeps the skills that an agent writes. It lies in the state folder, and is no sign of an agent."""
PLUGIN_MARKS = (".claude-plugin", ".codex-plugin", ".cursor-plugin")
SHARE_MANIFEST = "recallboard-share.json"
RULE_FILES = (".clinerules", ".roorules", ".cursorrules", ".windsurfrules")
"""Instructions in Markdown under a name with no suffix. For Roo they may go on with `-<mode>`."""
STATE_FOLDERS = frozenset({".openclaw", ".clawdbot", ".claude", ".hermes", ".codex"})

_NOT_MENTIONED = frozenset(
    {".git", ".hg", ".svn", ".jj", "__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".hypothesis"}
)
_THIRD_PARTY = frozenset(
    {"node_modules", "bower_components", "site-packages", "vendor", "venv", ".venv", ".tox", ".nox", ".cache", ".npm"}
)
_CREDENTIALS = frozenset({"credentials", ".credentials", "secrets", ".secrets", ".ssh", ".gnupg", ".aws", ".kube"})
_TRANSCRIPTS = frozenset({"transcripts", "archived_sessions"})
_RUNTIME_PRIVATE = frozenset(
    {"auth", "browser", "devices", "file-history", "identity", "logs", "mcp-tokens", "media", "oauth", "pairing"}
    | {"paste-cache", "session-env", "shell-snapshots", "shell_snapshots"}
)
_CODE = frozenset(
    {"src", "lib", "docs", "doc", "test", "tests", "testdata", "dist", "build", "scripts", "tools", "hooks"}
    | {"plugins", "extensions", "sandboxes", "worktrees", "third_party", "site"}
)
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")


def is_markdown(name: str) -> bool:
    return name.lower().endswith(MARKDOWN)


def is_prose(path: str) -> bool:
    """What a link or an import may bring in. `package.json` and `.env` are not memory, and must not be published."""
    name = posixpath.basename(path).lower()
    return name.endswith((*MARKDOWN, ".mdc", ".txt")) or name == "readme" or is_rule_file(name)


def is_rule_file(name: str) -> bool:
    return name in RULE_FILES or (name.startswith((".roorules-", ".clinerules-")) and "." not in name[1:])


@lru_cache(maxsize=50_000)
def plain_name(name: str) -> str:
    """`Lessons_Learned.md` and `lessonsLearned.md` both become `lessons-learned`."""
    stem = posixpath.splitext(name)[0] if is_markdown(name) else name
    return "-".join(filter(None, _WORD_BREAK.split(stem))).lower()


def last_word(name: str) -> str:
    return plain_name(re.sub(r"\d", "", name)).rpartition("-")[2]


def is_only_digits(path: str) -> bool:
    """Whether a file is named by a number or a date, without a subject."""
    return not re.search(r"[^\W\d年月日]", plain_name(posixpath.basename(path)))


def is_named(name: str, kind: str) -> bool:
    """Whether it is on one of the lists in `names.toml`, however its words are joined."""
    return plain_name(name).replace("-", "") in _listed(kind)


def is_marked(name: str, kind: str) -> bool:
    """Whether its first or last word is on that list, numbers aside."""
    found = [word.strip("0123456789") for word in plain_name(name).split("-")]
    found = [word for word in found if word]
    return bool(found) and not _listed(kind).isdisjoint((found[0], found[-1]))


@cache
def _listed(kind: str) -> frozenset[str]:
    return frozenset(word.replace("-", "") for word in words("names", kind))


def is_tooling(name: str) -> bool:
    """Version control and caches: neither entered nor worth a mention."""
    return name in _NOT_MENTIONED


def why_sealed(parts: list[str], in_state_folder: bool = False) -> str:
    """Why the folder with these lower-case path segments must not be entered, if so."""
    *above, name = parts
    if name in _THIRD_PARTY or name.startswith(".venv"):
        return "Third-party code or a cache; not entered."
    if above[-1:] in (["skills"], ["workshop-skills"]):
        return ""  # A skill may well be about secrets or sessions.
    if name in _CREDENTIALS:
        return "Credentials; never entered."
    if name in _TRANSCRIPTS or (name == "sessions" and MEMORY_FOLDERS.isdisjoint(above)):
        return "Transcripts; never entered."
    if (in_state_folder and name in _RUNTIME_PRIVATE) or is_agent_state(parts):
        return "The runtime's own state, which may hold credentials; never entered."
    in_project = above[-2:-1] == ["projects"] and (above[-3:-2] == [".claude"] or is_claude_project(above[-1]))
    if in_project and name != "memory":
        return "Transcripts; never entered."
    return ""


def is_agent_state(parts: list[str]) -> bool:
    """OpenClaw's `agents/<id>/agent/`, which holds credentials beside the skills that the agent wrote."""
    return parts[-1] == "agent" and parts[-3:-2] == ["agents"]


def is_claude_project(name: str) -> bool:
    """Claude Code names a project's folder after its absolute path, with hyphens for slashes."""
    return bool(re.match(r"-|[A-Za-z]--", name))


def why_retired(name: str) -> str:
    """Why a folder of this name holds no living agent, if so."""
    if is_marked(name, "backup"):
        return "Backups or scratch files"
    if is_marked(name, "archive"):
        return "An archive outside the memory folder"
    return "Samples or templates" if is_marked(name, "sample") else ""


def is_code(name: str) -> bool:
    return name.lower() in _CODE


def join(*parts: str) -> str:
    """Joins report paths, in which the top is `` or `.`."""
    return "/".join(part for part in parts if part and part != ".")


def within(path: str, folder: str) -> str:
    """`path` as seen from `folder`, climbing with `..` where it lies outside."""
    if folder in ("", "."):
        return path
    if path.startswith(folder + "/"):
        return path[len(folder) + 1 :]
    return posixpath.relpath("/" + path, "/" + folder)


def normal(folder: str, path: str) -> str:
    """The report path that `path` leads to from `folder`."""
    return posixpath.normpath(join(folder, path))


def shown(name: str) -> str:
    """Bytes that are not UTF-8 are spelt as in a URL, so that every output can hold the name."""
    return name if name.isascii() else _UNDECODED_BYTE.sub(lambda byte: f"%{ord(byte[0]) - 0xDC00:02X}", name)
