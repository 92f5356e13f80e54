from pathlib import Path

import pytest

from recallboard.edit.starting import methods
from support import SOUL, contents, git


@pytest.mark.parametrize("method", methods())
def test_a_fresh_start_has_a_ritual_a_skill_and_nothing_worse_than_a_note(cli, root, report, method):
    assert cli("init", "--method", method).exit_code == 0
    ritual = (root / "AGENTS.md").read_text()
    assert all(f"## {part}" in ritual for part in ("Every session", "When to write", "Entry template"))
    assert "$" not in ritual
    found = report()
    assert {document["path"] for document in found["documents"]} == set(contents(root))
    assert [skill["name"] for skill in found["skills"]] == ["recallboard"]
    assert {finding["rule"] for finding in found["findings"]} <= {"unfilled-template"}


def test_the_skill_teaches_every_command_and_the_cadence(cli, root):
    cli("init")
    skill = (root / "skills/recallboard/SKILL.md").read_text()
    assert all(f"recallboard {name}" in skill for name in ("note", "recall", "brief", "promote", "tidy"))
    assert all(f"| {when} |" in skill for when in ("Daily", "Weekly", "Monthly"))


def test_nothing_is_overwritten_in_any_letter_case_or_through_a_link(cli, given, root):
    given(
        {"soul.md": "Mine.\n", "AGENTS.md": "# Rules\n\nBe brief.\n", "MEMORY.md": "", "memory/lessons.md": "- Old.\n"}
    )
    given({"memory/architecture.md": Path("../../elsewhere.md")})
    before = contents(root)
    result = cli("init", "--method", "immune")
    assert before.items() <= contents(root).items()
    assert not {"SOUL.md", "memory/mistakes.md"} & set(contents(root))
    assert not (root.parent / "elsewhere.md").exists()
    assert "`memory/lessons.md`" in (root / "skills/recallboard/references/immune.md").read_text()
    assert "copy what you want of it into AGENTS.md" in result.stdout


def test_a_second_start_changes_nothing(cli, root):
    cli("init", "new")
    before = contents(root)
    assert "Created" not in cli("init", "new").stdout
    assert contents(root) == before


@pytest.mark.parametrize("method", methods())
@pytest.mark.parametrize(
    ("files", "runtime", "ritual"),
    [
        ({"CLAUDE.md": "Use tabs.\n"}, "claude-code", ".claude/rules/memory.md"),
        ({"memory-bank/projectbrief.md": "A ferry site.\n"}, "cline", ".clinerules/memory.md"),
        ({"memories/MEMORY.md": "Pier 2 is tidal."}, "hermes", "SOUL.md"),
    ],
)
def test_an_existing_workspace_keeps_its_runtime(cli, given, root, report, files, runtime, ritual, method):
    given(files)
    cli("init", "--method", method)
    cli("note", "Checked the tide table.")
    found = report()
    assert [agent["runtime"] for agent in found["agents"]] == [runtime]
    assert len(found["skills"]) == 1
    assert "## Every session" in (root / ritual).read_text()


def test_ci_alone_adds_only_the_workflow_at_the_top_of_the_repository(cli, given, root):
    given({f"bot/{path}": text for path, text in SOUL.items()})
    git(root, "init", "-q")
    result = cli("init", "bot", "--ci", "github", "--source", "git+https://example.com/r.git@v1", "--pages")
    assert set(contents(root)) == {"bot/SOUL.md", ".github/workflows/recallboard.yml"}
    assert '"bot"' in (root / ".github/workflows/recallboard.yml").read_text()
    assert "usually public" in result.stdout


def test_a_projects_own_gitlab_pipeline_is_asked_to_include_ours(cli, given, root):
    given({**SOUL, ".gitlab-ci.yml": "stages: [test]\n"})
    assert "include: {local: .gitlab/recallboard.yml}" in cli("init", "--ci", "gitlab").stdout
    assert (root / ".gitlab-ci.yml").read_text() == "stages: [test]\n"
    assert "recallboard build" in (root / ".gitlab/recallboard.yml").read_text()


@pytest.mark.parametrize("words", [("--pages",), ("--ci", "github", "--source", "recallboard"), ("--method", "mine")])
def test_a_wrong_call_writes_nothing(cli, root, words):
    assert cli("init", "new", *words).exit_code == 2
    assert not list(root.iterdir())
