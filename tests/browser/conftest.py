"""Built sites, a server for them, and a Chromium tab that fails its test on any console error or outside request."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from recallboard.config import load_settings
from recallboard.pipeline import Run
from recallboard.site.files import site_files
from support import PROJECT, SOUL, TODAY, write

SUB_PATH = "teams/memory"
SERIOUS_VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"], preload: false})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => [id, nodes[0].html])"""


def pytest_collection_modifyitems(items):
    if shutil.which("chromium") or os.environ.get("RECALLBOARD_REQUIRE_BROWSER") == "1":
        return
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.skip(reason="the browser tests need `chromium` on PATH"))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or pytest.fail("RECALLBOARD_REQUIRE_BROWSER=1, but no `chromium` is on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def build(workspace, folder, settings):
    files = site_files(Run([workspace], settings).published, settings)
    return write(folder, {url: render() for url, render in files.items()})


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    """The folder of the example team's site, with its history."""
    scratch = tmp_path_factory.mktemp("example")
    subprocess.run([sys.executable, PROJECT / "examples/replay.py", scratch / "team"], check=True, capture_output=True)
    return build(scratch / "team", scratch / "served" / SUB_PATH, load_settings([scratch / "team"]))


@pytest.fixture(scope="session")
def crowded_site(tmp_path_factory):
    """Fifty agents, the first with 120 topic files of rising size and a name too long for a phone."""
    scratch = tmp_path_factory.mktemp("crowded")
    files = {f"agents/a{number:02}/SOUL.md": SOUL["SOUL.md"] + f"Desk {number}.\n" for number in range(50)}
    for number in range(120):
        files[f"agents/a00/memory/topic-{number:03}.md"] = f"# Berth {number}\n\n" + "The ferry docks. " * (number + 1)
    files[f"agents/a00/memory/{'w' * 120}.md"] = f"# {'W' * 150}\n\n|{'cell|' * 30}\n|{'-|' * 30}\n\n    {'x' * 300}\n"
    workspace = write(scratch / "team", files)
    return build(workspace, scratch / "site", replace(load_settings([workspace]), as_of=TODAY))


@pytest.fixture
def built(tmp_path):
    """Builds an agent with these files, and gives the address of its site."""

    def address(files):
        workspace = write(tmp_path / "agent", SOUL | files)
        return f"{build(workspace, tmp_path / 'site', replace(load_settings([workspace]), as_of=TODAY)).as_uri()}/"

    return address


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def served(example_site):
    """The address of the example's site, below a sub-path."""
    handler = partial(QuietHandler, directory=example_site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        server.shutdown()


@pytest.fixture(params=["file", "sub-path"])
def top(request, example_site):
    """The example's address, once as file:// and once from a server."""
    return f"{example_site.as_uri()}/" if request.param == "file" else request.getfixturevalue("served")


@pytest.fixture
def visit(browser):
    """`with visit(top, **context_options) as page` gives a tab on the overview of the site at that address."""

    @contextmanager
    def tab(top, **options):
        problems = []

        def check_request(request):
            if not request.url.startswith((top, "data:")):
                problems.append(f"outside request: {request.url}")

        with browser.new_context(**{"viewport": {"width": 1280, "height": 800}, **options}) as context:
            page = context.new_page()
            page.set_default_timeout(10_000)
            page.on("console", lambda message: message.type == "error" and problems.append(message.text))
            page.on("pageerror", lambda error: problems.append(str(error)))
            page.on("request", check_request)
            page.goto(top + "index.html")
            yield page
        assert problems == []

    return tab


@pytest.fixture
def serious_violations():
    """What axe finds on a page, in the light or the dark scheme."""
    from axe_playwright_python.sync_playwright import Axe

    def found(page, scheme):
        page.emulate_media(color_scheme=scheme)
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        return page.evaluate(SERIOUS_VIOLATIONS)

    return found
