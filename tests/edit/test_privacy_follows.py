import sys

import pytest

from recallboard.edit.storage import Privacy, TextFile, make_private, save
from recallboard.errors import RefusedError
from support import SOUL, commit, contents, day, git

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")

EXPIRED = "- Ailsa is on zqleave until 2026-02-01.\n"


def staged(root, word):
    git(root, "add", "-A")
    paths = git(root, "ls-files", "-z").split("\0")
    return [path for path in filter(None, paths) if word in path or word in (root / path).read_text()]


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("- zq\n", "---\nprivate: true\n---\n\n- zq\n"),
        ("---\nname: zq\n---\n", "---\nprivate: true\nname: zq\n---\n"),
        ("---\nprivate: no\nname: zq\n---\n", "---\nprivate: true\nname: zq\n---\n"),
    ],
)
def test_a_new_file_is_private_in_all_three_ways(given, root, text, marked):
    commit(root, "2026-01-05", {**SOUL, ".gitignore": "MEMORY.md\n"})
    (given({"MEMORY.md": EXPIRED}) / "MEMORY.md").chmod(0o600)
    file = TextFile(root / "new/zq [1].md", "new/zq [1].md")
    file.append(text)
    make_private(file, Privacy.of([root / "SOUL.md", root / "MEMORY.md"], withheld=True))
    save([file])
    assert (file.location.read_text(), file.location.stat().st_mode & 0o777) == (marked, 0o600)
    assert not staged(root, "zq")


def test_a_file_that_is_tracked_or_let_back_in_is_not_ignored(root):
    commit(root, "2026-01-05", SOUL)
    commit(root, "2026-01-06", {".gitignore": "*.md\n!MEMORY.md\n"})
    assert [Privacy.of([root / name]).ignored for name in ("SOUL.md", "MEMORY.md", "USER.md")] == [False, False, True]


def test_ignored_text_never_goes_into_a_tracked_file(root):
    commit(root, "2026-01-05", SOUL)
    file = TextFile(root / "SOUL.md", "SOUL.md")
    file.append(EXPIRED)
    make_private(file, Privacy(ignored=True))
    with pytest.raises(RefusedError, match="out of git"):
        save([file])
    assert not git(root, "status", "--short")


def test_ignored_and_committed_text_have_separate_archives(cli, given, root):
    shared = "- Pier 2 is closed until 2026-02-15.\n"
    commit(root, "2026-01-05", {**SOUL, ".gitignore": "/MEMORY.md\n", "memory/long-term.md": shared})
    given({"MEMORY.md": EXPIRED})
    cli("tidy", "--write")
    assert EXPIRED in (root / "memory/archive/recallboard/longterm.local.md").read_text()
    assert (staged(root, "zqleave"), staged(root, "Pier 2")) == ([], ["memory/archive/recallboard/longterm.md"])


def test_an_archive_that_was_open_closes_when_closed_text_joins_it(cli, given, root):
    given({**SOUL, "MEMORY.md": "- Pier 2 is closed until 2026-02-15.\n"})
    cli("tidy", "--write")
    (given({"MEMORY.md": EXPIRED}) / "MEMORY.md").chmod(0o600)
    cli("tidy", "--write")
    assert (root / "memory/archive/recallboard/longterm.md").stat().st_mode & 0o777 == 0o600


STATE = "## In Progress\n- Book zqclinic\n"


@pytest.mark.parametrize(
    "files",
    [
        {"CONTEXT.md": f"---\nprivate: true\n---\n{STATE}"},
        {"CONTEXT.md": STATE, "recallboard.toml": '[privacy]\nwithhold = ["state"]\n'},
    ],
)
def test_private_state_does_not_reach_the_site_through_the_daily_note(cli, given, root, files):
    given({**SOUL, day(20): "- Swept the deck.\n", **files})
    cli("note", "Call zqlawyer", "--pending")
    cli("note", "Book zqclinic", "--done")
    assert "Done: Book zqclinic" in (root / "memory/2026-03-20-private.md").read_text()
    cli("build", "-o", "../site")
    site = b"".join(contents(root.parent / "site").values())
    assert (b"Swept the deck" in site, b"zqlawyer" in site, b"zqclinic" in site) == (True, False, False)


def test_ignored_and_closed_state_stays_so_in_the_daily_note(cli, given, root):
    commit(root, "2026-03-20", {**SOUL, day(20): "- Swept the deck.\n", ".gitignore": "CONTEXT.md\n"})
    (given({"CONTEXT.md": STATE}) / "CONTEXT.md").chmod(0o600)
    cli("note", "Book zqclinic", "--done")
    holders = [root / path for path, data in contents(root).items() if b"zqclinic" in data]
    assert [holder.stat().st_mode & 0o777 for holder in holders] == [0o600, 0o600]
    assert not staged(root, "zqclinic")


def test_a_new_daily_note_is_no_more_open_than_the_last(cli, given, root):
    (given({**SOUL, day(19): "- Swept.\n"}) / day(19)).chmod(0o640)
    cli("note", "Painted the gangway.")
    assert (root / day(20)).stat().st_mode & 0o007 == 0
