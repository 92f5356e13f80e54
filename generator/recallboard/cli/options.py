"""Arguments and options that several commands share."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def _to_date(context: click.Context, option: click.Parameter, value: str | None) -> date | None:
    try:
        return None if value is None else date.fromisoformat(value)
    except ValueError:
        raise click.BadParameter(f"{value!r} is not a date such as 2026-03-20") from None


def settings_options(command: Command) -> Command:
    """Adds the parameters `as_of` and `config`."""
    as_of = click.option("--as-of", metavar="DATE", callback=_to_date, help="Stand in for today, as YYYY-MM-DD.")
    config = click.option(
        "--config", metavar="FILE", type=click.Path(path_type=Path), help="Settings. Default: recallboard.toml."
    )
    return as_of(config(command))


def paths_argument(command: Command) -> Command:
    """Adds the parameter `paths`, which is never empty."""
    return click.argument(
        "paths",
        metavar="[PATH]...",
        nargs=-1,
        type=click.Path(path_type=Path),
        callback=lambda _context, _argument, given: given or (Path(),),
    )(command)
