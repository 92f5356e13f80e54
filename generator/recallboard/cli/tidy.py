"""`recallboard tidy`: clean memory without losing any of it."""

import click

from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.diffs import diff
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.tidy import plan_tidy


@click.command("tidy")
@click.option("--write", is_flag=True, help="Make the changes instead of only showing them.")
@with_workspace(assessed=True)
def command(opened: OpenWorkspace, write: bool) -> None:
    """Merge duplicates, archive what is expired, finished or covered by a skill, and trim mistakes to their rules.

    Whatever leaves a file goes to an archive first. What is unsure is listed and left.
    Without --agent, every agent is tidied.
    """
    plan = plan_tidy(opened)
    if write:
        opened.save(plan.files)
    if plan.done:
        say(diff(plan.edited.values(), opened.run.masker) + "\n")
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
