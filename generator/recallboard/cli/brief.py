"""`recallboard brief`: what an agent should read when a session starts."""

import click

from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.recall.commands import NOTHING_MISSING, brief_for


@click.command("brief")
@click.option(
    "--missing",
    is_flag=True,
    help="Only what the runtime does not load: mistake rules, recurring failures, open work, cut lines and doubts.",
)
@click.option(
    "--budget",
    metavar="TOKENS",
    type=click.IntRange(1),
    help="Default: the setting recall.brief_budget; with --missing, at most 2,400.",
)
@with_workspace(assessed="missing")
def command(opened: OpenWorkspace, missing: bool, budget: int | None) -> None:
    """Print the start-up pack: identity, mistake rules, state, the last two days, long-term memory and knowledge.

    Past the budget, the lowest priority is dropped first, and named.
    """
    text = brief_for(opened, missing=missing, budget=budget)
    say(text or NOTHING_MISSING, aside=not text)
