"""`recallboard serve`: the site on this machine, rebuilt on change."""

import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import NoReturn

import click

from recallboard.cli.options import announced, paths_argument, public_option, settings_options
from recallboard.cli.progress import progress_line
from recallboard.config import Settings, settings_for, settings_places
from recallboard.formats.wording import build_summary
from recallboard.model.report import Report
from recallboard.pipeline import Run
from recallboard.site.scanned import scanned_site
from recallboard.site.server import SiteServer, failure_text
from recallboard.site.watching import Watcher
from recallboard.text.terminal import printable


@click.command("serve")
@paths_argument
@click.option(
    "-p",
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)
@click.option("--open", "open_browser", is_flag=True, help="Open the site in a browser.")
@public_option
@settings_options
def command(
    paths: tuple[Path, ...], port: int, open_browser: bool, public: bool, as_of: date | None, config: Path | None
) -> None:
    """Serve the site on 127.0.0.1, and rebuild it on change."""
    settings_files = [config] if config else settings_places(paths)
    # Watching starts first, so that an edit during the first build is not missed.
    with SiteServer(port, _complain) as server, closing(Watcher(paths, settings_files)) as watcher:
        announced(settings_for(paths, config, as_of))
        builder = _Builder(paths, lambda: settings_for(paths, config, as_of, public=public), server, watcher)
        with progress_line() as show:
            summary = build_summary(builder.build(show))
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            with suppress(KeyboardInterrupt):
                click.echo(f"{summary}\nServing at {server.url} (Ctrl-C stops it)")
                if open_browser:
                    webbrowser.open(server.url)
                builder.follow()
        finally:
            server.shutdown()


class _Builder:
    def __init__(
        self, paths: tuple[Path, ...], load_settings: Callable[[], Settings], server: SiteServer, watcher: Watcher
    ) -> None:
        self._watcher = watcher
        self._paths, self._load_settings, self._server = paths, load_settings, server
        self._settings = Settings()
        self._last_good: Run | None = None

    def build(self, progress: Callable[[str], None] = lambda stage: None) -> Report:
        self._settings = self._load_settings()
        run = Run(self._paths, self._settings, previous=self._last_good, progress=progress)
        self._server.show(scanned_site(run), run.settings.site)
        self._watcher.now_reading(file.location for file in run.workspace.files)
        self._last_good = run
        return run.published

    def follow(self) -> NoReturn:
        while True:
            # Midnight changes ages without changing a file.
            today = self._settings.today
            while not self._watcher.changed() and self._settings.today == today:
                pass
            started = time.monotonic()
            try:
                self.build()
            except Exception as error:
                self._server.show_failure(failure_text(error))
                _complain(f"{failure_text(error)}\nstill serving the last good site")
            else:
                click.echo(f"Rebuilt in {time.monotonic() - started:.2f} s.", err=True)


def _complain(message: str) -> None:
    for line in message.split("\n"):
        click.echo(f"recallboard: {printable(line)}", err=True)
