import os
import re
import subprocess
import sys
from xml.etree import ElementTree

from recallboard.bundled import bundled
from recallboard.site.pages import Plan
from support import PROJECT, day, write

PNG = b"\x89PNG\r\n\x1a\n"
ATOM = "{http://www.w3.org/2005/Atom}"
DIGEST_OF_THE_EXAMPLE = """
import hashlib, sys
from pathlib import Path
from recallboard.config import load_settings
from recallboard.pipeline import Run
from recallboard.site.files import site_files
paths = [Path(sys.argv[1])]
settings = load_settings(paths)
for url, render in site_files(Run(paths, settings).published, settings).items():
    print(url, hashlib.sha256(render()).hexdigest())
"""


def test_planning_renders_nothing(site, monkeypatch):
    monkeypatch.setattr(Plan, "render", None)
    monkeypatch.setattr(Plan, "macro", None)
    assert "main/daily/2026-03-02.html" in site({day(2): "- Sailed. #log\n"}).files


def test_the_same_input_gives_the_same_bytes_whatever_the_hash_seed():
    command = [sys.executable, "-c", DIGEST_OF_THE_EXAMPLE, PROJECT / "examples/team"]
    runs = [
        subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    ]
    first, second = (run.communicate()[0].splitlines() for run in runs)
    assert len(first) > 100
    assert first == second


def test_pages_are_not_indexed_and_run_no_inline_code(site):
    built = site()
    assert "sitemap.xml" not in built.files
    for html in built.pages().values():
        assert '<meta name="robots" content="noindex">' in html
        assert "default-src 'none'" in html
        assert not re.search(r"<script(?! src=)|<style| style=", html)


def test_indexing_brings_a_sitemap(site):
    built = site({"recallboard.toml": '[site]\nindex = true\nurl = "https://example.org/memory"\n'})
    assert "noindex" not in built["index.html"]
    assert "https://example.org/memory/main/index.html" in ElementTree.fromstring(built["sitemap.xml"]).itertext()


def test_only_the_theme_files_in_use_are_shipped(site):
    (theme_file,) = [
        url
        for url in site().files
        if url.startswith("assets/") and url.count("/") > 1 and url.endswith((".css", ".map", ".png"))
    ]
    assert theme_file.startswith("assets/stylesheets/main.")


def test_the_styles_reach_nothing_of_a_host_site():
    for sheet in bundled("theme_overrides/styles").glob("*.css"):
        for selector in re.findall(r"^([^\s/}].*?)\{", sheet.read_text(), re.MULTILINE):
            assert "#rb" in selector or ".rb-" in selector or selector == ":root "


def test_the_navigation_does_not_grow_with_the_notes(site):
    def header(built):
        return re.search(r"<header class=\"md-header\">.*?</header>", built["index.html"], re.DOTALL)[0]

    assert header(site()) == header(site({day(number): "- Sailed.\n" for number in range(1, 20)}))


def test_the_overview_stays_small_with_many_agents(tmp_path, site_of):
    names = ("SOUL.md", "MEMORY.md", "CONTEXT.md", "mistakes.md", day(2))
    files = {f"agents/a{number}/{name}": f"- Desk {number} in {name}.\n" for number in range(70) for name in names}
    assert len(site_of(write(tmp_path / "team", files)).files["index.html"]()) < 200_000


def test_only_images_that_a_published_page_shows_are_published(site, tmp_path):
    (tmp_path / "outside.png").write_bytes(PNG + b"outside")
    built = site(
        {
            day(2): "![a](shown.png) [b](linked.png) ![c](../../outside.png) ![d](fake.png) ![e](drawing.svg)\n\n"
            "<private>![f](hushed.png)</private>\n",
            "USER.md": "![me](memory/portrait.png)\n",
            "memory/fake.png": "password list",
            "memory/drawing.svg": "<svg onload='x()'/>",
            **{f"memory/{name}.png": PNG + name.encode() for name in ("shown", "linked", "hushed", "portrait")},
        }
    )
    images = {url: render() for url, render in built.files.items() if "/images/" in url}
    assert list(images.values()) == [PNG + b"shown"]
    assert re.findall(r'<img[^>]* src="\.\./\.\./(_team[^"]+)"', built.page_of(day(2))) == list(images)


def test_the_feed_has_each_week_newest_first_with_its_lessons_as_text(site):
    lesson = "- Lesson: when the <b>gangway</b> sensor & relay disagree, always reset the relay first.\x0b\n"
    feed = ElementTree.fromstring(site({day(2): lesson, day(18): "- Sailed on time.\n"})["feed.xml"])
    entries = feed.findall(f"{ATOM}entry")
    assert entries[0].find(f"{ATOM}link").get("href") == "_team/weeks/2026-W12.html"
    assert "&lt;b&gt;gangway&lt;/b&gt; sensor &amp; relay" in entries[-1].findtext(f"{ATOM}content")
