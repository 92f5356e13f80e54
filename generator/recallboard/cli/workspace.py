"""The options that the lifecycle commands share, and their way of printing."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from pathlib import Path
from typing import Any

import click

from recallboard.cli.options import settings_options
from recallboard.config import settings_for
from recallboard.lifecycle.desk import Desk
from recallboard.text.terminal import printable

agent_option = click.option("--agent", metavar="ID", help="Which agent, where there are several.")


def with_desk(**needs: bool) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds --workspace, --agent, --as-of and --config, and passes a Desk, opened with `needs`, first."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @click.option(
            "--workspace",
            metavar="DIR",
            type=click.Path(path_type=Path),
            default=".",
            help="The folder that holds the memory. Default: the current one.",
        )
        @agent_option
        @settings_options
        @wraps(command)
        def opened(workspace: Path, agent: str | None, as_of: date | None, config: Path | None, **rest: Any) -> None:
            settings = settings_for([workspace], config, as_of)
            command(Desk(workspace, settings, agent, **needs), **rest)

        return opened

    return decorate


def say(text: str, *, aside: bool = False) -> None:
    """Results go to standard output, asides to standard error. Memory text cannot act on the terminal."""
    click.echo(printable(text), err=aside)
