import json

import pytest

from recallboard.edit.hooks import COMMAND
from support import contents

SETTINGS = ".claude/settings.json"
THEIRS = {"matcher": "startup", "hooks": [{"type": "command", "command": "echo café"}]}


def test_the_hook_joins_the_settings_once_and_nothing_else_is_written(cli, given, root):
    own = {"permissions": {"allow": ["Bash(ls)"]}, "hooks": {"Stop": [THEIRS], "SessionStart": [THEIRS]}}
    given({"CLAUDE.md": "Use tabs.\n", SETTINGS: json.dumps(own, indent=4, ensure_ascii=False).replace("\n", "\r\n")})
    assert cli("init", "--hooks").exit_code == 0
    after = contents(root)
    merged = json.loads(after[SETTINGS])
    assert merged["hooks"]["SessionStart"].pop()["hooks"] == [{"type": "command", "command": COMMAND}]
    assert (merged, set(after)) == (own, {"CLAUDE.md", SETTINGS})
    assert after[SETTINGS].startswith(b'{\r\n    "permissions"')
    assert "Kept" in cli("init", "--hooks").stdout
    assert contents(root) == after


def test_an_empty_folder_becomes_a_claude_code_project(cli, root, report):
    cli("init", "--hooks")
    assert {SETTINGS, ".claude/rules/memory.md", ".claude/skills/recallboard/SKILL.md"} <= set(contents(root))
    assert [agent["runtime"] for agent in report()["agents"]] == ["claude-code"]


@pytest.mark.parametrize("path", [SETTINGS, ".claude/settings.local.json"])
def test_a_hook_of_the_users_own_is_kept(cli, given, root, path):
    hook = {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "recallboard brief --budget 900"}]}]}}
    before = contents(given({"CLAUDE.md": "Use tabs.\n", path: json.dumps(hook)}))
    assert "add --missing" in cli("init", "--hooks").stdout
    assert contents(root) == before


@pytest.mark.parametrize(
    "text", ["{ // mine\n}", "[]", '{"hooks": []}', '{"hooks": {"SessionStart": {}}}', '{"a": 1, "a": 2}']
)
def test_settings_that_cannot_be_merged_are_left(cli, given, root, text):
    before = contents(given({"CLAUDE.md": "Use tabs.\n", SETTINGS: text}))
    assert (cli("init", "--hooks").exit_code, contents(root)) == (1, before)
