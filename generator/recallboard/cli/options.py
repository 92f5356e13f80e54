"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from recallboard import cache
from recallboard.config import Settings, settings_notice
from recallboard.config.as_of import as_of_day
from recallboard.text.terminal import printable

Command = TypeVar("Command", bound=Callable[..., Any])

public_option = click.option(
    "--public", is_flag=True, help="Also mask personal details, and show deleted text as counts only."
)


def settings_options(command: Command) -> Command:
    """Adds the parameters `as_of` and `config`, and the flag --no-cache."""
    as_of = click.option(
        "--as-of",
        metavar="DATE",
        callback=lambda _context, _option, given: as_of_day(given, "--as-of"),
        help="Stand in for today, as YYYY-MM-DD.",
    )
    config = click.option(
        "--config", metavar="FILE", type=click.Path(path_type=Path), help="Settings. Default: recallboard.toml."
    )
    no_cache = click.option(
        "--no-cache", is_flag=True, expose_value=False, callback=_use_cache, help="Neither read nor write the cache."
    )
    return as_of(config(no_cache(command)))


def announced(settings: Settings) -> Settings:
    """Says on standard error which settings were read."""
    if notice := settings_notice(settings):
        click.echo(printable(notice), err=True)
    return settings


def _use_cache(context: click.Context, _option: click.Parameter, no_cache: bool) -> None:
    if not no_cache:
        context.with_resource(cache.enabled())


def paths_argument(command: Command) -> Command:
    """Adds the parameter `paths`, which is never empty."""
    return click.argument(
        "paths",
        metavar="[PATH]...",
        nargs=-1,
        type=click.Path(path_type=Path),
        callback=lambda _context, _argument, given: given or (Path(),),
    )(command)
