"""The manual's links lead somewhere, and it names every command."""

import re

import pytest

from recallboard.cli import COMMANDS
from support import PROJECT

PAGES = [PROJECT / "README.md", PROJECT / "examples/README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    targets = [(page.parent / path if path else page, anchor) for path, anchor in links]
    dead = [
        (file.name, anchor) for file, anchor in targets if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert dead == []


def test_the_readme_names_every_command_and_page():
    readme = PAGES[0].read_text()
    assert [name for name in COMMANDS if not re.search(rf"`(recallboard )?{name}\b", readme)] == []
    assert [page.name for page in PAGES[2:] if f"docs/{page.name}" not in readme] == []
