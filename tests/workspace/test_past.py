from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from recallboard.config import Settings, load_settings
from recallboard.errors import UsageError
from recallboard.model.vocabulary import Layer
from recallboard.workspace import past_files, past_workspaces, read_workspace_at
from support import SOUL, TODAY, commit, day, git, write

SETTINGS = Settings(as_of=TODAY)
SKILL = "skills/refund/SKILL.md"
BEFORE, FIRST, SECOND, LAST = date(2026, 2, 20), date(2026, 3, 4), date(2026, 3, 11), date(2026, 3, 18)


@pytest.fixture
def story(root):
    first = {"MEMORY.md": "- a\n", "memory/lessons.md": "- gone\n", "memory/tides.md": "Tides turn.\n", day(2): "- n\n"}
    commit(
        root, "2026-03-02", {**SOUL, **first, SKILL: "# No description\n", "memory/drafts/x.md": "x", "notes.md": "n"}
    )
    second = {"MEMORY.md": "- a\n" + "- b\n" * 6000, "memory/tides.md": None, "memory/sea.md": "Tides turn.\n"}
    commit(root, "2026-03-09", {**second, day(9): "- m\n", "memory/drafts/x.md": None, "notes.md": None})
    third = {"MEMORY.md": "- a\n", "memory/lessons.md": None, SKILL: "---\ndescription: Refund.\n---\n"}
    return commit(root, "2026-03-16", {**third, "recallboard.toml": 'exclude = ["drafts/"]\nas_of = 2026-03-20\n'})


def test_past_workspaces_are_as_committed(read, story):
    present = read({"memory/new.md": "Not committed.\n"})
    past = past_workspaces(present, load_settings([story]), [BEFORE, FIRST, SECOND, LAST])
    assert past[BEFORE] is None
    paths = ["MEMORY.md", "SOUL.md", day(2), "memory/lessons.md", "memory/sea.md", SKILL]
    assert [file.path for file in past[FIRST].files] == paths
    assert [bool(past[each].startups[0].files[-1].cut) for each in (FIRST, SECOND, LAST)] == [False, True, False]
    assert [bool(past[each].skills[0].unloadable) for each in (SECOND, LAST)] == [True, False]
    dates = past[SECOND].dates["MEMORY.md"]
    assert (dates.committed.day, [each.day for each in dates.line_days[:2]]) == (9, [2, 9])
    assert past[LAST].files == tuple(file for file in present.files if file.path != "memory/new.md")
    assert all(dates == present.dates[path] for path, dates in past[LAST].dates.items())


def test_past_files_include_the_deleted_while_they_existed(read, story):
    past = past_files(read(), SETTINGS, [BEFORE, FIRST, LAST], {Layer.MISTAKES, Layer.LONGTERM})
    texts = {each: [file.text for file in files] for each, files in past.items()}
    assert texts == {BEFORE: [], FIRST: ["- a\n", "- gone\n"], LAST: ["- a\n"]}


def test_a_deleted_file_about_the_user_is_still_about_the_user(read, root):
    commit(root, "2026-03-02", {**SOUL, "USER.md": "Ada", "memory/ada.md": "---\ntype: user\n---\nAda"})
    commit(root, "2026-03-09", {"USER.md": None, "memory/ada.md": None})
    files = past_files(read(), SETTINGS, [FIRST], {Layer.IDENTITY})[FIRST]
    assert [file.path for file in files if file.role == "user"] == ["USER.md", "memory/ada.md"]


def test_days_that_history_cannot_tell_are_gaps(read, story, tmp_path):
    def known(workspace, settings=SETTINGS):
        files = past_files(workspace, settings, [FIRST, LAST], {Layer.LONGTERM})
        whole = past_workspaces(workspace, settings, [FIRST, LAST])
        assert [each is None for each in files.values()] == [each is None for each in whole.values()]
        return [each for each in files if files[each] is not None]

    git(tmp_path, "clone", "-q", "--depth=1", story.as_uri(), "clone")
    assert known(read({}, tmp_path / "clone")) == [LAST]
    assert known(read(), replace(SETTINGS, history=replace(SETTINGS.history, since=SECOND))) == [LAST]
    assert known(read({}, write(tmp_path / "loose", SOUL))) == []


def test_the_head_reads_the_same_as_the_disk(read, root):
    links = {"agents/b/MEMORY.md": Path("../../MEMORY.md"), "memory/up": Path(".."), "memory/gone.md": Path("x.md")}
    commit(root, "2026-03-02", {**SOUL, "MEMORY.md": "- é\r\n".encode("cp1252"), SKILL: "s", "src/a.md": "a", **links})
    assert read_workspace_at([root], SETTINGS, "HEAD") == read()


def test_a_ref_shows_the_workspace_as_it_was(story):
    workspace = read_workspace_at([story / "memory"], SETTINGS, "HEAD~2")
    assert [file.path for file in workspace.files] == ["2026-03-02.md", "drafts/x.md", "lessons.md", "tides.md"]


def test_a_ref_from_before_there_was_memory(root):
    commit(commit(root, "2026-03-02", {"README.md": "r"}), "2026-03-09", {"bot/SOUL.md": "s"})
    assert read_workspace_at([root / "bot"], SETTINGS, "HEAD~1").agents == ()


def test_a_nested_repository_follows_the_refs_time(root):
    commit(root, "2026-03-05", SOUL)
    commit(commit(root / "agents/a", "2026-03-02", {"SOUL.md": "old"}), "2026-03-09", {"SOUL.md": "new"})
    assert read_workspace_at([root], SETTINGS, "main").files[-1].text == "old"


@pytest.mark.parametrize("ref", ["nope", "--all", "", "HEAD:MEMORY.md", "HEAD~1..HEAD"])
def test_a_bad_ref_is_a_wrong_call(story, ref):
    with pytest.raises(UsageError, match="is not a commit"):
        read_workspace_at([story], SETTINGS, ref)


def test_a_ref_outside_git_is_a_wrong_call(root):
    with pytest.raises(UsageError, match="not in a git repository"):
        read_workspace_at([write(root, SOUL)], SETTINGS, "HEAD")


@pytest.mark.parametrize("path", [".cursorrules", ".cursor/rules/fares.mdc"])
def test_a_deleted_file_that_is_not_markdown_by_name_has_a_past(read, root, path):
    commit(root, "2026-03-02", {"CLAUDE.md": "- Round fares up.\n", path: "- Use tabs.\n"})
    commit(root, "2026-03-09", {path: None})
    past = past_files(read(), SETTINGS, [FIRST, SECOND], [Layer.IDENTITY])
    assert [path in {file.path for file in files} for files in past.values()] == [True, False]
