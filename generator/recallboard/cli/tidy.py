"""`recallboard tidy`: clean memory without losing any of it."""

import click

from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.tidy import NOTHING, tidy


@click.command("tidy")
@click.option("--write", is_flag=True, help="Make the changes instead of only showing them.")
@click.option(
    "--fit", is_flag=True, help="Also bring start-up files under their limits, by moving text to topic files."
)
@click.option("--reviewed", is_flag=True, help="Also archive the duplicates and conflicts that a review has settled.")
@with_workspace(assessed=True)
def command(opened: OpenWorkspace, write: bool, fit: bool, reviewed: bool) -> None:
    """Archive what is provably doubled, expired, finished or covered by a skill, and trim mistakes to their rules.

    Whatever leaves a file goes to an archive first. What is unsure is listed and left.
    Without --agent, every agent is tidied.
    """
    lines = tidy(opened, write=write, fit=fit, reviewed=reviewed)
    say("\n".join(lines))
    if lines[0] != NOTHING and not write:
        say("Nothing was written; add --write to make these changes.", aside=True)
