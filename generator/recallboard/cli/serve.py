"""`recallboard serve`: the site on this machine, rebuilt on change."""

import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

import click

from recallboard.cli.options import paths_argument, settings_options
from recallboard.cli.progress import progress_line
from recallboard.cli.public import public_option
from recallboard.config import FILE_NAME, Settings, settings_for
from recallboard.export.wording import build_summary
from recallboard.pipeline import Run
from recallboard.site.scanned import scanned_site
from recallboard.site.server import SiteServer, failure_text
from recallboard.site.watching import Changes, watching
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

    def current_settings() -> Settings:
        return settings_for(paths, config, as_of, public=public)

    settings_files = [config] if config else [paths[0] / FILE_NAME, Path(FILE_NAME)]
    # Watching starts first, so that an edit during the first build is not missed.
    with SiteServer(port, _complain) as server, watching(paths, settings_files) as changes:
        with progress_line() as show:
            runs = [Run(paths, current_settings(), progress=show)]
            server.show(scanned_site(runs[0]))
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            with suppress(KeyboardInterrupt):
                click.echo(build_summary(runs[0].published))
                click.echo(f"Serving at {server.url} (Ctrl-C stops it)")
                if open_browser:
                    webbrowser.open(server.url)
                _rebuild_forever(runs.pop(), paths, current_settings, server, changes)
        finally:
            server.shutdown()


def _rebuild_forever(
    run: Run, paths: tuple[Path, ...], settings: Callable[[], Settings], server: SiteServer, changes: Changes
) -> None:
    stated = settings()
    while True:
        # Midnight changes ages without changing a file.
        today = stated.today
        while not changes.wait(1) and stated.today == today:
            pass
        started = time.monotonic()
        try:
            stated = settings()
            fresh = Run(paths, stated, previous=run)
            server.show(scanned_site(fresh))
        except Exception as error:
            _complain(f"{failure_text(error)}\nstill serving the last good site")
        else:
            run = fresh
            click.echo(f"Rebuilt in {time.monotonic() - started:.2f} s.", err=True)


def _complain(message: str) -> None:
    for line in message.split("\n"):
        click.echo(f"recallboard: {printable(line)}", err=True)
