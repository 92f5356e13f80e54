"""Wraps our pages in another site's theme."""

import html
import re
from urllib.parse import quote

from jinja2 import Environment
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

_TITLE, _BODY, _NAME = "RECALLBOARDTITLE", "<h1>RECALLBOARDBODY</h1>", "RECALLBOARDNAME"
_HEAD = re.compile(r"<head\b[^>]*>", re.IGNORECASE)
# The host's own scripts and fonts have to keep working, so the policy can forbid no more than this.
_POLICY = """<meta http-equiv="Content-Security-Policy" content="object-src 'none'; base-uri 'none'">"""
# Material's instant loading rewrites every link of a page, and stops with an error at those in our charts.
_INSTANT = '"navigation.instant"'
_NO_INDEX = '<meta name="robots" content="noindex">'


class HostFrame:
    """The theme renders one empty page for each folder depth, and our HTML fills it.

    Memory thus never reaches the host's Markdown extensions, templates, search or other plugins.
    """

    def __init__(
        self, config: MkDocsConfig, environment: Environment, nav: Navigation, files: Files, home: Page, *, index: bool
    ) -> None:
        self._config, self._environment, self._nav, self._files, self._home = config, environment, nav, files, home
        self._head = _POLICY if index else _POLICY + _NO_INDEX
        self._section = home.file.dest_uri.removesuffix("index.html")
        self._frames: dict[str, str] = {}

    def around(self, name: str, title: str, body: str) -> bytes:
        """`name` is the page's file within the section, and `title` is untrusted."""
        stand_in = "/".join([_NAME] * (name.count("/") + 1)) + ".html"
        if stand_in not in self._frames:
            self._frames[stand_in] = self._render(stand_in)
        # Some themes also put the title in a script's string, where a backslash would count.
        safe_title = html.escape(" ".join(title.split())).replace("\\", "&#92;")
        fillings = {_TITLE: safe_title, _BODY: body, stand_in: quote(name)}
        slots = "|".join(map(re.escape, fillings))
        return re.sub(slots, lambda slot: fillings[slot.group()], self._frames[stand_in]).encode(errors="replace")

    def _render(self, name: str) -> str:
        address = self._section + name
        file = File(address, None, self._config.site_dir, use_directory_urls=False)
        file.edit_uri = None
        page = Page(_TITLE, file, self._config)
        page.markdown, page.content = "", _BODY
        page.meta = {"hide": ["toc"]}
        self._home.active = True
        try:
            context = get_context(self._nav, self._files, self._config, page)
            frame = self._environment.get_template("main.html").render(context)
        finally:
            self._home.active = False
        frame = frame.replace(_INSTANT, '""')
        return _HEAD.sub(lambda head: head.group() + self._head, frame, count=1)
