import errno
import os
from pathlib import Path

import pytest

from recallboard import limits
from recallboard.errors import UsageError
from recallboard.workspace.trees import Disk
from support import SOUL, day, write

NOTE = "- The ferry leaves at nine.\n"


def reasons(workspace):
    return {row.path: row.reason for row in workspace.skipped}


def faults(workspace):
    return {row.path: row.reason for row in workspace.skipped if row.unreadable}


def test_a_foreign_folder_is_one_row(read):
    foreign = ["src/a.md", "src/b/c.md", "src/node_modules/x/y.md", "node_modules/x/y.md", "README.md", "memory/a.json"]
    workspace = read({**SOUL, day(2): NOTE, "images/a.png": b"", **dict.fromkeys(foreign, NOTE)})
    assert list(reasons(workspace)) == ["README.md", "memory/a.json", "node_modules", "src"]
    assert "2 files" in reasons(workspace)["src"]
    assert not faults(workspace) and {row.agent for row in workspace.skipped} == {"main"}


def test_a_site_built_into_the_workspace_changes_nothing(read):
    assert read(SOUL, history=False).skipped == read({"out/.recallboard-site": "{}", "out/SOUL.md": NOTE}).skipped == ()


def test_sealed_folders_are_not_even_listed(read, monkeypatch):
    listed, entries = [], Disk.entries
    monkeypatch.setattr(Disk, "entries", lambda self, folder: listed.append(Path(folder).name) or entries(self, folder))
    sealed = ["credentials/a.md", "sessions/a.md", "memory/transcripts/a.md", "node_modules/a/MEMORY.md"]
    read(
        {
            **SOUL,
            **dict.fromkeys(sealed, NOTE),
            "skills/secrets/SKILL.md": NOTE,
            "recallboard.toml": '[layers]\n"*.md" = "state"',
        }
    )
    assert sorted(listed) == ["memory", "secrets", "skills", "workspace"]


@pytest.mark.parametrize(
    ("link", "target", "reason", "is_fault"),
    [
        ("memory/a.md", "../../outside.md", "leaves", False),
        ("memory/a.md", "../../missing.md", "leaves", False),
        ("memory/out", "../..", "loops", False),
        ("memory/up", "..", "loops", False),
        ("memory/a.md", "a.md", "loops", False),
        ("memory/a.md", "gone.md", "does not exist", True),
        ("memory/a.md", "../.env", "not Markdown", False),
        ("memory/a.md", "../credentials/key.md", "never entered", False),
        ("memory/keys", "../credentials", "never entered", False),
        ("memory/a.md", "../drafts/a.md", "excluded", False),
    ],
)
def test_links_that_lead_astray(read, link, target, reason, is_fault):
    hidden = dict.fromkeys(["../outside.md", ".env", "credentials/key.md", "drafts/a.md"], NOTE)
    workspace = read({**SOUL, **hidden, link: Path(target), "recallboard.toml": 'exclude = ["drafts/"]'})
    assert [file.path for file in workspace.files] == ["SOUL.md"]
    assert reason in reasons(workspace)[link] and (link in faults(workspace)) == is_fault


def test_two_folders_that_link_to_each_other(read):
    workspace = read({"memory/a/note.md": NOTE, "memory/a/b": Path("../b"), "memory/b/a": Path("../a")})
    assert [file.path for file in workspace.files] == ["memory/a/note.md"]


def test_links_that_multiply_do_not_use_up_the_limit(read):
    links = {f"memory/{n}/{name}": Path(f"../{n + 1}") for n in range(18) for name in "ab"}
    workspace = read({**links, "memory/18/note.md": NOTE})
    assert [file.path for file in workspace.files] == ["memory/18/note.md"] and not faults(workspace)


def test_a_link_may_lead_into_another_path(read, root, tmp_path):
    shared = write(tmp_path / "shared", {"MEMORY.md": NOTE})
    workspace = read({**SOUL, "MEMORY.md": shared / "MEMORY.md"}, root, shared)
    assert (workspace.files[0].path, workspace.files[0].agents) == ("workspace/MEMORY.md", ("main",))
    assert len(workspace.agents) == 1


def test_pipes_binaries_and_huge_files_are_faults(read, root, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    write(root, {day(2): bytes(range(256)), day(3): NOTE * 1000})
    os.mkfifo(root / day(4))
    found = faults(read(SOUL))
    assert list(found) == [day(2), day(3), day(4)]
    assert "binary" in found[day(2)] and "limit" in found[day(3)] and "pipe" in found[day(4)]


def test_limits_on_depth_and_count(read, monkeypatch):
    monkeypatch.setattr(limits, "FOLDER_DEPTH", 2)
    assert list(faults(read({**SOUL, "memory/a/b/c.md": NOTE}))) == ["memory/a/b"]
    monkeypatch.setattr(limits, "FILES", 4)
    workspace = read({day(number): NOTE for number in range(1, 9)})
    assert len(workspace.files) == 3 and "limit of 4" in faults(workspace)["memory"]


@pytest.fixture
def locked(monkeypatch):
    """Permissions do not stop root, so the refusal is played."""
    entries = Disk.entries

    def refuse(self, folder):
        if Path(folder).name in ("memory", "src"):
            raise PermissionError(errno.EACCES, "Permission denied", folder)
        return entries(self, folder)

    monkeypatch.setattr(Disk, "entries", refuse)


def test_an_unreadable_folder_is_a_fault_only_if_it_is_memory(read, locked):
    workspace = read({**SOUL, day(2): NOTE, "src/a.md": NOTE})
    assert faults(workspace) == {"memory": "The folder cannot be read: permission denied."}
    assert "src" in reasons(workspace)


def test_when_nothing_can_be_read_the_error_says_why(read, locked):
    with pytest.raises(UsageError, match="memory: The folder cannot be read"):
        read({day(2): NOTE})


def test_a_file_that_vanishes_after_the_scan(read, root, monkeypatch):
    really_read = Disk.read
    monkeypatch.setattr(Disk, "read", lambda self, file: (root / day(2)).unlink(True) or really_read(self, file))
    assert "vanished" in faults(read({**SOUL, day(2): NOTE}))[day(2)]


def test_odd_names_are_read_and_can_be_printed(read):
    try:
        workspace = read({os.fsdecode(b"memory/caf\xe9.md"): "a", "memory/潮 汐 #1?.md": "b"})
    except OSError:
        pytest.skip("this file system only takes UTF-8 names")
    assert [file.path for file in workspace.files] == ["memory/caf%E9.md", "memory/潮 汐 #1?.md"]
    assert all(file.location.exists() for file in workspace.files)
