import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from recallboard.site import scanned
from recallboard.site.ownership import MARKER, MARKER_TEXT
from support import SOUL, TODAY, commit, contents, day, fake, write

TOKEN = f"ghp_{fake(1, 36)}"
NOTES = {**SOUL, day(3): f"- Repainted the gangway. Token: {TOKEN}\n"}


def everything(site):
    return "\n".join(f"{name}\n{data.decode(errors='replace')}" for name, data in contents(site).items()).lower()


def test_the_default_folder_works_twice_running_and_findings_do_not_fail(root, cli):
    write(root, NOTES)
    done = cli("build")
    first = contents(root)
    assert done.exit_code == 0
    assert "in 2 files of 1 agent" in done.stdout
    assert "Found 1 error" in done.stdout
    assert str(Path("site/index.html")) in done.stdout
    assert done.stderr == ""
    assert cli("build").exit_code == 0
    assert contents(root) == first
    assert json.loads(first["site/report.json"]) == json.loads(cli("check", "--format", "json").stdout)


@pytest.mark.parametrize("output", [".", "..", "memory", "SOUL.md", "SOUL.md/site", "link", "new/.."])
def test_never_builds_over_the_workspace_even_with_a_marker(root, cli, tmp_path, output):
    write(root, {**NOTES, "link": Path("memory")})
    for folder in (tmp_path, root, root / "memory"):
        write(folder, {MARKER: MARKER_TEXT})
    before = contents(tmp_path)
    done = cli("build", "-o", output)
    assert done.exit_code == 2
    assert len(done.stderr.splitlines()) == 1
    assert contents(tmp_path) == before


def test_a_wrong_call_makes_no_folder(root, cli):
    assert cli("build", "-o", "deep/site").exit_code == 2
    assert list(root.iterdir()) == []


@pytest.mark.parametrize("leak", [{"page.html": TOKEN.encode}, {f"{TOKEN}.html": bytes}])
def test_a_leak_stops_the_build_and_keeps_the_last_site(root, cli, monkeypatch, leak):
    write(root, NOTES)
    cli("build")
    before = contents(root)
    monkeypatch.setattr(scanned, "site_files", lambda report, settings: leak)
    done = cli("build", "--no-cache")
    assert done.exit_code == 3
    assert "masked value" in done.stderr
    assert TOKEN not in done.output
    assert contents(root) == before


def test_history_is_masked_and_withheld_too(root, cli):
    commit(root, "2026-03-03", {**SOUL, "USER.md": "- Lives in Eelsby\n", "MEMORY.md": f"- Kiosk token: {TOKEN}\n"})
    commit(root, "2026-03-11", {"USER.md": "- Has moved\n", "MEMORY.md": "- Dogs travel free.\n"})
    assert cli("build").exit_code == 0
    published = everything(root / "site")
    assert "kiosk token" in published
    assert TOKEN.lower() not in published
    assert "eelsby" not in published


def test_public_masks_personal_details(root, cli):
    write(root, {**SOUL, day(3): "- Wrote to oda.brandt@example.org from /home/obrandt/ferry at 198.51.100.23.\n"})
    assert cli("build", "--public").exit_code == 0
    published = everything(root / "site")
    assert "wrote to" in published
    assert not any(detail in published for detail in ("oda.brandt", "obrandt", "198.51.100.23"))


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_another_process_gives_the_same_bytes_and_shows_progress_on_a_terminal(root, cli, tmp_path):
    write(root, NOTES)
    cli("build", "-o", "../one")
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "recallboard", "build", root, "-o", tmp_path / "two", "--as-of", str(TODAY)]
    build = subprocess.Popen(command, stderr=theirs, env={**os.environ, "TERM": "xterm"})
    shown = b""
    while b"100%" not in shown and build.poll() is None:
        shown += os.read(ours, 4096)
    assert build.wait() == 0
    os.close(ours)
    os.close(theirs)
    assert b"Writing pages" in shown
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_a_leak_inside_the_deflated_search_index_stops_the_build(root, cli, monkeypatch):
    write(root, NOTES)
    monkeypatch.setattr("recallboard.site.pages.search_index._result", lambda passage: [TOKEN])
    done = cli("build")
    assert (done.exit_code, "masked value reached _team/search/text-0.js" in done.stderr) == (3, True)
