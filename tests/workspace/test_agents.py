import re
from pathlib import Path

import pytest

from recallboard.errors import UsageError
from recallboard.workspace import NoMemoryError
from support import SOUL, day, write

NOTE = "- The ferry leaves at nine.\n"
SKILL = "---\nname: refund\ndescription: Refund a ticket.\n---\nOpen the booking.\n"
TOPIC = "---\nname: Tides\nmetadata:\n  type: project\n---\nTides come from the harbour feed.\n"


def roots(workspace):
    return {agent.id: agent.root for agent in workspace.agents}


def owners(workspace):
    return {file.path: file.agents for file in workspace.files}


@pytest.mark.parametrize(
    ("files", "runtime", "assumed"),
    [
        (["memories/memory_summary.md", "memories/MEMORY.md"], "codex", False),
        (["memories/USER.md", "SOUL.md"], "hermes", False),
        (["soul.md", "CLAUDE.md"], "openclaw", True),
        (["MEMORY.md", day(2)], "openclaw", True),
        (["SOUL.md", ".openclaw/state.json"], "openclaw", False),
        (["CLAUDE.md", "memory-bank/progress.md"], "claude-code", False),
        ([".claude/rules/style.md"], "claude-code", False),
        (["memory-bank/progress.md"], "cline", False),
        ([".clinerules"], "cline", False),
        (["MEMORY.md"], "plain", False),
        ([day(2)], "plain", False),
        (["docs/solutions/locks.md"], "plain", False),
        (["skills/refund/SKILL.md"], "plain", False),
    ],
)
def test_runtime_is_detected_with_a_reason(read, files, runtime, assumed):
    workspace = read(dict.fromkeys(files, NOTE))
    (agent,) = workspace.agents
    assert (agent.id, agent.root, agent.runtime, agent.runtime_assumed) == ("main", ".", runtime, assumed)
    assert agent.runtime_reason and workspace.files


def test_hermes_profiles_are_hermes_agents(read):
    workspace = read({"memories/MEMORY.md": NOTE, "profiles/clerk/SOUL.md": "You sell tickets.\n"})
    assert {agent.id: agent.runtime for agent in workspace.agents} == {"main": "hermes", "clerk": "hermes"}


def test_nested_and_sibling_agents(read):
    places = ["agents/docs", "agents/qa/workspace", "workspace-sales", "workspace-sales/agents/leads", "purser"]
    assert roots(read({**SOUL, **{f"{place}/SOUL.md": place for place in places}})) == {
        "main": ".",
        "docs": "agents/docs",
        "qa": "agents/qa/workspace",
        "sales": "workspace-sales",
        "leads": "workspace-sales/agents/leads",
        "purser": "purser",
    }


def test_a_plain_folder_of_agents_is_no_agent_itself(read):
    workspace = read({"README.md": NOTE, "north/host/clerk/MEMORY.md": NOTE, "south/CLAUDE.md": NOTE})
    assert roots(workspace) == {"clerk": "north/host/clerk", "south": "south"}


@pytest.mark.parametrize(
    "decoy",
    [
        "skills/refund/assets",
        "node_modules/kit",
        "backups/agents/old",
        "workspace-backup-2026-03",
        "workspace.bak",
        "archive/2026/workspace",
        "agents/_template",
        "examples/workspace",
        "src/agents/demo",
        "tests/fixtures/home",
        "memory/people",
        ".snapshots/monday",
    ],
)
def test_look_alikes_are_not_agents(read, decoy):
    workspace = read({**SOUL, "skills/refund/SKILL.md": SKILL, f"{decoy}/SOUL.md": NOTE, f"{decoy}/MEMORY.md": NOTE})
    assert roots(workspace) == {"main": "."}


def test_ids_stay_distinct(read):
    places = ["workspace", "workspace-main", "agents/Night Desk", "agents/night-desk"]
    found = roots(read({f"{place}/SOUL.md": place for place in places}))
    assert (found["main"], found["workspace"], len(found)) == ("workspace-main", "workspace", 4)


def test_a_link_to_an_agent_is_not_a_second_one(read):
    assert roots(read({"agents/clerk/SOUL.md": NOTE, "agents/alias": Path("clerk")})) == {"clerk": "agents/clerk"}


def test_settings_name_force_and_retarget_agents(read):
    settings = '[agents."."]\nid = "tern"\nname = "Tern"\nruntime = "plain"\n[agents."backups/live"]\n[agents.typo]\n'
    workspace = read({**SOUL, "backups/live/MEMORY.md": NOTE, "recallboard.toml": settings})
    assert [(each.id, each.name, each.runtime) for each in workspace.agents] == [
        ("tern", "Tern", "plain"),
        ("live", "live", "plain"),
    ]
    assert [row.path for row in workspace.skipped] == ["typo"]


def test_one_id_for_two_agents_is_refused(read):
    settings = '[agents."."]\nid = "tern"\n[agents."agents/b"]\nid = "tern"\n'
    with pytest.raises(UsageError, match="already has the id 'tern'"):
        read({**SOUL, "agents/b/SOUL.md": NOTE, "recallboard.toml": settings})


def test_adding_a_path_changes_no_id_or_local_path(read, root, tmp_path):
    team = {**SOUL, "agents/ops/MEMORY.md": NOTE}
    alone = read({**team, "recallboard.toml": '[agents."agents/ops"]\nid = "harbour"\n'})
    other = write(tmp_path / "south" / "workspace", {**SOUL, "agents/harbour/SOUL.md": NOTE})
    both = read({}, root, other, root)
    assert roots(both) == {
        "main": "workspace",
        "harbour": "workspace/agents/ops",
        "south-workspace": "south-workspace",
        "south-workspace-harbour": "south-workspace/agents/harbour",
    }
    assert {(f.agents, f.local_path) for f in alone.files} < {(f.agents, f.local_path) for f in both.files}


def test_settings_fix_the_name_of_a_path(read, root, tmp_path):
    other = write(tmp_path / "other", {"MEMORY.md": NOTE})
    workspace = read({**SOUL, "recallboard.toml": '[paths]\nother = "south"\n'}, root, other)
    assert list(owners(workspace)) == ["south/MEMORY.md", "workspace/SOUL.md"]


def test_memory_shared_by_link_is_shown_once(read):
    files = {"shared/MEMORY.md": NOTE}
    for name in "ab":
        files |= {f"agents/{name}/SOUL.md": name, f"agents/{name}/MEMORY.md": Path("../../shared/MEMORY.md")}
    workspace = read(files)
    (memory,) = (file for file in workspace.files if file.layer == "longterm")
    assert list(roots(workspace)) == ["a", "b"]
    assert (memory.path, memory.agents, memory.copies) == ("agents/a/MEMORY.md", ("a", "b"), ("agents/b/MEMORY.md",))
    assert [row.path for row in workspace.skipped] == ["agents/b/MEMORY.md", "shared/MEMORY.md"]
    assert all(memory.path in [file.path for file in startup.files] for startup in workspace.startups)


def test_the_real_file_is_preferred_to_a_link(read):
    workspace = read(
        {"agents/a/MEMORY.md": Path("../b/MEMORY.md"), "agents/b/MEMORY.md": NOTE, "agents/b/SOUL.md": "b"}
    )
    assert owners(workspace)["agents/b/MEMORY.md"] == ("b", "a")


def test_a_linked_user_file_keeps_its_role(read):
    (user,) = read({"USER.md": Path("memory/people/owner.md"), "memory/people/owner.md": NOTE}).files
    assert (user.path, user.role) == ("USER.md", "user")


def test_copies_merge_only_where_they_are_shared_memory(read):
    own = {"SOUL.md": NOTE, "CONTEXT.md": NOTE, day(2): NOTE, "memory/empty.md": ""}
    shared = {"MEMORY.md": NOTE, "skills/refund/SKILL.md": SKILL, "skills/refund/fees.md": NOTE}
    workspace = read({f"agents/{name}/{path}": text for name in "ab" for path, text in (own | shared).items()})
    assert {path for path, ids in owners(workspace).items() if ids == ("a", "b")} == {f"agents/a/{p}" for p in shared}
    assert len(workspace.files) == 2 * len(own) + len(shared)


def test_a_state_folder_shares_its_skills_and_keeps_its_secrets(read):
    private = ["credentials", "identity", "agents/main/agent", "agents/main/sessions"]
    workspace = read(
        {
            "openclaw.json": "{}",
            "skills/refund/SKILL.md": SKILL,
            "workspace/SOUL.md": NOTE,
            "workspace-ops/SOUL.md": NOTE,
            **{f"{folder}/MEMORY.md": NOTE for folder in private},
        }
    )
    assert roots(workspace) == {"main": "workspace", "ops": "workspace-ops"}
    assert owners(workspace)["skills/refund/SKILL.md"] == ("main", "ops")
    assert {row.path for row in workspace.skipped if "never entered" in row.reason} == set(private)
    assert not any(agent.runtime_assumed for agent in workspace.agents)


@pytest.mark.parametrize("start", [".", ".claude"])
def test_claude_codes_state_folder(read, root, start):
    project = ".claude/projects/-home-ada-ferry-examples"
    files = [
        ".claude/CLAUDE.md",
        ".claude/rules/a.md",
        f"{project}/memory/MEMORY.md",
        ".claude/agent-memory/test/MEMORY.md",
    ]
    foreign = [f"{project}/0b1c/subagents/MEMORY.md", ".claude/plugins/kit/CLAUDE.md"]
    workspace = read({path: path for path in files + foreign}, root / start)
    assert {agent.id: agent.runtime for agent in workspace.agents} == dict.fromkeys(
        ["main", "ferry-examples", "test"], "claude-code"
    )
    assert {file.text for file in workspace.files} == set(files)


@pytest.mark.parametrize("topic", [TOPIC, NOTE])
def test_a_copy_of_an_auto_memory_folder(read, topic):
    workspace = read({"MEMORY.md": "# Index\n- [Tides](tides.md) where they come from\n", "tides.md": topic})
    assert (workspace.agents[0].runtime, workspace.agents[0].stands_for) == ("claude-code", "memory")
    assert [(file.layer, file.role == "index") for file in workspace.files] == [
        ("longterm", True),
        ("knowledge", False),
    ]


@pytest.mark.parametrize("name", ["memory", "notes-from-the-pier"])
def test_a_path_that_is_the_memory_folder(read, root, name):
    files = ["2026-03-02.md", "2026-03-03-pier.md", "tides.md"]
    workspace = read({f"{name}/{path}": NOTE for path in files}, root / name)
    assert [(file.path, file.layer) for file in workspace.files] == list(
        zip(files, ["daily", "daily", "knowledge"], strict=True)
    )


@pytest.mark.parametrize(
    ("path", "message"),
    [("nowhere", "nowhere: no such folder"), ("README.md", "README.md: not a folder"), (".", "Looked for SOUL.md")],
)
def test_a_wrong_path_is_named(read, root, path, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        read(
            {"README.md": NOTE, "architecture.md": NOTE, "api/user.md": NOTE, "guide/memory/heap.md": NOTE}, root / path
        )


def test_one_of_several_paths_may_hold_no_memory(read, root, tmp_path):
    empty = write(tmp_path / "empty", {})
    assert [(row.path, row.unreadable) for row in read(SOUL, root, empty).skipped] == [("empty", True)]
    with pytest.raises(NoMemoryError, match="empty: no agent memory found"):
        read({}, empty, write(tmp_path / "bare", {}))
