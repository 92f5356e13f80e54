"""The Material frame around every page. MkDocs renders it once per section, with slots for what differs."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Template
from markupsafe import escape
from mkdocs.commands.build import get_context
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation

from recallboard.bundled import bundled
from recallboard.config.settings import SiteSettings
from recallboard.site.pages import Page, Section, addresses

_SLOT = re.compile(r"@@(\w+)@@/?")
_THEME_ASSET = re.compile(r'(?:href|src)="@@root@@/(assets/[^"]+/[^"]+)"')
_UNUSED = re.compile(
    r'<input class="md-toggle".*?(?=<header)|<div class="md-dialog".*?</div>\s*</div>| data-md-component="\w+"'
    r'| class="no-js"|\n\s*',
    re.DOTALL,
)
"""What only Material's script needs, and the line breaks: each would stand on every page."""


class Frame:
    def __init__(self, site: SiteSettings) -> None:
        self._slots = {"site": escape(site.title), "robots": "all" if site.index else "noindex"}

    def fill(self, page: Page) -> str:
        """Slots are found before any text is put in, so a note that spells one changes nothing."""
        slots = {**self._slots, "root": addresses.root_of(page.url), "title": escape(page.title), "body": page.body}
        pieces = _pieces(page.section)
        return "".join(slots[piece] if position % 2 else piece for position, piece in enumerate(pieces))


def theme_assets() -> dict[str, Path]:
    """The files of Material's that the frame refers to, by their URL."""
    folders = [Path(folder) for folder in _config().theme.dirs]
    used = _THEME_ASSET.findall(_render(Section.OVERVIEW))
    return {url: next(folder / url for folder in folders if (folder / url).exists()) for url in used}


@cache
def _pieces(section: Section) -> list[str]:
    """The frame's text and the names of its slots, in turn."""
    return _SLOT.split(_render(section))


@cache
def _render(section: Section) -> str:
    context = get_context(Navigation([], []), [], _config(), base_url="@@root@@")
    frame = _template().render(context, sections=Section, section=section, at=addresses)
    return _UNUSED.sub("", frame) + "\n"


@cache
def _template() -> Template:
    return _config().theme.get_env().get_template("main.html")


@cache
def _config() -> MkDocsConfig:
    return load_config(str(bundled("mkdocs.yml")), plugins=[])
