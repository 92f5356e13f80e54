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
from recallboard.sources.names import MEMORY_FOLDERS
from recallboard.text.terminal import printable

_PARTS = MEMORY_FOLDERS | {"skills", ".learnings"}
_SIGNS = ("SOUL.md", "AGENTS.md", "CLAUDE.md", "IDENTITY.md")
_MOST_NAMED = 3

agent_option = click.option("--agent", metavar="ID", help="Which agent, where there are several.")


def with_desk(**needs: bool) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds --workspace, --agent, --as-of and --config, and passes a Desk, opened with `needs`, first."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @click.option(
            "--workspace",
            metavar="DIR",
            type=click.Path(path_type=Path),
            help="The folder that holds the memory. Default: the current one, or the agent's that it is part of.",
        )
        @agent_option
        @settings_options
        @wraps(command)
        def opened(
            workspace: Path | None, agent: str | None, as_of: date | None, config: Path | None, **rest: Any
        ) -> None:
            folder = workspace or _current_workspace()
            desk = Desk(folder, settings_for([folder], config, as_of), agent, **needs)
            _name_unread(desk)
            command(desk, **rest)

        return opened

    return decorate


def _current_workspace() -> Path:
    """In an agent's `memory/` or `skills/`, that agent's folder: a second memory must not start there."""
    here = Path.cwd()
    for part in (here, *here.parents):
        if part.name.lower() in _PARTS and any((part.parent / name).is_file() for name in _SIGNS):
            return part.parent
        if any((part / name).is_file() for name in _SIGNS):
            break
    return Path()


def _name_unread(desk: Desk) -> None:
    agent = desk.named.id if desk.named else None
    unread = [row for row in desk.workspace.skipped if row.unreadable and (not agent or row.agent in (agent, None))]
    for row in unread[:_MOST_NAMED]:
        say(desk.run.masker.clean(f"{row.path} was not read. {row.reason}"), aside=True)
    if more := unread[_MOST_NAMED:]:
        say(f"Nor were {len(more)} more; `recallboard check --select unreadable` lists them.", aside=True)


def say(text: str, *, aside: bool = False) -> None:
    """Results go to standard output, asides to standard error. Memory text cannot act on the terminal."""
    click.echo(printable(text), err=aside)
