"""Every link of a whole site leads to a file, and every fragment to an id."""

import posixpath
import subprocess
import sys
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from recallboard.site.files import embedded_site
from support import PROJECT, day

PNG = b"\x89PNG\r\n\x1a\n"
AWKWARD = {
    "USER.md": "# User\n- See [the note](memory/2026-03-02.md).\n",
    "MEMORY.md": "# Memory\n\n- [User](USER.md), [gone](gone.md), [[船 期]], [far](memory/2026-03-02.md#L900)\n"
    "- [part](memory/2026-03-02.md#tides), [none](memory/2026-03-02.md#nothing), [here](#nowhere)\n",
    "memory/船 期.md": "---\ntags: [index, C#, 港口]\n---\n# 船期\n\n![map](map.png)\n",
    "memory/map.png": PNG,
    "memory/index.md": "",
    "memory/diary.md": "---\nprivate: true\n---\n- Always be careful. #hush\n",
    day(2): "## Tides\n- Moved the sailing. <private>#code word</private> #timetable\n",
    "skills/hush/SKILL.md": "---\nname: hush\ndescription: Quiet.\nprivate: true\n---\nSay nothing.\n",
    "skills/bare/SKILL.md": "No front matter.\n",
    "skills/bare/notes/a b.md": "[back](../SKILL.md)\n",
    **{f"memory/topic-{number}.md": f"- Berth {number} is long. #berth\n" for number in range(55)},
}
WITHHOLDING = {**AWKWARD, "recallboard.toml": '[privacy]\nwithhold = ["daily", "knowledge", "skills"]\n'}


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.ids, self.links, self.loads = Counter(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name == "id":
                self.ids[value] += 1
            elif name in ("href", "src", "data-rows"):
                (self.links if tag == "a" else self.loads).append(value)


def faults(pages, files):
    parsed = {url: Parsed(html) for url, html in pages.items()}
    for url, page in parsed.items():
        yield from ((url, "doubled id", name) for name, count in page.ids.items() if count > 1)
        yield from ((url, "outside request", link) for link in page.loads if urlsplit(link).netloc)
        for link in page.links + page.loads:
            parts = urlsplit(link)
            if parts.scheme:
                continue
            target = (
                posixpath.normpath(posixpath.join(posixpath.dirname(url), unquote(parts.path))) if parts.path else url
            )
            if target not in files:
                yield url, "dead link", link
            elif parts.fragment and unquote(parts.fragment) not in parsed[target].ids:
                yield url, "dead anchor", link


@pytest.fixture(scope="module")
def example(tmp_path_factory, site_of):
    team = tmp_path_factory.mktemp("example") / "team"
    subprocess.run([sys.executable, PROJECT / "examples/replay.py", team], check=True, capture_output=True)
    return site_of(team)


def test_the_example(example):
    assert list(faults(example.pages(), example.files)) == []


def test_the_example_inside_another_site(example):
    embedded = embedded_site(example.report, example.settings)
    pages = {url: page().body for url, page in embedded.pages.items()}
    assert list(faults(pages, {*pages, *embedded.files})) == []


@pytest.mark.parametrize(
    "files", [{}, AWKWARD, WITHHOLDING], ids=["one file", "awkward names and links", "layers withheld"]
)
def test_other_workspaces(site, files):
    built = site(files)
    assert list(faults(built.pages(), built.files)) == []


def test_the_check_itself_sees_faults():
    pages = {"a/b.html": '<a href="../c.html#x"></a><a href="d.html"></a>', "c.html": '<p id="y"><p id="y">'}
    assert [kind for _, kind, _ in faults(pages, pages)] == ["dead anchor", "dead link", "doubled id"]
