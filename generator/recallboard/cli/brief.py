"""`recallboard brief`: what an agent should read when a session starts."""

import click

from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.recall.brief import brief, may_be_in_brief


@click.command("brief")
@click.option("--budget", metavar="TOKENS", type=click.IntRange(1), help="Default: the setting recall.brief_budget.")
@with_workspace()
def command(opened: OpenWorkspace, budget: int | None) -> None:
    """Print the start-up pack: identity, mistake rules, state, the last two days, long-term memory and knowledge.

    Past the budget, the lowest priority is dropped first, and named.
    """
    memory = opened.run.memory_of(file for file in opened.files_of(opened.agent) if may_be_in_brief(file, opened.today))
    say(brief(memory, opened.id_of(opened.agent), budget or opened.settings.recall.brief_budget))
