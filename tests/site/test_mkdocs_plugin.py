import json
import posixpath
import re
from urllib.parse import unquote

import pytest
from click.testing import CliRunner
from mkdocs.__main__ import cli as mkdocs

from support import PROJECT, SOUL, contents, day, fake, write

TOKEN = f"ghp_{fake(1, 36)}"
NOTE = f'# Winch <script>x()</script> \\\n\n- Oiled the {{{{ 6 * 7 }}}} capstan with {TOKEN}\n\n--8<-- "mkdocs.yml"\n'
HOST = """\
site_name: Harbour handbook
site_url: https://docs.example/handbook/
repo_url: https://git.example/harbour
edit_uri: edit/main/docs/
markdown_extensions: [pymdownx.snippets]
plugins:
  - search
"""
PLUGIN = "  - recallboard: {paths: [../workspace], as_of: 2026-03-20}\n"
PAGES = {"docs/index.md": "# Welcome\n", "docs/guide.md": "# Guide\n\nMind the gangway.\n"}


@pytest.fixture
def build(root, tmp_path, caplog):
    write(root, {**SOUL, day(3): NOTE, "USER.md": "- Lives in Eelsby\n"})

    def run(settings, files=PAGES):
        """The built site, or the log of a build that failed."""
        host = write(tmp_path / "host", {**files, "mkdocs.yml": settings})
        done = CliRunner().invoke(mkdocs, ["build", "--strict", "-f", host / "mkdocs.yml"], catch_exceptions=False)
        return contents(host / "site") if done.exit_code == 0 else done.output + caplog.text

    return run


def dead_links(site, name):
    addresses = re.findall(r'(?:href|src)="([^"#?:]+)["#?]', site[name].decode())
    targets = {posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(to))) for to in addresses}
    return {to for to in targets if to not in site and posixpath.normpath(f"{to}/index.html") not in site}


@pytest.mark.parametrize("theme", ["material", "mkdocs", "readthedocs"])
def test_a_section_in_any_theme_leaves_the_host_unharmed(build, theme):
    alone, site = build(f"theme: {theme}\n{HOST}"), build(f"theme: {theme}\n{HOST}{PLUGIN}")
    assert {name for name in site if not name.startswith("memory/")} == set(alone)
    changed = {name for name in alone if site[name] != alone[name] and not name.endswith(".html")}
    assert changed <= {"search/search_index.json", "sitemap.xml.gz"}
    assert b"gangway" in site["search/search_index.json"]
    assert b"capstan" not in site["search/search_index.json"]
    assert b'href="../memory/"' in site["guide/index.html"]
    assert b"noindex" not in site["guide/index.html"]

    note = next(row for row in json.loads(site["memory/report.json"])["documents"] if row["path"] == day(3))
    page = site[f"memory/{note['url']}"].decode()
    assert all(text in page for text in ("Harbour handbook", "{{ 6 * 7 }}", "noindex"))
    assert not re.search(f"<script>x|{TOKEN}|site_name|RECALLBOARD[A-Z]|edit/main", page)
    for name in site:
        if name.startswith("memory/") and name.endswith(".html"):
            assert dead_links(site, name) == set()


def test_the_host_chooses_the_place_and_can_link_to_it(build):
    settings = HOST + PLUGIN.replace("}", ", section: team/board}") + "use_directory_urls: false\n"
    nav = "nav: [{Board: team/board/index.md}, index.md, guide.md]\n"
    settings += "theme: {name: material, features: [navigation.instant]}\n"
    site = build(settings + nav, {**PAGES, "docs/index.md": "[Memory](team/board/index.md)\n"})
    assert b'href="team/board/index.html"' in site["index.html"]
    assert b'"navigation.instant"' in site["index.html"]
    assert b'"navigation.instant"' not in site["team/board/index.html"]
    assert b"Agent memory" not in site["index.html"]
    assert dead_links(site, "team/board/index.html") == set()


@pytest.mark.parametrize(
    ("settings", "files", "complaint"),
    [
        (PLUGIN.replace("workspace", "nowhere"), {}, "nowhere"),
        (PLUGIN.replace("}", ", section: ../out}"), {}, "section"),
        (PLUGIN.replace("2026-03-20", "soon"), {}, "soon"),
        (PLUGIN, {"docs/memory/index.md": "# Ours\n"}, "already has files in memory/"),
        (PLUGIN.replace("../workspace", "docs/a"), {"docs/a/SOUL.md": f"Token: {TOKEN}\n"}, "exclude_docs"),
        (PLUGIN + "site_dir: ../workspace/memory\n", {}, "holds the workspace"),
    ],
)
def test_a_wrong_set_up_stops_the_build_and_harms_no_memory(root, build, settings, files, complaint):
    before = contents(root)
    assert complaint in build(HOST + settings, PAGES | files)
    assert contents(root) == before


def test_mkdocs_build_in_this_repository_gives_the_examples_site(cli, tmp_path):
    done = CliRunner().invoke(mkdocs, ["build", "--strict", "-f", PROJECT / "mkdocs.yml", "-d", str(tmp_path / "one")])
    assert done.exit_code == 0
    cli("build", PROJECT / "examples" / "team", "-o", tmp_path / "two")
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
