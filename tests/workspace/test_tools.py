"""What each coding tool loads, alone and beside others."""

import pytest

from recallboard.workspace.runtimes import skill_folder
from support import SOUL

RULE = "- Use tabs.\n"


def headed(header):
    return f"---\n{header}\n---\n{RULE}"


def paths(files):
    return [file.path for file in files]


# tool: (what always loads, in order; what loads on a condition; what is read and does not load)
TOOLS = {
    "cursor": (
        {".cursor/rules/a.mdc": headed("alwaysApply: true"), ".cursorrules": RULE, "AGENTS.md": RULE},
        {
            ".cursor/rules/ts.mdc": headed("globs: *.ts,*.tsx\nalwaysApply: false"),
            "web/.cursor/rules/b.mdc": headed("alwaysApply: true"),
            "web/AGENTS.md": RULE,
        },
        {".cursor/rules/plain.md": RULE},
    ),
    "copilot": (
        {".github/copilot-instructions.md": RULE, ".github/instructions/all.instructions.md": headed('applyTo: "**"')},
        {".github/instructions/web/ts.instructions.md": headed('applyTo: "**/*.ts"')},
        {".github/instructions/notes.md": RULE},
    ),
    "gemini": (
        {"GEMINI.md": "@./docs/1.md\n"} | {f"docs/{n}.md": f"@{n + 1}.md\n" for n in range(1, 6)},
        {"web/GEMINI.md": RULE},
        {"AGENTS.md": RULE},
    ),
    "windsurf": (
        {".devin/rules/a.md": headed("trigger: always_on"), ".windsurfrules": RULE},
        {".windsurf/rules/b.md": headed("trigger: glob\nglobs: *.ts"), ".windsurf/rules/c.md": RULE},
        {},
    ),
    "kiro": ({".kiro/steering/tech.md": RULE}, {".kiro/steering/api.md": headed("inclusion: fileMatch")}, {}),
    "serena": ({}, {".serena/memories/web/commands.md": RULE}, {}),
    "letta": ({"memory/system/human.md": RULE, "memory/system/persona.md": RULE}, {"memory/ref/piers.md": RULE}, {}),
    "nanobot": ({**SOUL, "memory/MEMORY.md": RULE}, {}, {"memory/HISTORY.md": "Sailed.\n"}),
    "cline": (
        {".cline/rules/b.md": RULE, ".clinerules/a.txt": RULE},
        {".clinerules/ts.md": headed("paths:\n  - src/**"), ".clinerules/off.md": headed("paths: []")},
        {},
    ),
    "roo": (
        {"AGENTS.local.md": RULE, "AGENT.md": RULE, ".roo/rules/a.md": RULE},
        {".roo/rules-code/b.md": RULE, ".clinerules-ask": RULE},
        {".roorules": RULE},
    ),
    "claude-code": (
        {"CLAUDE.md": RULE},
        {"api/CLAUDE.md": RULE, ".claude/rules/ts.md": headed("paths: src/**")},
        {"AGENTS.md": RULE},
    ),
    "codex": ({"AGENTS.override.md": RULE}, {"api/AGENTS.md": RULE}, {"AGENTS.md": RULE}),
    "hermes": ({**SOUL, "memories/MEMORY.md": RULE}, {}, {"AGENTS.md": RULE}),
}


@pytest.mark.parametrize("tool", TOOLS)
def test_what_each_tool_loads(read, tool):
    always, sometimes, never = TOOLS[tool]
    workspace = read(always | sometimes | never)
    (startup,) = workspace.startups
    assert (startup.tool, paths(startup.files)) == (tool, list(always))
    assert set(paths(startup.conditional)) == set(sometimes)
    assert set(paths(workspace.files)) == {*always, *sometimes, *never}


def test_claude_code_falls_back_to_agents_md_folder_by_folder(read):
    files = dict.fromkeys((".claude/AGENTS.md", "a/AGENTS.md", "b/AGENTS.md", "b/CLAUDE.md", "c/AGENTS.md"), RULE)
    (startup,) = read(files | {"c/CLAUDE.md": "@AGENTS.md\n"}).startups
    assert paths(startup.files) == [".claude/AGENTS.md"]
    assert set(paths(startup.conditional)) == {"a/AGENTS.md", "b/CLAUDE.md", "c/CLAUDE.md", "c/AGENTS.md"}


@pytest.mark.parametrize(
    ("own", "copied", "rules"),
    [
        ("- Squash before merging.\n", "", ["duplicate"]),
        ("- Use Node 20.\n", "- Use Node 22.\n", ["conflict"]),
        ("\nThis file is for Claude.\n", "\nThis file is for Gemini.\n", []),
    ],
)
def test_a_copy_for_another_tool_that_has_drifted_is_one_finding(analyse, own, copied, rules):
    shared = RULE + "- Run the linter before each commit.\n- Keep functions short.\n"
    findings = analyse({"CLAUDE.md": shared + own, "GEMINI.md": shared + copied}).report.findings
    assert [(finding.rule, finding.path) for finding in findings] == [(rule, "GEMINI.md") for rule in rules]


def test_several_tools_are_one_agent(read):
    workspace = read({"CLAUDE.md": RULE, "GEMINI.md": RULE, ".kiro/steering/a.md": RULE, ".cursor/mcp.json": "{}"})
    ((agent,), (startup,)) = workspace.agents, workspace.startups
    assert (agent.id, agent.runtime) == ("main", "claude-code")
    assert {tool.tool: paths(tool.files) for tool in startup.every_tool} == {
        "claude-code": ["CLAUDE.md"],
        "cursor": ["CLAUDE.md"],
        "gemini": ["GEMINI.md"],
        "kiro": [".kiro/steering/a.md"],
    }


def test_a_tools_rules_take_no_id_and_no_skill_from_the_agents_below(read):
    skill = {"skills/pier/SKILL.md": "---\ndescription: Open the pier.\n---\n"}
    workspace = read({".cursorrules": RULE, "workspace/SOUL.md": RULE, **skill})
    ids = {agent.root: agent.id for agent in workspace.agents}
    owners = {file.path: file.agents for file in workspace.files}
    assert ids["workspace"] == "main"
    assert (owners[".cursorrules"], owners["skills/pier/SKILL.md"]) == ((ids["."],), ("main",))


def test_repositories_side_by_side_are_agents_but_their_packages_are_not(read):
    files = ("till/.cursor/rules/a.mdc", "till/web/.cursor/rules/b.mdc", "shop/GEMINI.md", "examples/x/GEMINI.md")
    workspace = read(dict.fromkeys(files, RULE))
    assert {agent.id: agent.runtime for agent in workspace.agents} == {"shop": "gemini", "till": "cursor"}
    assert set(paths(workspace.files)) == set(files[:3])


def test_checkouts_in_a_personas_workspace_are_not_its_instructions(read):
    assert paths(read({**SOUL, "code/app/GEMINI.md": RULE, "code/app/.cursorrules": RULE}).files) == ["SOUL.md"]


def test_codex_files_share_their_bytes_from_the_top_down(read):
    line = "潮" * 33 + "\n"
    (startup,) = read({".codex/config.toml": "", "AGENTS.md": line * 300, "api/AGENTS.md": line * 40}).startups
    assert startup.files[0].cut == () and startup.conditional[0].cut == ((28, 40),)
    assert read({"AGENTS.md": line * 400}).startups[0].files[0].cut == ((328, 400),)


def test_windsurf_cuts_a_conditional_rule_too(analyse):
    run = analyse({".windsurf/rules/a.md": headed("trigger: manual") + RULE * 1100})
    assert [finding.path for finding in run.report.findings if finding.rule == "truncated"] == [".windsurf/rules/a.md"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"SOUL.md": "- Calm.\n- The 👨\u200d👩\u200d👧 calendar.\n", "memories/USER.md": "a"}, [("SOUL.md", 2, 2)]),
        (
            {"memories/MEMORY.md": "Pier 2.\n§\nCrew:\nthe 👩\u200d✈️ signs.\n§\nPier 3.\n"},
            [("memories/MEMORY.md", 3, 4)],
        ),
        ({**SOUL, ".openclaw/mark": "", "user.md": RULE}, [("user.md", 1, 1)]),
        ({**SOUL, "memory.md": RULE}, []),
        ({".cursor/rules/a.md": RULE}, [(".cursor/rules/a.md", 1, 1)]),
        ({".cursor/rules/a.md": RULE, ".cursor/rules/b.mdc": "See @a.md\n", ".cursor/rules/README.md": RULE}, []),
        ({"AGENTS.md": RULE, "AGENTS.override.md": RULE, ".cursorrules": RULE}, []),
    ],
)
def test_not_loaded(analyse, files, expected):
    found = [finding for finding in analyse(files).report.findings if finding.rule == "not-loaded"]
    assert [(finding.path, finding.line, finding.end_line) for finding in found] == expected


def test_cursors_own_unquoted_globs_are_no_fault(analyse):
    assert not analyse({".cursor/rules/ts.mdc": headed("description: Types: strict\nglobs: *.ts")}).report.findings


@pytest.mark.parametrize(
    ("files", "folder"),
    [
        ({".clinerules": RULE}, ".agents/skills"),
        ({".roo/rules/a.md": RULE}, ".agents/skills"),
        ({"AGENTS.md": RULE, ".codex/config.toml": ""}, ".agents/skills"),
        ({"memories/memory_summary.md": RULE}, "skills"),
        ({"CLAUDE.md": RULE, ".cursorrules": RULE}, ".claude/skills"),
        (SOUL, "skills"),
    ],
)
def test_new_skills_go_where_the_runtime_looks(read, files, folder):
    assert skill_folder(read(files).agents[0]) == folder


def test_a_rules_file_cannot_be_a_link_to_credentials(read, root):
    workspace = read({"AGENTS.md": RULE, ".env": "A=1\n", ".cursorrules": root / ".env"})
    assert paths(workspace.files) == ["AGENTS.md"]


@pytest.mark.parametrize("tool", ["cursor", "gemini", "codex", "nanobot", "letta"])
def test_writing_memory_does_not_change_the_runtime(read, cli, root, tool):
    read(TOOLS[tool][0])
    for words in (["The night ferry leaves from pier 4.", "--to", "longterm"], ["Swept the deck."]):
        assert cli("note", *words, "--workspace", root).exit_code == 0
    assert read().startups[0].tool == tool
