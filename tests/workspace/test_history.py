import os
import shutil
import subprocess
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recallboard.workspace.git.line_matching import carry_marks
from support import SOUL, commit, day, git, write

LINES = "".join(f"- Berth {n} takes the {name} ferry.\n" for n, name in enumerate(["red", "blue", "green", "night"]))
NOTES = {f"memory/2026-02-{n:02}.md": f"- Crossing {n}\n" for n in range(1, 25)}


def march(number):
    return date(2026, 3, number)


def line_days(workspace, path="MEMORY.md"):
    return [each and each.day for each in workspace.dates[path].line_days[:-1]]


def touch(root, path, number):
    seconds = datetime(2026, 3, number, 12).timestamp()
    os.utime(root / path, (seconds, seconds))


@pytest.fixture
def processes(monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda words, **more: started.append(words) or start(words, **more))
    return started


def test_an_edit_or_a_move_renews_no_other_line(read, root):
    commit(root, "2026-03-01", {"MEMORY.md": "- a\n- b\n- c\n"})
    commit(root, "2026-03-05", {"MEMORY.md": "- c\n- a\n- new\n  - b\n"})
    commit(root, "2026-03-09", {"MEMORY.md": "- c\r\n- a, edited\r\n- new\r\n  - b\r\n"})
    workspace = read()
    assert line_days(workspace) == [1, 9, 5, 1] and workspace.dates["MEMORY.md"].committed == march(9)
    assert [change.day.day for change in workspace.dates["MEMORY.md"].changes] == [1, 5, 9]


def test_a_repeated_line_stays_with_its_own_entry():
    old = "stamp 1\n## old\nStatus: open\nend 1"
    new = "stamp 2\n## new\nStatus: open\n## old\nStatus: open\nend 2"
    assert carry_marks(old, "oooo", new, "n") == list("nnnoon")


@given(*[st.lists(st.sampled_from(["", "a", "ab", "b", " a"]), min_size=1, max_size=8)] * 2)
def test_each_old_line_is_carried_at_most_once_and_only_to_its_equal(old, new):
    marks = carry_marks("\n".join(old), range(len(old)), "\n".join(new), None)
    carried = [(old[mark].strip(), line.strip()) for mark, line in zip(marks, new, strict=True) if mark is not None]
    assert all(before == after for before, after in carried) and len(carried) == len(set(marks) - {None})
    stripped = [[line.strip() for line in lines] for lines in (old, new)]
    assert len(carried) == sum(min(each.count(line) for each in stripped) for line in set(stripped[0]))


def test_renames_are_followed_from_outside_the_path(read, root):
    commit(root, "2026-03-01", {"notes.md": LINES})
    commit(root, "2026-03-03", {"notes.md": LINES + "- More.\n"})
    commit(root, "2026-03-05", {"notes.md": None, "bot/memory/a.md": LINES + "- More.\n- Again.\n"})
    commit(root, "2026-03-09", {"bot/memory/a.md": None, "bot/MEMORY.md": LINES + "- More.\n- Again.\n"})
    workspace = read({}, root / "bot")
    assert line_days(workspace) == [1, 1, 1, 1, 3, 5] and workspace.dates["MEMORY.md"].committed == march(5)
    assert workspace.files[0].repository_path == "bot/MEMORY.md"


def test_a_merge_keeps_each_sides_days(read, root):
    commit(root, "2026-03-01", {"MEMORY.md": LINES})
    git(root, "checkout", "-qb", "side")
    commit(root, "2026-03-03", {"MEMORY.md": "- Side.\n" + LINES})
    git(root, "checkout", "-qb", "dropped")
    commit(root, "2026-03-12", {"MEMORY.md": "- Dropped.\n"})
    git(root, "checkout", "-q", "main")
    commit(root, "2026-03-05", {"MEMORY.md": LINES + "- Main.\n"})
    git(root, "merge", "-q", "--no-edit", "side", on="2026-03-15")
    git(root, "merge", "-q", "--no-edit", "-s", "ours", "dropped", on="2026-03-16")
    workspace = read()
    assert line_days(workspace) == [3, 1, 1, 1, 1, 5] and workspace.dates["MEMORY.md"].committed == march(5)


def test_commits_after_the_as_of_date_are_ignored(read, root):
    commit(root, "2026-03-01", {"MEMORY.md": "- a\n"})
    commit(root, "2026-03-25", {"MEMORY.md": "- a\n- b\n", "CONTEXT.md": "- c\n"})
    workspace = read()
    assert line_days(workspace) == [1, None] and workspace.dates["MEMORY.md"].committed == march(1)
    assert workspace.dates["CONTEXT.md"].committed is None and "as-of" in workspace.dates["CONTEXT.md"].gap


def test_the_time_zone_decides_the_day(read, root):
    commit(root, "2026-03-01", {"MEMORY.md": "- a\n"})
    assert read({"recallboard.toml": 'timezone = "Pacific/Auckland"'}).dates["MEMORY.md"].committed == march(2)


def test_an_uncommitted_edit_is_not_dated_by_the_last_commit(read, root):
    write(commit(root, "2026-03-01", {**SOUL, "MEMORY.md": "- a\n"}), {"MEMORY.md": "- a\n- b\n"})
    touch(root, "MEMORY.md", 18)
    touch(root, "SOUL.md", 10)
    workspace = read()
    edited, touched = workspace.dates["MEMORY.md"], workspace.dates["SOUL.md"]
    assert (edited.committed, edited.modified, line_days(workspace)) == (None, march(18), [1, 18])
    assert (touched.committed, touched.modified) == (march(1), None)
    assert read(as_of=march(12)).dates["MEMORY.md"].committed == march(1)


def test_an_uncommitted_edit_in_a_fresh_copy_asks_for_a_commit(read, root):
    write(commit(root, "2026-03-01", {**SOUL, "MEMORY.md": "- a\n"}), {"MEMORY.md": "- a\n- b\n"})
    touch(root, "MEMORY.md", 18)
    touch(root, "SOUL.md", 18)
    assert "Commit it" in read().dates["MEMORY.md"].gap


def test_a_bulk_commit_dates_nothing(read, root):
    commit(root, "2026-03-01", {"MEMORY.md": "- a\n", **SOUL})
    commit(root, "2026-03-10", {"MEMORY.md": "- a\n- b\n", **NOTES})
    workspace = read()
    assert line_days(workspace) == [1, None] and workspace.dates["MEMORY.md"].committed is None
    assert "most of the memory" in workspace.dates["MEMORY.md"].gap and workspace.dates["SOUL.md"].committed == march(1)


@pytest.mark.parametrize("folder", ["memory", "skills/kit", "docs"])
def test_a_large_commit_that_leaves_most_notes_alone_is_not_bulk(read, root, folder):
    commit(root, "2026-03-01", NOTES)
    commit(
        root,
        "2026-03-10",
        {"MEMORY.md": "- a\n", f"{folder}/SKILL.md": "s"} | {f"{folder}/{n}.md": str(n) for n in range(20)},
    )
    assert read().dates["MEMORY.md"].committed == march(10)


def test_a_shallow_clone_dates_only_what_it_saw_change(read, root, tmp_path):
    commit(root, "2026-03-01", {**SOUL, "MEMORY.md": "- a\n"})
    commit(root, "2026-03-05", {day(5): "- n\n"})
    commit(root, "2026-03-09", {"MEMORY.md": "- a\n- b\n"})
    git(tmp_path, "clone", "-q", "--depth=2", root.as_uri(), "clone")
    workspace = read({}, tmp_path / "clone")
    assert line_days(workspace) == [None, 9]
    assert workspace.dates["SOUL.md"].committed is None and "--unshallow" in workspace.dates["SOUL.md"].gap
    git(tmp_path / "clone", "fetch", "-q", "--unshallow")
    assert read({}, tmp_path / "clone").dates["SOUL.md"].committed == march(1)


def test_nested_repositories_have_their_own_history(read, root):
    commit(root, "2026-03-01", {**SOUL, "agents/b/SOUL.md": "b"})
    commit(root / "agents/a", "2026-03-07", {"SOUL.md": "a"})
    git(root / "agents/b", "init", "-q")
    assert {path: dates.committed.day for path, dates in read().dates.items()} == {
        "SOUL.md": 1,
        "agents/a/SOUL.md": 7,
        "agents/b/SOUL.md": 1,
    }


def test_few_processes_and_fewer_the_second_time(read, root, processes):
    for number in range(1, 4):
        commit(root, f"2026-03-0{number}", {f"memory/topic{n}.md": f"{n} {number}\n" for n in range(10)})
    processes.clear()
    first = read()
    assert len(processes) == 5
    assert read() == first and len(processes) == 6
    assert read(history=False).dates["memory/topic0.md"].committed is None and len(processes) == 6


def test_nothing_that_the_repositorys_settings_name_is_run(read, root, tmp_path):
    commit(root, "2026-03-01", {"MEMORY.md": "- a\n", ".gitattributes": "*.md diff=x filter=x\n"})
    commit(root, "2026-03-05", {"MEMORY.md": "- a\n- b\n"})
    signed = git(root, "cat-file", "commit", "HEAD").replace(
        "\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n\n", 1
    )
    write(tmp_path, {"signed": signed, "program": f"#!/bin/sh\ntouch {tmp_path}/ran\n"})
    git(root, "update-ref", "HEAD", git(root, "hash-object", "-w", "-t", "commit", tmp_path / "signed"))
    (tmp_path / "program").chmod(0o755)
    named = "core.fsmonitor core.pager pager.diff-tree diff.external diff.x.textconv diff.x.command gpg.program"
    for key in (*named.split(), "filter.x.clean", "filter.x.smudge", "filter.x.process"):
        git(root, "config", key, tmp_path / "program")
    git(root, "config", "log.showSignature", "true")
    assert line_days(read({"MEMORY.md": "- a\n- b\n- c\n"})) == [1, 5, None]
    assert not (tmp_path / "ran").exists()


def test_a_partial_clone_fetches_nothing(read, root, tmp_path):
    commit(root, "2026-03-01", {"old.md": LINES, **SOUL})
    commit(root, "2026-03-05", {"old.md": None, "MEMORY.md": LINES + "- a\n"})
    commit(root, "2026-03-09", {"MEMORY.md": LINES + "- a\n- b\n"})
    git(root, "config", "uploadpack.allowFilter", "true")
    clone = tmp_path / "clone"
    git(tmp_path, "clone", "-q", "--filter=blob:none", root.as_uri(), clone)
    before = sorted((clone / ".git").rglob("*"))
    workspace = read({}, clone)
    assert workspace.dates["MEMORY.md"].committed == march(9) and set(line_days(workspace)) == {None}
    assert line_days(workspace, "SOUL.md") == [1, 1, 1] and sorted((clone / ".git").rglob("*")) == before


@pytest.mark.parametrize(
    ("fault", "remedy"), [("no git", "Install git"), ("objects", "Clone"), ("owner", "safe.directory")]
)
def test_history_that_cannot_be_read_only_makes_dates_unknown(read, root, monkeypatch, fault, remedy):
    commit(root, "2026-03-01", {"MEMORY.md": "- a\n"})
    touch(root, "MEMORY.md", 18)
    if fault == "no git":
        monkeypatch.setenv("PATH", str(root))
    elif fault == "objects":
        for folder in (root / ".git/objects").glob("??"):
            shutil.rmtree(folder)
    else:
        start, played = subprocess.Popen, {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "GIT_CONFIG_GLOBAL": os.devnull}
        played["GIT_CONFIG_NOSYSTEM"] = "1"
        monkeypatch.setattr(subprocess, "Popen", lambda words, env, **more: start(words, env=env | played, **more))
    dates = read().dates["MEMORY.md"]
    assert (dates.committed, dates.modified) == (None, None) and remedy in dates.gap


def test_a_hooks_variables_do_not_redirect_git(read, root, monkeypatch):
    commit(root, "2026-03-01", {"MEMORY.md": "- a\n"})
    monkeypatch.setenv("GIT_DIR", "/nowhere")
    assert read().dates["MEMORY.md"].committed == march(1)


@pytest.mark.parametrize(
    ("touched", "trusted"),
    [([2, 9, 18], [2, 9, 18]), ([18, 18, 18], [None] * 3), ([4, 18, 4], [None, 18, None]), ([2, 9, 25], [2, 9, None])],
)
def test_file_times_outside_git(read, root, touched, trusted):
    paths = ["CONTEXT.md", "MEMORY.md", "SOUL.md"]
    write(root, dict.fromkeys(paths, "text"))
    for path, number in zip(paths, touched, strict=True):
        touch(root, path, number)
    found = read().dates.values()
    assert [dates.modified and dates.modified.day for dates in found] == trusted
    assert all(bool(dates.gap) == (dates.modified is None) for dates in found)
