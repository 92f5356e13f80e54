"""Every way in obeys the settings at the repository's top, from whichever folder it starts."""

import logging
from contextlib import chdir

import pytest
from click.testing import CliRunner
from mkdocs.__main__ import cli as mkdocs

from recallboard import build_report
from recallboard.cli import main
from recallboard.mcp_server import Tools
from support import SOUL, TODAY, commit, contents

AGENT = {**SOUL, "memory/clients.md": "- Zqclient owes us.\n", "MEMORY.md": "- Mail ana@ferry.example on Fridays.\n"}
FILES = {
    "recallboard.toml": '[privacy]\nwithhold = ["agents/a/memory/clients.md"]\npublic = true\n',
    "website/mkdocs.yml": "site_name: Pier\nplugins:\n  - recallboard: {paths: [../agents/a], as_of: 2026-03-20}\n",
    "website/docs/index.md": "# Welcome\n",
    **{f"agents/a/{path}": text for path, text in AGENT.items()},
}


@pytest.fixture(autouse=True)
def _repository(root):
    commit(root, "2026-03-02", FILES)


def is_clean(text):
    return "zqclient" not in text.lower() and "ana@ferry" not in text


def test_the_plugin_run_from_the_sites_folder(root, caplog):
    with chdir(root / "website"), caplog.at_level(logging.INFO, "mkdocs"):
        done = CliRunner().invoke(mkdocs, ["build", "--strict"], catch_exceptions=False)
    site = b"".join(contents(root / "website/site").values()).decode(errors="replace")
    assert "Fridays" in site and is_clean(site)
    assert "Read the settings from ../recallboard.toml." in done.output + caplog.text


@pytest.mark.parametrize(
    "words",
    [
        ("build", "-o", "../../site"),
        ("check", "--format", "json"),
        ("digest",),
        ("share", "--to", "../../../team", "--as", "Ana"),
        ("recall", "pier"),
        ("tidy",),
        ("init",),
    ],
    ids=lambda words: words[0],
)
def test_a_command_run_from_an_agents_folder_says_what_it_read(root, words):
    with chdir(root / "agents/a"):
        result = CliRunner().invoke(main, [*words, "--as-of", str(TODAY)], catch_exceptions=False)
    assert "Read the settings from ../../recallboard.toml." in result.stderr
    written = (*contents(root / "site").values(), *contents(root.parent / "team").values())
    assert is_clean(result.stdout + b"".join(written).decode(errors="replace"))


def test_the_python_api_and_the_mcp_server(root):
    assert is_clean(str(build_report(root / "agents/a", as_of=TODAY)))
    opened = Tools(root / "agents/a", None, None, TODAY).open(None)
    assert opened.run.settings.files == (root / "recallboard.toml",)
