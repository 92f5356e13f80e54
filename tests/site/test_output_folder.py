import errno
import os
import signal
from contextlib import chdir
from pathlib import Path

import pytest

from recallboard.errors import RecallboardError, UsageError
from recallboard.site.output import staged
from recallboard.site.ownership import MARKER, MARKER_TEXT
from recallboard.site.writing import PARALLEL_FROM, write_files
from support import contents, write

MANY = {f"agent/{number % 7}/{number}.html": b"%d" % number for number in range(PARALLEL_FROM)} | {"a.js": b""}


def publish(site, files):
    with staged(site) as folder:
        write(folder, files)


@pytest.fixture
def site(tmp_path):
    publish(tmp_path / "site", {"index.html": "first", "old/page.html": "first"})
    return tmp_path / "site"


@pytest.fixture
def stays_whole(site, tmp_path):
    before = contents(tmp_path)
    yield
    assert contents(tmp_path) == before
    assert list(tmp_path.iterdir()) == [site]


def test_a_site_is_replaced_whole(site, tmp_path):
    publish(site, {"index.html": "second"})
    assert contents(tmp_path) == {"site/index.html": b"second", f"site/{MARKER}": MARKER_TEXT}


@pytest.mark.parametrize(
    "files",
    [
        {"out": "a file"},
        {"out/photo.png": ""},
        {"out/.hidden": ""},
        {f"out/{MARKER}": "someone else's"},
        {f"out/{MARKER}": MARKER_TEXT.replace(b"1", b"2")},
        {f"out/{MARKER}": Path("../real"), "real": MARKER_TEXT},
        {f"out/{MARKER}": MARKER_TEXT, "out/agents/tern/SOUL.md": "You help."},
        {"out": Path("real"), "real/photo.png": ""},
    ],
)
def test_a_foreign_folder_is_refused(tmp_path, files):
    before = contents(write(tmp_path, files))
    with pytest.raises(UsageError, match="-o"):
        publish(tmp_path / "out", {"index.html": ""})
    assert contents(tmp_path) == before


def test_a_link_to_the_site_stays_a_link_and_links_inside_it_are_not_followed(site, tmp_path):
    write(tmp_path, {"link": Path("site"), "site/out": Path("../photos"), "photos/pier.png": "kept"})
    publish(tmp_path / "link", {"index.html": "second"})
    assert (tmp_path / "link").is_symlink()
    assert (site / "index.html").read_text() == "second"
    assert (tmp_path / "photos/pier.png").read_text() == "kept"


def test_a_checkout_of_the_site_keeps_its_git_folder(site):
    write(site, {".git/HEAD": "kept", "CNAME": "kept"})
    publish(site, {"index.html": "second"})
    assert sorted(entry.name for entry in site.iterdir()) == [".git", MARKER, "CNAME", "index.html"]


def test_the_current_folder_stays_the_current_folder(site):
    with chdir(site):
        publish(Path(), {"index.html": "second"})
        assert Path("index.html").read_text() == "second"


def test_a_mount_point_is_filled_in_place(site, monkeypatch):
    monkeypatch.setattr(os.path, "ismount", lambda path: path == site)
    inode = site.stat().st_ino
    publish(site, {"index.html": "second"})
    assert (site.stat().st_ino, contents(site)) == (inode, {"index.html": b"second", MARKER: MARKER_TEXT})


def test_a_full_disk(site, stays_whole):
    with pytest.raises(RecallboardError, match="No space left"), staged(site) as folder:
        write(folder, {"index.html": "half"})
        raise OSError(errno.ENOSPC, "No space left on device")


def test_ctrl_c(site, stays_whole):
    with pytest.raises(KeyboardInterrupt), staged(site) as folder:
        write(folder, {"index.html": "half"})
        signal.raise_signal(signal.SIGINT)


def test_a_swap_that_fails_halfway_is_undone(site, stays_whole, monkeypatch):
    rename = Path.rename

    def failing(source, destination):
        if source.name == "new":
            raise OSError(errno.EIO, "Input/output error")
        return rename(source, destination)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(RecallboardError):
        publish(site, {"index.html": "second"})


def test_the_next_build_cleans_up_after_one_that_was_killed(site, stays_whole, tmp_path):
    work = write(tmp_path / ".site.recallboard-work", {"new/index.html": "half", "lock": ""})
    site.rename(work / "old")
    with pytest.raises(ZeroDivisionError), staged(site):
        raise ZeroDivisionError


def test_a_second_build_into_one_folder_is_turned_away(site):
    with staged(site) as folder:
        write(folder, {"index.html": "second"})
        with pytest.raises(RecallboardError, match="another build"):
            publish(site, {"index.html": "third"})
    assert (site / "index.html").read_text() == "second"


def test_many_pages_are_all_written(tmp_path):
    write_files(MANY, tmp_path)
    assert contents(tmp_path) == MANY


@pytest.mark.parametrize("only_in_second_process", [True, False])
def test_a_failure_in_either_process_never_leaves_pages_out(tmp_path, only_in_second_process):
    first_process = os.getpid()

    class Failing(dict):
        def __getitem__(self, name):
            if os.getpid() != first_process or (name.endswith("/299.html") and not only_in_second_process):
                raise RecallboardError("cannot render")
            return MANY[name]

    if only_in_second_process:
        write_files(Failing(MANY), tmp_path)
        assert contents(tmp_path) == MANY
    else:
        with pytest.raises(RecallboardError, match="cannot render"):
            write_files(Failing(MANY), tmp_path)
