"""`recallboard forget`: archive one entry."""

import click

from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.repairs import forget


@click.command("forget")
@click.argument("entry")
@with_workspace()
def command(opened: OpenWorkspace, entry: str) -> None:
    """Move one entry to the archive, at once. ENTRY is its id, or PATH:LINE."""
    say("\n".join(forget(opened, entry)))
