import codecs
import errno
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st

from recallboard.edit.storage import TextFile, locked, locking, save, saving
from recallboard.errors import RecallboardError, RefusedError
from support import SOUL, contents, day

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, links and permissions")

FACT = "The booking database runs PostgreSQL 16 on the host gannet."
EXPIRED = "- Pier 2 is closed until 2026-02-15."
ARCHIVE = "memory/archive/recallboard/longterm.md"


def started(root, *words):
    command = [sys.executable, "-m", "recallboard", *words, "--as-of", "2026-03-20"]
    return subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


@pytest.mark.parametrize(
    ("encoding", "bom", "line"),
    [
        ("utf-8", b"", "- Caf\u00e9 \u2028 opens at nine.  \x0c"),
        ("utf-8", codecs.BOM_UTF8, "- Café opens at nine."),
        ("utf-16-le", codecs.BOM_UTF16_LE, "- 上午九点开门，\u0a0d。"),
        ("utf-16-be", codecs.BOM_UTF16_BE, "- 上午九点开门。"),
        ("utf-32-le", codecs.BOM_UTF32_LE, "- Café opens at nine."),
        ("gb18030", b"", "- 码头的售票处每天上午九点开门，下午五点关门，周末和节假日照常营业。"),
        ("cp1252", b"", "- Le café du quai ouvre à neuf heures, même en été et à Noël."),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_are_kept(cli, given, root, encoding, bom, line, end):
    def encoded(*lines):
        return bom + "".join(each + end for each in lines).encode(encoding)

    given({**SOUL, "MEMORY.md": encoded(EXPIRED, line)})
    cli("tidy", "--write")
    assert (root / "MEMORY.md").read_bytes() == encoded(line)
    cli("note", FACT, "--to", "longterm")
    assert (root / "MEMORY.md").read_bytes() == encoded(line, f"- {FACT} (2026-03-20)")


def test_stray_bytes_and_mixed_line_ends_stay(cli, given, root):
    first = "\ufeff- The café is shut until 2026-02-15.\n".encode()
    rest = (
        "- 码头九点开门。".encode() + b"\xff\r\n- Pier 3 is shallow.\n" + EXPIRED.replace("2 ", "4 ").encode() + b"\xfe"
    )
    given({**SOUL, "MEMORY.md": first + EXPIRED.encode() + b"\n" + rest})
    assert cli("tidy", "--write").exit_code == 0
    assert (root / "MEMORY.md").read_bytes() == first + rest
    assert "mixes UTF-8" in cli("note", "The café opens at nine.", "--to", "longterm", "--force").stderr


@for_all(st.binary(max_size=60), st.sampled_from([b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE]))
def test_appending_keeps_any_bytes_or_refuses(tmp_path_factory, body, bom):
    location = tmp_path_factory.getbasetemp() / "any.md"
    location.write_bytes(bom + body)
    try:
        file = TextFile(location, "any.md")
    except RefusedError:
        return
    assert not file.changed
    file.append("end")
    assert file.data.startswith(bom + body)
    assert file.text.endswith("end\n")


def test_text_that_the_encoding_cannot_hold_is_refused(cli, given, root):
    before = contents(given({day(20): "- Le café du quai ouvre à neuf heures, même en été.\n".encode("cp1252")}))
    assert "convert the file to UTF-8" in cli("note", "码头").stderr
    assert contents(root) == before


def test_concurrent_writers_lose_nothing_and_one_of_two_twins_is_refused(given, root):
    given({**SOUL, "MEMORY.md": f"{EXPIRED}\n"})
    notes = [started(root, "note", f"Packed crate {number}x.") for number in range(5)]
    twins = [started(root, "note", FACT, "--to", "longterm") for _ in range(2)]
    tidying = started(root, "tidy", "--write")
    assert [note.wait() for note in notes] == [0] * 5
    assert sorted(twin.wait() for twin in twins) == [0, 1]
    kept = root / (ARCHIVE if tidying.wait() == 0 else "MEMORY.md")
    assert all((root / day(20)).read_text().count(f"crate {number}x") == 1 for number in range(5))
    assert (root / "MEMORY.md").read_text().count(FACT) == 1
    assert EXPIRED in kept.read_text()


@pytest.mark.parametrize("moment", ["before the plan", "before the save", "during the save"])
def test_a_file_that_changed_since_it_was_read_is_refused(cli, given, root, monkeypatch, moment):
    edited = f"{EXPIRED}\n- Added by the agent.\n"
    given({**SOUL, "MEMORY.md": f"{EXPIRED}\n"})
    target = {
        "before the plan": "recallboard.edit.tidy.planning.audit",
        "before the save": "recallboard.edit.open_workspace.locked",
        "during the save": "recallboard.edit.storage.saving._sync_folder",
    }[moment]
    module, _, name = target.rpartition(".")
    call = getattr(__import__(module, fromlist=[name]), name)
    monkeypatch.setattr(target, lambda *arguments: given({"MEMORY.md": edited}) and call(*arguments))
    result = cli("tidy", "--write")
    assert (result.exit_code, (root / "MEMORY.md").read_text()) == (1, edited)
    assert "MEMORY.md changed after it was read" in result.stderr


def test_a_full_disk_changes_no_file(cli, given, root, monkeypatch):
    before = contents(given({**SOUL, "CONTEXT.md": "- Paint the gangway\n"}))
    room = iter([True])

    def fsync(descriptor):
        if not next(room, False):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(saving.os, "fsync", fsync)
    result = cli("note", "Quote for the ramp", "--pending")
    assert (result.exit_code, contents(root)) == (3, before)
    assert "No space left" in result.stderr


@pytest.mark.parametrize("by_file", [False, True])
def test_a_writer_gives_up_on_a_lock_that_stays_held(root, monkeypatch, by_file):
    monkeypatch.setattr(locking, "PATIENCE", 0.05)
    if by_file:
        monkeypatch.setattr(locking, "_lock_folder", lambda folder, held: False)
    with locked([root]), pytest.raises(RecallboardError, match="too long"), locked([root / "new" / "file.md"]):
        save([])


@posix_only
def test_a_link_inside_is_kept_and_its_target_changed_once(cli, given, root):
    link = Path("../../MEMORY.md")
    given({"MEMORY.md": f"- Pier 3 is shallow.\n{EXPIRED}\n"})
    for name in ("tern", "skua"):
        given({f"agents/{name}/SOUL.md": f"You are {name}.\n", f"agents/{name}/MEMORY.md": link})
    cli("note", FACT, "--to", "longterm", "--agent", "tern")
    cli("tidy", "--write", "--agent", "skua")
    assert (root / "agents/tern/MEMORY.md").readlink() == (root / "agents/skua/MEMORY.md").readlink() == link
    assert (root / "MEMORY.md").read_text() == f"- Pier 3 is shallow.\n- {FACT} (2026-03-20)\n"


@posix_only
@pytest.mark.parametrize(
    ("link", "target", "words"),
    [
        ("MEMORY.md", "../outside/file.md", ("note", FACT, "--to", "longterm", "--force")),
        ("MEMORY.md", "../outside/absent.md", ("note", FACT, "--to", "longterm")),
        ("MEMORY.md", "MEMORY.md", ("note", FACT, "--to", "longterm")),
        ("memory", "../outside", ("note", FACT)),
        ("memory", "../outside", ("tidy", "--write")),
        ("skills", "../outside", ("init",)),
        (".recallboard", "../outside", ("recall", "ferry", "--log")),
    ],
)
def test_no_link_leads_a_write_out_of_the_workspace(cli, given, root, link, target, words):
    given({**SOUL, "CONTEXT.md": "- [x] Paint the gangway\n", "../outside/file.md": "Theirs.\n", link: Path(target)})
    before = contents(root.parent)
    assert cli(*words).exit_code == 1
    assert contents(root.parent) == before


@posix_only
def test_permissions_are_kept_passed_to_the_archive_and_obeyed(cli, given, root):
    memory = given({**SOUL, "MEMORY.md": f"{EXPIRED}\n"}) / "MEMORY.md"
    memory.chmod(0o400)
    assert "read-only" in cli("note", FACT, "--to", "longterm").stderr
    assert "read-only" in cli("tidy", "--write").stdout
    memory.chmod(0o600)
    cli("tidy", "--write")
    assert [file.stat().st_mode & 0o777 for file in (memory, root / ARCHIVE)] == [0o600, 0o600]


PORT, TILL = "- The label server port is 4100.", "- The till runs Debian 12."
SHEDS = "".join(
    f"\n## Shed {shed}\n\n" + "".join(f"- Rack {shed}.{n} holds crate {shed}{n} of the stores.\n" for n in range(12))
    for shed in range(4)
)
LESSON = "- When importing fares, always strip the BOM first, because `fareload` reads it as a price.\n"
WRITERS = {
    "tidy": ({"MEMORY.md": f"{TILL}\n{EXPIRED}\n"}, ("tidy", "--write")),
    "forget": ({"MEMORY.md": f"{PORT}\n{TILL}\n"}, ("forget", "ENTRY")),
    "confirm": ({"MEMORY.md": f"{PORT}\n{TILL}\n"}, ("confirm", "ENTRY")),
    "replace": ({"MEMORY.md": f"{PORT}\n{TILL}\n"}, ("note", "The label server port is 4200.", "--replaces", "ENTRY")),
    "fit": (
        {"MEMORY.md": SHEDS, "recallboard.toml": "[runtimes.openclaw]\nfile_limit = 1500\n"},
        ("tidy", "--fit", "--write"),
    ),
    "hooks": ({".claude/settings.json": '{\n  "hooks": {},\n  "model": "opus"\n}\n'}, ("init", "--hooks")),
    "dismiss": ({day(2): LESSON, "recallboard.toml": "# Ours\n"}, ("dismiss", "ENTRY")),
    "promote": ({day(2): LESSON}, ("promote", "ENTRY", "--to", "skill", "--write")),
}


@pytest.fixture
def writer(request, cli, given, root, analyse):
    """Lays a writer's files out. Returns its words, and the files before and after one undisturbed run."""
    files, words = WRITERS[request.param]
    before = contents(given({**SOUL, **files}))
    first = next((entry.id for one in analyse().memory.documents if one.path in files for entry in one.entries), "")
    words = [first if word == "ENTRY" else word for word in words]
    assert cli(*words).exit_code == 0
    after = contents(root)
    shutil.rmtree(root)
    given(before)
    assert after != before
    return words, before, after


@posix_only
@pytest.mark.parametrize("writer", WRITERS, indirect=True)
def test_every_writer_survives_a_kill_at_each_step(cli, given, root, writer):
    words, before, after = writer
    for step in count(1):
        if not killed_at(step, lambda: cli(*words)):
            break
        now = {path: data for path, data in contents(root).items() if "recallboard-tmp" not in path}
        assert all(data in (before.get(path), after[path]) for path, data in now.items())
        kept = b"\n".join(now.values())
        assert all(line in kept for line in before.get("MEMORY.md", b"").splitlines())
        cli(*words)
        assert contents(root) == after
        shutil.rmtree(root)
        given(before)
    assert step > 2


def killed_at(step, command):
    """Whether a fork that runs the command was killed at that call of fsync. A fork saves starting Python anew."""

    def mortal():
        calls, fsync = count(1), os.fsync
        os.fsync = lambda file: os.kill(os.getpid(), signal.SIGKILL) if next(calls) == step else fsync(file)
        command()

    (process := multiprocessing.get_context("fork").Process(target=mortal)).start()
    process.join()
    return process.exitcode == -signal.SIGKILL


@pytest.mark.parametrize("writer", WRITERS, indirect=True)
def test_three_runs_at_once_do_what_one_does(root, writer):
    words, _, after = writer
    codes = [run.wait() for run in [started(root, *words) for _ in range(3)]]
    assert (0 in codes, contents(root)) == (True, after)


def test_repairs_of_different_entries_at_once_all_take_effect(given, root, analyse):
    given({**SOUL, "MEMORY.md": f"{PORT}\n{TILL}\n- Pier 3 is shallow.\n"})
    port, till, pier = (entry.id for entry in analyse().memory.by_path["MEMORY.md"].entries)
    commands = [("forget", port), ("note", "The till runs Debian 13.", "--replaces", till), ("confirm", pier)]
    assert [run.wait() for run in [started(root, *words) for words in commands]] == [0, 0, 0]
    assert (root / "MEMORY.md").read_text() == (
        "- The till runs Debian 13. (2026-03-20)\n- Pier 3 is shallow. <!-- verified 2026-03-20 -->\n"
    )
    assert all(line in (root / ARCHIVE).read_text() for line in (PORT, TILL))
