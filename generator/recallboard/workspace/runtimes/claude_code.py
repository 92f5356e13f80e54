"""Claude Code: instructions, imports and rules load whole; the auto-memory index loses its end."""

import posixpath
import re
from dataclasses import replace

from recallboard.model.vocabulary import Role
from recallboard.text.front_matter import read_front_matter
from recallboard.workspace.runtimes.loading import UTF16_UNITS, Files, Loader, unless_paths
from recallboard.workspace.runtimes.profile import Profile
from recallboard.workspace.runtimes.skill_rules import SkillListing, SkillRules

INDEX_LIMIT = 25_000
INDEX_LINES = 200
_HOPS = 4
_OWN_INSTRUCTIONS = r"(?:\.claude/)?claude(?:\.local)?\.md"


def _load(loader: Loader) -> None:
    for path in loader.matching(r".+/agents\.md"):  # A folder's own CLAUDE.md wins there too.
        beside = loader.paths(posixpath.join(posixpath.dirname(loader.local(path)), "CLAUDE.md"))
        if beside and loader.by_path[beside[0]] is not loader.by_path[path] and not loader.is_imported(path, beside[0]):
            loader.conditional.pop(loader.by_path[path].path, None)
    for path in loader.paths("memory/MEMORY.md"):
        if loader.by_path[path].role is Role.INDEX:
            _load_index(loader, path)


def _load_index(loader: Loader, path: str) -> None:
    counted = _counted_lines(loader.by_path[path].text)
    limit, line_limit = loader.limit_for(path, INDEX_LIMIT), loader.limits.line_limit or INDEX_LINES
    text = "\n".join(line for _, line in counted)
    record = loader.whole(path, "the auto-memory index", limit, text)
    record = replace(record, line_limit=line_limit)
    kept, why = "\n".join(line for _, line in counted[:line_limit]), f"it is over the limit of {line_limit:,} lines"
    whole_lines = min(len(counted), line_limit)
    room = loader.room(limit) or 0
    if loader.unit.size(kept) > room:
        kept, why = loader.unit.head(kept, room + 1), loader.why_cut(limit)
        whole_lines = kept.count("\n")
        kept = kept.rpartition("\n")[0] or loader.unit.head(kept, room)
    if whole_lines < len(counted):
        lost = range(counted[whole_lines][0], counted[-1][0] + 1)
        record = loader.cut(record, kept, lost, f"The end is cut: {why}.")
    loader.add(record)


def _counted_lines(text: str) -> list[tuple[int, str]]:
    """The numbered lines that count: all but front matter, block comments and blank lines at either end."""
    counted: list[tuple[int, str]] = []
    body_start = read_front_matter(text).body_start
    in_comment = in_fence = False
    for number, line in enumerate(text.split("\n")[body_start - 1 :], body_start):
        in_fence ^= not in_comment and line.lstrip().startswith(("```", "~~~"))
        if in_comment or (not in_fence and re.match(" {0,3}<!--", line)):
            _, closing, line = line.partition("-->")
            in_comment = not closing
            if not line.strip():
                continue
        if counted or line.strip():
            counted.append((number, line))
    while counted and not counted[-1][1].strip():
        counted.pop()
    return counted


PROFILE = Profile(
    name="claude-code",
    title="Claude Code",
    version="August 2026",
    signs=("CLAUDE.md", "CLAUDE.local.md", ".claude/", ".claude-plugin/"),
    instructions=".claude/rules/memory.md",
    files=(
        Files(r"claude\.md", nested=True, imports=_HOPS, general=False),
        Files(r"\.claude/claude\.md", imports=_HOPS, general=False),
        Files(
            r"(?:\.claude/)?agents\.md",
            nested=True,
            unless=_OWN_INSTRUCTIONS,
            imports=_HOPS,
            general=False,
            reason="there is no CLAUDE.md",
        ),
        Files(
            r"\.claude/rules/.+",
            unless_paths,
            nested=True,
            imports=_HOPS,
            general=False,
            reason="a rule for every path",
        ),
        Files(r"(?:\.claude/)?claude\.local\.md", nested=True, imports=_HOPS, general=False),
    ),
    load=_load,
    unit=UTF16_UNITS,
    skills=SkillRules(
        (".claude/skills",),
        depth=1,
        shadows=True,
        listing=SkillListing(8_000, basis="1% of a window of 200,000 tokens", overhead=5, description=1_536),
    ),
)
