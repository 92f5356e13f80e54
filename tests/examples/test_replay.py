import os
import re
import subprocess
import sys

import pytest

from support import PROJECT, contents, git, write

TEAM = PROJECT / "examples" / "team"


def replay(destination, **environment):
    command = [sys.executable, PROJECT / "examples" / "replay.py", destination]
    return subprocess.run(command, capture_output=True, text=True, env={**os.environ, **environment}, check=False)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    destination = tmp_path_factory.mktemp("replay")
    assert replay(destination).returncode == 0
    return destination


@pytest.fixture(scope="module")
def commits(repository):
    """The day and the paths of each commit."""
    log = git(repository, "log", "--format=@%cs", "--name-only")
    return [(day, paths) for day, *paths in map(str.split, log.split("@")[1:])]


def shown(repository, day, path):
    commit = git(repository, "rev-list", "-1", f"--before={day}T23:59:59Z", "HEAD")
    return git(repository, "show", f"{commit}:agents/{path}")


def test_the_last_commit_is_the_example_team(repository):
    assert contents(repository) == contents(TEAM)
    assert git(repository, "status", "--porcelain", "--ignored") == ""


def test_each_daily_note_is_committed_once_on_its_day(commits):
    notes = [(day, path) for day, paths in commits for path in paths if "/memory/2026-" in path]
    assert len(notes) == len(list(TEAM.glob("agents/*/memory/2026-*.md")))
    assert all(day in path for day, path in notes)


def test_no_commit_is_a_bulk_commit(commits):
    assert max(len(paths) for _, paths in commits) < 20


def test_a_skill_arrives_on_its_day(commits):
    assert [day for day, paths in commits if any("debug-dead-buttons" in path for path in paths)] == ["2026-02-27"]


@pytest.mark.parametrize(
    ("path", "phrase", "absent", "present"),
    [
        ("wren/MEMORY.md", "Dead buttons", "2026-02-19", "2026-02-20"),
        ("wren/MEMORY.md", "Jottings", "2026-03-03", "2026-03-02"),
        ("wren/MEMORY.md", "Be careful with releases", "2026-02-20", "2026-02-19"),
        ("wren/CONTEXT.md", "Low stock badge", "2026-03-12", "2026-03-13"),
        ("wren/.recallboard/recalls.jsonl", "2026-03-09", "2026-03-08", "2026-03-09"),
        ("moli/mistakes.md", "stock.csv", "2026-02-26", "2026-02-27"),
    ],
)
def test_files_change_on_their_day(repository, path, phrase, absent, present):
    assert phrase not in shown(repository, absent, path)
    assert phrase in shown(repository, present, path)


def test_git_settings_change_nothing(repository, tmp_path):
    settings = "[core]\nautocrlf = true\n[commit]\ngpgsign = true\n[init]\ndefaultBranch = trunk\n"
    home = write(tmp_path / "home", {".gitconfig": settings, ".config/git/attributes": "* text eol=crlf\n"})
    copy = tmp_path / "copy"
    assert replay(copy, HOME=str(home), GIT_DIR=str(tmp_path / "other"), TZ="Asia/Tokyo").returncode == 0
    assert git(copy, "rev-parse", "main") == git(repository, "rev-parse", "main")
    assert contents(copy) == contents(TEAM)


def test_an_earlier_replay_is_replaced_unless_git_is_missing(tmp_path):
    replay(tmp_path)
    write(tmp_path, {"stray.md": "Left over"})
    assert replay(tmp_path, PATH="").returncode == 3
    assert (tmp_path / "stray.md").exists()
    assert replay(tmp_path).returncode == 0
    assert contents(tmp_path) == contents(TEAM)


@pytest.mark.parametrize("name", [".", "notes.md"])
def test_anything_else_is_left_alone(tmp_path, name):
    write(tmp_path, {"notes.md": "Mine"})
    result = replay(tmp_path / name)
    assert result.returncode == 2
    assert "left alone" in result.stderr
    assert contents(tmp_path) == {"notes.md": b"Mine"}


def test_cited_lines_are_whole_entries():
    citations = [
        (path.parent / target, int(start), int(end))
        for path in TEAM.rglob("*.md")
        for target, start, end in re.findall(r"\(([^()]+)#L(\d+)-L(\d+)\)", path.read_text(encoding="utf-8"))
    ]
    assert citations
    for target, start, end in citations:
        lines = [*target.read_text(encoding="utf-8").splitlines(), ""]
        assert lines[start - 1].startswith("## ")
        assert lines[end] == ""
