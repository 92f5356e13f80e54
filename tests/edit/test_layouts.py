from contextlib import chdir

import pytest
from click.testing import CliRunner

from recallboard.cli import main
from support import SOUL, contents, day

RULE = "When pier 2 is closed, always reroute the Skye ferry to pier 4, because pier 3 is too shallow."
FACT = "The booking database runs PostgreSQL 16 on the host gannet."
AUTO = ".claude/agent-memory/tern"
AUTO_MEMORY = {
    f"{AUTO}/MEMORY.md": "- [Tides](tides.md): where the table is\n",
    f"{AUTO}/tides.md": "---\nname: Tides\ndescription: The table\ntype: reference\n---\nIt is in `data/tides.csv`.\n",
}
TEAM = {"agents/tern/SOUL.md": "You are Tern.\n", "agents/skua/SOUL.md": "You are Skua.\n"}
WORKSPACES = {
    "empty": {},
    "openclaw": SOUL,
    "claude-code": {"CLAUDE.md": "Use tabs.\n"},
    "auto-memory": AUTO_MEMORY,
    "a copy of auto-memory": {path.removeprefix(f"{AUTO}/"): text for path, text in AUTO_MEMORY.items()},
    "hermes": {"memories/MEMORY.md": "Pier 2 is tidal."},
    "codex": {"memories/memory_summary.md": "A ferry site.\n"},
    "cline": {"memory-bank/activeContext.md": "# Active\n\n## Current work focus\n- Fares\n"},
}


@pytest.mark.parametrize("name", WORKSPACES)
def test_every_layer_is_written_where_it_is_read_back(cli, given, report, recalled, name):
    given(WORKSPACES[name])
    before = [agent["runtime"] for agent in report()["agents"]] if WORKSPACES[name] else ["openclaw"]
    notes = {
        "daily": "Painted the gangway.",
        "longterm": FACT,
        "mistakes": RULE,
        "observations": "Kiosk printers jam whenever the air is damp, so keep the paper indoors.",
        "state": "Replace the mooring rope",
    }
    for layer, text in notes.items():
        assert cli("note", text, "--to", layer).exit_code == 0
        read_as = "knowledge" if "auto-memory" in name and layer == "longterm" else layer
        assert read_as in [hit["layer"] for hit in recalled(text)]
    found = report()
    assert [agent["runtime"] for agent in found["agents"]] == before
    assert not [
        finding for finding in found["findings"] if finding["rule"] in ("orphan", "broken-link", "front-matter")
    ]


def test_hermes_gets_a_block_and_its_limit_holds(cli, given, root):
    given({"memories/MEMORY.md": "Pier 2 is tidal."})
    cli("note", FACT, "--to", "longterm")
    assert (root / "memories/MEMORY.md").read_text() == f"Pier 2 is tidal.\n§\n{FACT} (2026-03-20)\n"
    given({"memories/MEMORY.md": "x" * 2_150})
    assert "of 2,200 allowed" in cli("note", FACT, "--to", "longterm").stderr


def test_auto_memory_gets_a_topic_file_and_an_index_line(cli, given, root):
    given(AUTO_MEMORY)
    cli("note", RULE, "--to", "mistakes", "--title", "../../Pier [closures] 2026-03-01")
    assert "type: feedback" in (root / AUTO / "feedback_pier_closures.md").read_text()
    assert (root / AUTO / "MEMORY.md").read_text().endswith("\\[closures\\] 2026-03-01](feedback_pier_closures.md)\n")
    assert cli("note", FACT, "--to", "longterm").exit_code == 0
    assert "duplicates" in cli("note", FACT, "--to", "longterm").stderr


def test_a_full_index_refuses(cli, given):
    given({**AUTO_MEMORY, f"{AUTO}/MEMORY.md": "- [Tides](tides.md)\n" * 200})
    assert "201 lines, of 200 allowed" in cli("note", RULE, "--to", "mistakes").stderr


def test_a_private_passage_never_names_a_file(cli, given, root):
    given(AUTO_MEMORY)
    cli("note", "The skipper <private>Ailsa</private> prefers calls.", "--to", "longterm", "--force")
    assert "ailsa" not in " ".join([*contents(root), (root / AUTO / "MEMORY.md").read_text()]).lower()


@pytest.mark.parametrize(
    ("earlier", "expected"),
    [
        ("memory/daily/2026-03-02.md", "memory/daily/2026-03-20.md"),
        ("memory/2025/12/20251230.md", "memory/2026/03/20260320.md"),
        ("memory/2026-02/2026-02-27.md", "memory/2026-03/2026-03-20.md"),
        ("memory/archive/2026-03-02.md", day(20)),
        ("memory/dreaming/light/2026-03-19.md", day(20)),
    ],
)
def test_a_daily_note_follows_the_habit_and_leaves_past_notes_alone(cli, given, root, earlier, expected):
    before = contents(given({**SOUL, earlier: "- Sailed.\n"}))
    cli("note", "Painted the gangway.")
    assert dict(contents(root).items() - before.items()).keys() == {expected}


def test_an_existing_file_of_the_layer_is_used_and_a_flat_list_stays_flat(cli, given, root):
    given({**SOUL, "LESSONS.md": "# Lessons\n\n- Never sail in fog.\n", "memory/kiosk-lessons.md": "- Oil it.\n"})
    cli("note", RULE, "--to", "mistakes")
    assert (root / "LESSONS.md").read_text().endswith(f"fog.\n- {RULE} (2026-03-20)\n")


@pytest.mark.parametrize("words", [("note", "Sailed."), ("brief",), ("recall", "Skua", "--log"), ("init",)])
def test_several_agents_need_a_choice(cli, given, root, words):
    before = contents(given({**TEAM, "AGENTS.md": "Rules for all.\n"}))
    result = cli(*words)
    assert (result.exit_code, contents(root)) == (2, before)
    assert "--agent: main, skua, tern" in result.stderr
    assert cli(*words, "--agent", "../elsewhere").exit_code == 2
    assert cli(*words, "--agent", "skua").exit_code == 0
    assert all(path.startswith("agents/skua/") for path in contents(root).keys() - before.keys())


def test_the_agent_in_whose_folder_it_runs_is_the_obvious_one(cli, given, root):
    given({**TEAM, **SOUL})
    assert day(20) in cli("note", "Sailed.").stdout
    with chdir(root / "agents/skua"):
        result = CliRunner().invoke(main, ["note", "-", "--workspace", str(root)], input="Moored.\n")
    assert result.stdout.startswith("Added agents/skua/memory/")


def test_a_file_shared_by_copy_changes_only_for_the_chosen_agent(cli, given, root):
    given({**TEAM, "agents/tern/MEMORY.md": "- Pier 2 is tidal.\n", "agents/skua/MEMORY.md": "- Pier 2 is tidal.\n"})
    cli("note", FACT, "--to", "longterm", "--agent", "tern")
    assert [FACT in (root / f"agents/{name}/MEMORY.md").read_text() for name in ("tern", "skua")] == [True, False]
