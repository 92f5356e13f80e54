import pytest

from recallboard.workspace.layers import place
from support import SOUL, day

NOTE = "- The ferry leaves at nine.\n"
PLACES = {
    "identity": "soul.md Identity.MD AGENTS.md TOOLS.md CLAUDE.local.md .claude/CLAUDE.md .claude/rules/api/errors.md "
    ".clinerules/style.md .roo/rules-code/style.md",
    "identity user": "USER.md memories/user.md memory/user_profile.md",
    "longterm": "Memory.md memory/MEMORY.md memories/memory_summary.md LONG_TERM_MEMORY.md 长期记忆.md",
    "mistakes": "mistakes.md LEARNINGS.md CORRECTIONS.md memory/Lessons_Learned.md memory/deploy-lessons.md "
    "memory/教训.md .learnings/ERRORS.md .learnings/2026-03-02-review.md learnings/db.md "
    "self-improving/memory.md memory/lessons/db.md",
    "mistakes one-memory": "docs/solutions/db/2026-03-02-locks.md",
    "state": "CONTEXT.md SESSION-STATE.md handoff.md memory/session_log.md memory-bank/activeContext.md "
    "memory-bank/progress.md state/current.md",
    "daily": "memory/2026-03-02.md memory/2026-03-02-0930.md memory/review-20260302.md "
    "memory/archive/2026-03/2026-03-02.md memory/2026-03-02-lessons.md memory/weekly/2026-W10.md "
    "2026-03-02.md journal/2026-03-02.md memory/sessions/2026-03-02.md "
    "memory/05-03-2026.md memory/2026/03/05.md memory/2026年3月5日.md",
    "daily dreaming": "DREAMS.md memory/dreaming/rem/2026-03-02.md",
    "observations": "observations.md memory/PATTERNS.md memory/observations/queues.md",
    "knowledge": "memory/tides.md memory/projects/pier.md memory/agents.md memory-bank/systemPatterns.md "
    "memory-bank/productContext.md knowledge/harbour/berths.md architecture.md docs/solutions/README.md",
    "longterm archive": "memory/archive/recallboard/MEMORY.md memory/archive/MEMORY-2026-03-02.md",
    "knowledge archive": "memory/archive/tides.md memories/archive/recallboard/2026-03-02.md",
}


@pytest.mark.parametrize(("path", "expected"), [(path, key) for key, paths in PLACES.items() for path in paths.split()])
def test_naming_forms(path, expected):
    found = place(path)
    assert f"{found.layer} {found.role}".removesuffix(" note") == expected


@pytest.mark.parametrize(
    "path",
    [
        "README.md",
        "TODO.md",
        "report-2026-03-02.md",
        "MEMORY_backup_2026-03-02.md",
        "memory/MEMORY.bak.md",
        "memory/backups/2026-03-02.md",
        "memory/_template.md",
        "memory/state.json",
        "docs/patterns.md",
        "knowledge/articles/storm.md",
        "archive/2026-03-02.md",
        "backups/memory/archive/recallboard/MEMORY.md",
    ],
)
def test_what_is_not_memory(path):
    assert place(path) is None


@pytest.mark.parametrize(
    ("header", "layer", "role"),
    [
        ("name: a\ntype: feedback", "mistakes", "one-memory"),
        ("name: a\nmetadata:\n  type: reference", "knowledge", "one-memory"),
        ("type: user", "identity", "user"),
        ("type: recipe", "knowledge", "note"),
    ],
)
def test_front_matter_gives_a_memory_its_type(read, header, layer, role):
    (file,) = read({"memory/a.md": f"---\n{header}\n---\n{NOTE}"}).files
    assert (file.layer, file.role) == (layer, role)


def test_settings_map_and_exclude(read):
    settings = (
        'exclude = ["memory/drafts/", "*-03.md"]\n[layers]\n"Runbooks/**" = "knowledge"\n"**/live.md" = "state"\n'
    )
    paths = ["runbooks/a.md", "runbooks/live.md", "agents/b/runbooks/c.md", "memory/drafts/x.md", day(3)]
    workspace = read({**SOUL, "agents/b/SOUL.md": "b", "recallboard.toml": settings, **{path: path for path in paths}})
    assert {file.path: file.layer for file in workspace.files if "SOUL" not in file.path} == {
        "runbooks/a.md": "knowledge",
        "runbooks/live.md": "state",
        "agents/b/runbooks/c.md": "knowledge",
    }
    assert [row.path for row in workspace.skipped if "Excluded" in row.reason] == [day(3), "memory/drafts"]


def test_mapped_files_alone_make_an_agent(read):
    workspace = read({"wiki/tides.md": NOTE, "recallboard.toml": '[layers]\n"wiki/" = "knowledge"\n'})
    assert [file.agents for file in workspace.files] == [("main",)]


def test_imports_pull_in_prose_for_four_hops(read):
    chain = {f"docs/{n}.md": f"Then @{n + 1}.md.\n" for n in range(1, 7)}
    text = "See @docs/1.md and @package.json, not `@docs/a.md`, ada@docs/a.md or @../out.md @secrets/b.md\n"
    text += "```\n@docs/a.md\n```\n"
    others = dict.fromkeys(["docs/a.md", "package.json", "../out.md", "secrets/b.md"], NOTE)
    workspace = read({"CLAUDE.md": text, **chain, **others})
    expected = ["CLAUDE.md", "docs/1.md", "docs/2.md", "docs/3.md", "docs/4.md"]
    assert [file.path for file in workspace.files] == expected
    assert [file.path for file in workspace.startups[0].files] == expected


def test_what_only_a_personal_file_imports_is_personal(read):
    files = {"CLAUDE.md": "@both.md", "CLAUDE.local.md": "@both.md @mine.md", "both.md": NOTE, "mine.md": "@mine.md"}
    roles = {file.path: file.role for file in read(files).files}
    assert (roles["both.md"], roles["mine.md"]) == ("note", "user")


@pytest.mark.parametrize(("top", "is_read"), [("CLAUDE.md", True), ("SOUL.md", False)])
def test_instructions_in_subfolders_belong_to_claude_code(read, top, is_read):
    workspace = read({top: NOTE, "src/api/CLAUDE.md": NOTE, "examples/CLAUDE.md": NOTE})
    assert {file.path for file in workspace.files} == ({top, "src/api/CLAUDE.md"} if is_read else {top})
