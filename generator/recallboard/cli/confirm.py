"""`recallboard confirm`: re-verify one entry."""

import click

from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.repairs import confirm


@click.command("confirm")
@click.argument("entry")
@with_workspace()
def command(opened: OpenWorkspace, entry: str) -> None:
    """Record that you have checked one entry today, and that it still holds. ENTRY is its id, or PATH:LINE."""
    say("\n".join(confirm(opened, entry)))
