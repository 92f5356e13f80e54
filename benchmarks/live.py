"""Measures what a reader waits for: a rebuild under `serve`, and a first search."""

import re
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import unquote, urlparse
from urllib.request import ProxyHandler, build_opener

from fleet import AS_OF
from playwright.sync_api import sync_playwright
from timing import RECALLBOARD, cost_of

_EDITS = 5


def serve_after_edit(fleet: Path, site: Path) -> tuple[float, bool]:
    """Median seconds from saving a note to having its page, and whether every file then equals a cold build's."""
    note, page = fleet / f"agents/agent-00/memory/{AS_OF}.md", f"agent-00/daily/{AS_OF}.html"
    original, fetch = note.read_text(), build_opener(ProxyHandler({})).open
    command = [*RECALLBOARD, "serve", str(fleet), "--port", "0", "--as-of", str(AS_OF)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            assert server.stdout
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://127\S+", line)))
            waits = []
            for edit in range(_EDITS):
                time.sleep(1)
                started = time.monotonic()
                note.write_text(f"{original}\n- Checked gauge{edit}.\n")
                next(line for line in server.stdout if line.startswith("Rebuilt"))
                assert f"gauge{edit}".encode() in fetch(address + page).read()
                waits.append(time.monotonic() - started)
            cost_of(*RECALLBOARD, "build", fleet, "-o", site, "--as-of", AS_OF)
            files = (file for file in site.rglob("*") if file.is_file() and not file.name.startswith("."))
            same = all(fetch(address + file.relative_to(site).as_posix()).read() == file.read_bytes() for file in files)
        finally:
            server.terminate()
            note.write_text(original)
    return sorted(waits)[_EDITS // 2], same


def first_search_bytes(site: Path, query: str) -> int:
    """The search's script and all that it loads until results show, in a fresh tab."""
    loaded = {site / "assets/search.js"}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((site / "index.html").as_uri())
        page.on("request", lambda request: loaded.add(Path(unquote(urlparse(request.url).path))))
        page.get_by_role("searchbox", name="Search memory").fill(query)
        page.wait_for_selector(".rb-search-results a")
    return sum(file.stat().st_size for file in loaded)
