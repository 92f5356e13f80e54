"""`recallboard build`: write the site."""

import signal
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path

import click

from recallboard.cli.options import announced, paths_argument, public_option, settings_options
from recallboard.cli.progress import progress_line
from recallboard.config import settings_for
from recallboard.model.workspace import NO_MEMORY
from recallboard.pipeline import Run
from recallboard.site.last_build import Build, last_build, remember_build
from recallboard.site.ownership import require_apart, require_replaceable
from recallboard.text.counting import count
from recallboard.text.terminal import printable


@click.command("build")
@paths_argument
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=click.Path(path_type=Path),
    default="site",
    show_default=True,
    help="Where the site goes. It must be missing, empty or an earlier site.",
)
@public_option
@settings_options
def command(paths: tuple[Path, ...], output: Path, public: bool, as_of: date | None, config: Path | None) -> None:
    """Write the site, with report.json at its top."""
    started = time.monotonic()
    settings = announced(settings_for(paths, config, as_of, public=public))
    require_apart(output, [*paths, config] if config else paths)
    require_replaceable(output)
    # A cancelled CI job gets the same tidy end as Ctrl-C.
    previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGTERM, previous_handler))
    with progress_line() as show:
        run = Run(paths, settings, progress=show)
        require_apart(output, (file.location for file in run.workspace.files))
        kept = last_build(run, output)
        build = kept or _build(run, output, show)
    for row in run.workspace.skipped:
        if row.reason == NO_MEMORY:
            click.echo(printable(f"warning: {row.path}: {row.reason}"), err=True)
    click.echo(build.summary)
    files, seconds = count(build.files, "file"), time.monotonic() - started
    done = f"Nothing has changed: kept {files}" if kept else f"Wrote {files} in {seconds:.1f} s"
    click.echo(printable(f"{done}. Open {output / 'index.html'}"))
    if build.personal:
        click.echo(printable(build.personal))


def _build(run: Run, output: Path, show: Callable[..., None]) -> Build:
    # Imported late: MkDocs and Jinja would be a good part of a build that has nothing to do.
    from recallboard.formats.wording import build_summary
    from recallboard.privacy.sensitive import personal_notice
    from recallboard.site.output import staged
    from recallboard.site.scanned import scanned_site
    from recallboard.site.writing import write_files

    with staged(output) as folder:
        site = scanned_site(run)
        write_files(site, folder, lambda share: show("Writing pages", share))
    personal = personal_notice(run.published.memory.documents) if run.settings.privacy.public else ""
    build = Build(build_summary(run.published), len(site), personal)
    remember_build(run, output, build)
    return build
