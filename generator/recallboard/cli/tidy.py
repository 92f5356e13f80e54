"""`recallboard tidy`: clean memory without losing any of it."""

import click

from recallboard.cli.workspace import say, with_desk
from recallboard.lifecycle.desk import Desk
from recallboard.lifecycle.diffs import diff
from recallboard.lifecycle.tidy import plan_tidy


@click.command("tidy")
@click.option("--write", is_flag=True, help="Make the changes instead of only showing them.")
@with_desk(assessed=True)
def command(desk: Desk, write: bool) -> None:
    """Merge duplicates, archive what is expired, finished or covered by a skill, and trim mistakes to their rules.

    Whatever leaves a file goes to an archive first. What is unsure is listed and left.
    Without --agent, every agent is tidied.
    """
    plan = plan_tidy(desk)
    if write:
        desk.save(plan.files)
    if plan.done:
        say(diff(plan.edited.values(), desk.run.masker) + "\n")
        archives = ", ".join(file.path for file in plan.archives.values())
        _say_list(f"{'Archived' if write else 'To be archived'} in {archives}:", plan.done)
    else:
        say("Nothing to tidy.")
    if plan.left:
        _say_list("Left for you to decide:", plan.left)
    if plan.done and not write:
        say("Nothing was written; add --write to make these changes.", aside=True)


def _say_list(title: str, lines: list[str]) -> None:
    say("\n  ".join([title, *lines]))
