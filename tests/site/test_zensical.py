"""Follows "In your Zensical site" of docs/publishing.md."""

import os
import re
import shutil
import subprocess

import pytest

from support import PROJECT, SOUL, write

SECTION = (PROJECT / "docs/publishing.md").read_text().partition("## In your Zensical site")[2]


@pytest.mark.skipif(not shutil.which("zensical") and not os.environ.get("CI"), reason="Zensical is not installed")
def test_the_dashboard_stands_in_a_zensical_site_and_survives_a_rebuild(root):
    commands, nav = re.search(r"```sh\n(.*?)```.*?`(nav: .*?)`", SECTION, re.DOTALL).groups()
    memory = {"agents/tern/SOUL.md": SOUL["SOUL.md"], "agents/tern/MEMORY.md": "- Ferries leave at nine.\n"}
    write(root, {"mkdocs.yml": f"site_name: Harbour\n{nav}\n", "docs/index.md": "# Harbour\n", **memory})
    for _ in range(2):
        subprocess.run(["sh", "-ec", commands], cwd=root, check=True, capture_output=True)
        assert 'href="/memory/index.html"' in (root / "site/index.html").read_text()
        assert any("Ferries leave at nine" in page.read_text() for page in (root / "site/memory").rglob("*.html"))
