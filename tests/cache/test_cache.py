import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import date

import pytest

from recallboard.cache import store
from recallboard.pipeline import reader
from support import SOUL, TODAY, commit, contents, day, fake, write

TOKEN = f"ghp_{fake(1, 36)}"
FILES = {
    **SOUL,
    "USER.md": "- Likes oolong.\n",
    "MEMORY.md": f"---\ntags: [pier]\n---\n## Pier (2026-03-01)\n\n- The ramp is closed until 2026-03-20.\n- {TOKEN}\n",
    day(2): "## Shop down\n- A typo in the nginx configuration took the shop down. See [it](../MEMORY.md).\n",
    day(9): "## Outage\n- The shop went down again: a typo in the nginx configuration made the restart fail.\n",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "recallboard"


@pytest.fixture
def parsed(monkeypatch):
    """The paths that were parsed, in order."""
    paths, parse = [], reader.parse_document
    monkeypatch.setattr(reader, "parse_document", lambda file, *rest: paths.append(file.path) or parse(file, *rest))
    return paths


@pytest.fixture
def built(cli, root, folder):
    commit(root, "2026-03-10", FILES)

    def build(*flags, as_of=TODAY):
        output = root.parent / ("cold" if "--no-cache" in flags else "site")
        result = cli("build", "-o", output, *flags, as_of=as_of)
        assert result.exit_code == 0, result.output
        return contents(output)

    return build


def everything_in(folder):
    return b"".join(contents(folder).values())


def test_only_an_edited_file_is_parsed_again(built, root, parsed):
    built()
    write(root, {day(9): FILES[day(9)] + "- Swept the pier.\n"})
    parsed.clear()
    built()
    assert parsed == [day(9)]


@pytest.mark.parametrize(
    "change",
    [
        {},
        {day(16): "- A typo in the nginx configuration took the shop down for four minutes.\n"},
        {day(2): None},
        {day(2): "---\nprivate: true\n---\n" + FILES[day(2)]},
        {"recallboard.toml": '[privacy]\nwithhold = ["longterm"]\n'},
    ],
)
@pytest.mark.parametrize("as_of", [TODAY, date(2026, 3, 23)])
def test_a_build_has_the_same_bytes_with_and_without_the_cache(built, root, change, as_of):
    built()
    write(root, change)
    assert built(as_of=as_of) == built("--no-cache", as_of=as_of)


def test_no_cache_writes_none(built, folder):
    built("--no-cache")
    assert not folder.exists()


def test_it_is_the_owners_alone_and_holds_no_credential(built, folder):
    built()
    assert [path.stat().st_mode & 0o077 for path in (folder, *folder.rglob("*"))] == [0, 0, 0]
    assert b"ramp is closed" in everything_in(folder)
    assert TOKEN.encode() not in everything_in(folder)


def test_a_value_that_turns_out_to_be_a_credential_leaves_the_cache(built, root, folder):
    value = f"Heron{fake(2, 6)}"
    write(root, {day(11): f"- Tried {value} twice.\n"})
    built()
    assert value.encode() in everything_in(folder)
    write(root, {day(12): f"- Password: {value}\n"})
    assert not any(value.encode() in data for data in built().values())
    assert value.encode() not in everything_in(folder)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"junk" * 5000, lambda data: data[: len(data) // 2], lambda data: data.replace(b"ramp", b"lamp")],
)
def test_a_corrupt_cache_only_costs_time(built, root, folder, parsed, damage):
    built()
    (file,) = folder.rglob("*.sqlite")
    file.write_bytes(damage(file.read_bytes()))
    write(root, {day(11): "- Swept.\n"})
    assert built() == built("--no-cache")
    built()
    parsed.clear()
    built()
    assert parsed == []


def test_an_unwritable_cache_only_costs_time(built, folder):
    folder.parent.write_text("A file stands where the folder should be.")
    assert built() == built("--no-cache")


def test_a_cache_that_another_run_has_locked_only_costs_time(built, folder, monkeypatch):
    expected = built()
    monkeypatch.setattr(store, "_BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(next(folder.rglob("*.sqlite")))) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert built() == expected


def test_concurrent_runs_agree(root, folder):
    commit(root, "2026-03-10", FILES)
    command = [sys.executable, "-m", "recallboard", "check", root, "--format", "json", "--as-of", str(TODAY)]
    runs = [subprocess.Popen([*command, *flags], stdout=subprocess.PIPE) for flags in ([], [], ["--no-cache"])]
    (output,) = {run.communicate()[0] for run in runs}
    assert b'"findings"' in output


def test_old_entries_and_old_files_are_evicted(tmp_path, monkeypatch):
    abandoned = tmp_path / "abandoned.sqlite"
    abandoned.touch()
    os.utime(abandoned, (0, time.time() - (store.UNUSED_FILE_DAYS + 1) * 86_400))
    kept = store.Store(tmp_path / "kept.sqlite")
    for key in (b"used", b"unused"):
        kept.put(key, b"scope", b"value")
    kept.flush()
    later = store._today() + store.UNUSED_DAYS + 1
    monkeypatch.setattr(store, "_today", lambda: later)
    kept.get(b"used", b"scope")
    kept.evict((b"scope",))
    assert (kept.get(b"used", b"scope"), kept.get(b"unused", b"scope")) == (b"value", None)
    assert not abandoned.exists()
    kept.close()


@pytest.mark.parametrize(
    "change",
    [
        {"../site/index.html": None},
        {"../site/index.html": "Defaced."},
        {"../site/extra.html": "Added."},
        {"memory/pier.png": b"\x89PNG 2"},
        {"memory/tides.txt": "High at six."},
    ],
)
def test_a_site_is_kept_only_while_nothing_has_changed(built, cli, root, change):
    write(root, {day(11): "- ![Pier](pier.png), [tides](tides.txt)\n", "memory/pier.png": b"\x89PNG 1"})
    first = cli("build", "-o", "../site").stdout.splitlines()
    *summary, last = cli("build", "-o", "../site").stdout.splitlines()
    assert summary == first[:-1]
    assert last.startswith("Nothing has changed")
    write(root, change)
    assert built() == built("--no-cache")
