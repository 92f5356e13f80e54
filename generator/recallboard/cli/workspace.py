"""The options that the lifecycle commands share, and their way of printing."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from pathlib import Path
from typing import Any

import click

from recallboard.cli.options import announced, settings_options
from recallboard.config import settings_for
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.text.terminal import printable
from recallboard.workspace.names import MEMORY_FOLDERS

_PARTS = MEMORY_FOLDERS | {"skills", ".learnings"}
_SIGNS = ("SOUL.md", "AGENTS.md", "CLAUDE.md", "IDENTITY.md")
_MOST_NAMED = 3

workspace_option = click.option(
    "--workspace",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="The folder that holds the memory. Default: the current one, or the agent's that it is part of.",
)
agent_option = click.option("--agent", metavar="ID", help="Which agent, where there are several.")


def with_workspace(**needs: bool | str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds --workspace, --agent, --as-of and --config, and passes an OpenWorkspace, opened with `needs`, first.

    A need that is given as a name holds when the flag of that name is set.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @workspace_option
        @agent_option
        @settings_options
        @wraps(command)
        def run(
            workspace: Path | None, agent: str | None, as_of: date | None, config: Path | None, **rest: Any
        ) -> None:
            folder = workspace or current_workspace()
            settings = settings_for([folder], config, as_of)
            # An agent runs these all day, so only settings from outside its folder are worth a line.
            if not config and any(file.parent != folder.resolve() for file in settings.files):
                announced(settings)
            wanted = {need: rest[value] if isinstance(value, str) else value for need, value in needs.items()}
            opened = OpenWorkspace(folder, settings, agent, **wanted)
            _name_unread(opened)
            command(opened, **rest)

        return run

    return decorate


def current_workspace() -> Path:
    """In an agent's `memory/` or `skills/`, that agent's folder: a second memory must not start there."""
    here = Path.cwd()
    for part in (here, *here.parents):
        if part.name.lower() in _PARTS and any((part.parent / name).is_file() for name in _SIGNS):
            return part.parent
        if any((part / name).is_file() for name in _SIGNS):
            break
    return Path()


def _name_unread(opened: OpenWorkspace) -> None:
    agent = opened.named.id if opened.named else None
    unread = [row for row in opened.workspace.skipped if row.unreadable and (not agent or row.agent in (agent, None))]
    for row in unread[:_MOST_NAMED]:
        say(opened.run.masker.clean(f"{row.path} was not read. {row.reason}"), aside=True)
    if more := unread[_MOST_NAMED:]:
        say(f"Nor were {len(more)} more; `recallboard check --select unreadable` lists them.", aside=True)


def say(text: str, *, aside: bool = False) -> None:
    """Results go to standard output, asides to standard error. Memory text cannot act on the terminal."""
    click.echo(printable(text), err=aside)
