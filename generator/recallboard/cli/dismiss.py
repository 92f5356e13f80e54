"""`recallboard dismiss`: take a candidate off the queue."""

import click

from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.dismissing import dismiss
from recallboard.edit.open_workspace import OpenWorkspace


@click.command("dismiss")
@click.argument("wanted", metavar="ID")
@with_workspace(assessed=True)
def command(opened: OpenWorkspace, wanted: str) -> None:
    """Take a candidate or a lesson off the promotion queue for good. Its id is listed in the settings."""
    say("\n".join(dismiss(opened, wanted)))
