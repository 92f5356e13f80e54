"""Serves a site from memory, to this machine only."""

import errno
import mimetypes
import os
import re
import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import quote, unquote

from recallboard.config.settings import SiteSettings
from recallboard.errors import RecallboardError
from recallboard.site.frame import Frame
from recallboard.site.pages import Page, Section, encode
from recallboard.site.pages.templating import standalone_render

ADDRESS = "127.0.0.1"
RELOAD_PATH = "/.recallboard/reload.js"

# Any port will do, since a tunnel may change it. The name is what a DNS-rebinding page cannot fake.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
# Asks again through a script tag, which the pages' content security policy allows.
_ASK_AGAIN = b"""(function ask(script) {
  setTimeout(() => {
    const next = Object.assign(document.createElement("script"), {src: script.src, onerror: () => ask(next)});
    script.replaceWith(next);
  }, 1000);
})(document.currentScript);
"""
# The system's own table may be wrong or missing, and `nosniff` makes browsers believe it.
_TYPES = mimetypes.MimeTypes()
_TEXT_TYPES = ("text/", "application/javascript", "application/json")
_PAGE_START = b'<div id="rb"><div class="stack loose">'
_new_version = partial(secrets.token_hex, 8)


@dataclass(frozen=True)
class _Shown:
    site: Mapping[str, bytes]
    frame: Frame
    failure: str = ""
    """Why the last rebuild failed."""
    version: str = field(default_factory=_new_version)


class SiteServer(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.

    def __init__(self, port: int, report_error: Callable[[str], None]) -> None:
        try:
            super().__init__((ADDRESS, port), _Handler)
        except OSError as error:
            cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
            raise RecallboardError(f"cannot listen on port {port}: {cause}; choose another with --port") from error
        self.report_error = report_error
        self.rendering = threading.Lock()
        self.current = _Shown({}, Frame(SiteSettings()))

    @property
    def url(self) -> str:
        return f"http://{ADDRESS}:{self.server_address[1]}/"

    def show(self, site: Mapping[str, bytes], settings: SiteSettings) -> None:
        """Serve this site from now on. Open pages reload."""
        self.current = _Shown(site, Frame(settings))

    def show_failure(self, message: str) -> None:
        """Keep serving the last site, with this above each page."""
        self.current = replace(self.current, failure=message, version=_new_version())

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that hangs up is no error, and faults in rendering are reported where they happen."""


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer
    timeout = 30

    def do_GET(self) -> None:
        shown = self.server.current
        path, _, query = self.path.partition("?")
        name = unquote(path).removeprefix("/") + ("index.html" if path.endswith("/") else "")
        if not _OWN_HOST.fullmatch(self.headers.get("Host", "")):
            self._send(HTTPStatus.FORBIDDEN, f"This server answers only at {self.server.url}\n".encode())
        elif path == RELOAD_PATH:
            self._send(HTTPStatus.OK, _ASK_AGAIN if query == shown.version else b"location.reload();\n", path)
        elif name in shown.site:
            self._send_file(shown, name)
        elif f"{name}/index.html" in shown.site:
            self._send(HTTPStatus.FOUND, b"", location=quote(f"/{name}/"))
        else:
            message = "The site has no such page. Its note may have been renamed, deleted or withheld."
            self._send_message(shown, HTTPStatus.NOT_FOUND, name, "No such page", message)

    def do_HEAD(self) -> None:
        self.do_GET()

    @property
    def _is_browser(self) -> bool:
        """Only a browser that opens a page gets our additions; all other clients get the bytes that `build` writes."""
        return "text/html" in self.headers.get("Accept", "")

    def _send_file(self, shown: _Shown, name: str) -> None:
        try:
            with self.server.rendering:
                data = shown.site[name]
        except Exception as error:
            message = failure_text(error)
            self.server.report_error(message)
            self._send_message(shown, HTTPStatus.INTERNAL_SERVER_ERROR, name, "This page cannot be shown", message)
            return
        self._send(HTTPStatus.OK, _live(data, shown) if name.endswith(".html") and self._is_browser else data, name)

    def _send_message(self, shown: _Shown, status: HTTPStatus, name: str, title: str, message: str) -> None:
        if not self._is_browser:
            self._send(status, encode(f"{message}\n"))
            return
        with self.server.rendering:
            body = standalone_render("pages/message.html", name, {"title": title, "message": message})
            page = shown.frame.fill(Page(name, title, Section.OVERVIEW, body))
        self._send(status, _live(encode(page), shown), "message.html")

    def _send(self, status: HTTPStatus, body: bytes, name: str = "message.txt", location: str = "") -> None:
        kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith(_TEXT_TYPES) else kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        # The search index is made of scripts, which any other site could otherwise load and read.
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        if location:
            self.send_header("Location", location)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged: an open page makes one every second."""


def _live(page: bytes, shown: _Shown) -> bytes:
    """The page with the script that reloads it, and with word of a rebuild that failed."""
    if shown.failure:
        lead = "The last rebuild failed, so this page may be out of date."
        notice = f'<p class="notice error lines" role="alert"><b>{lead}</b>\n{escape(shown.failure)}</p>'
        page = page.replace(_PAGE_START, _PAGE_START + encode(notice), 1)
    return page + f'<script src="{RELOAD_PATH}?{shown.version}"></script>\n'.encode()


def failure_text(error: Exception) -> str:
    """An unexpected error is named without its message, which could hold unmasked memory."""
    if isinstance(error, RecallboardError):
        return str(error)
    if isinstance(error, OSError):
        return error.strerror or type(error).__name__
    return f"unexpected {type(error).__name__}; `recallboard build` shows the details"
