"""`recallboard serve` and `mkdocs serve`, with a page open while the files change."""

import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from support import SOUL, TODAY, day, write

PATIENCE = 60_000


@contextmanager
def serving(*words):
    command = [sys.executable, "-m", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        deadline = threading.Timer(300, process.kill)
        deadline.start()
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://127\S+/", line)))
        finally:
            deadline.cancel()
            process.kill()


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def address(root):
    write(root, {**SOUL, day(3): "- Repainted the gangway.\n"})
    with serving("recallboard", "serve", root, "--port", 0, "--as-of", TODAY) as url:
        yield url


def shows(page, words):
    expect(page.locator("#rb")).to_contain_text(words, timeout=PATIENCE)


def test_the_page_of_a_renamed_note_says_so_and_keeps_reloading(page, root, address, serious_violations):
    page.goto(address + "main/daily/2026-03-03.html")
    (root / day(3)).rename(root / day(4))
    shows(page, "No such page")
    expect(page.get_by_role("link", name="Knowledge")).to_be_visible()
    assert serious_violations(page, "light") == []
    (root / day(4)).rename(root / day(3))
    shows(page, "Repainted the gangway")


def test_broken_settings_show_above_the_last_good_page_until_they_are_mended(page, root, address):
    page.goto(address + "main/daily/2026-03-03.html")
    write(root, {"recallboard.toml": '"<i>stale_dais" = 3'})
    expect(page.get_by_role("alert")).to_contain_text("<i>stale_dais", timeout=PATIENCE)
    shows(page, "Repainted the gangway")
    write(root, {"recallboard.toml": ""})
    expect(page.get_by_role("alert")).to_have_count(0, timeout=PATIENCE)


def notices_new_memory(page, root, sources):
    page.goto(sources)
    write(root, {".clinerules": "Always coil the ropes.\n"})
    shows(page, ".clinerules")
    write(root, {"memory-bank/progress.md": "- The ramp is fitted.\n"})
    shows(page, "memory-bank/progress.md")
    write(root, {"memory-bank/activeContext.md": "- Fitting the rail.\n"})
    shows(page, "memory-bank/activeContext.md")


def test_serve_notices_new_files_and_folders(page, root, address):
    notices_new_memory(page, root, address + "_team/sources/")


def test_mkdocs_serve_notices_new_files_and_folders(page, root, tmp_path):
    write(root, SOUL)
    settings = f"site_name: Harbour\nplugins: [{{recallboard: {{paths: ['{root}'], standalone: true}}}}]\n"
    host = write(tmp_path / "host", {"mkdocs.yml": settings, "docs/index.md": "# Harbour\n"})
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with serving("mkdocs", "serve", "-f", host / "mkdocs.yml", "-a", f"127.0.0.1:{port}", "--livereload") as url:
        notices_new_memory(page, root, url + "_team/sources/")
