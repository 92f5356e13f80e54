"""`recallboard brief`: what an agent should read when a session starts."""

import click

from recallboard.cli.workspace import say, with_desk
from recallboard.lifecycle.brief import brief, may_be_in_brief
from recallboard.lifecycle.desk import Desk


@click.command("brief")
@click.option("--budget", metavar="TOKENS", type=click.IntRange(1), help="Default: the setting recall.brief_budget.")
@with_desk()
def command(desk: Desk, budget: int | None) -> None:
    """Print the start-up pack: identity, mistake rules, state, the last two days, long-term memory and knowledge.

    Past the budget, the lowest priority is dropped first, and named.
    """
    memory = desk.run.memory_of(file for file in desk.files_of(desk.agent) if may_be_in_brief(file, desk.today))
    say(brief(memory, desk.id_of(desk.agent), budget or desk.settings.recall.brief_budget))
