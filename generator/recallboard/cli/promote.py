"""`recallboard promote`: turn what recurs into an observation, a long-term entry or a skill."""

from typing import get_args

import click

from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.diffs import diff
from recallboard.edit.notes.checks import refuse
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.promoting import find_candidate, propose, queue
from recallboard.errors import UsageError
from recallboard.model.promotion import Candidate
from recallboard.patterns import find_promotion
from recallboard.patterns.drafts import Target
from recallboard.text.counting import count


@click.command("promote")
@click.argument("wanted", metavar="[ID]", required=False)
@click.option("--to", type=click.Choice(get_args(Target)), help="Default: the candidate's next step.")
@click.option("--write", is_flag=True, help="Save the draft instead of only showing it.")
@click.option("--force", is_flag=True, help="Save it although it was promoted before, or is past a load limit.")
@with_workspace(assessed=True)
def command(opened: OpenWorkspace, wanted: str | None, to: Target | None, write: bool, force: bool) -> None:
    """Draft a candidate or a lesson from its evidence, with links to its sources. Without ID, list what waits."""
    if wanted is None and (to or write):
        raise UsageError("say which ID to promote; `recallboard promote` lists them")
    promotion = find_promotion(opened.run.memory, opened.settings)
    if wanted is None:
        say("\n".join(map(_row, queue(opened, promotion))) or "Nothing waits to be promoted.")
        return
    candidate = find_candidate(opened, promotion, wanted)
    target = to or candidate.next_step
    if target == "none":
        raise UsageError(f"{candidate.advice} To promote it all the same, choose with --to.")
    proposal = propose(opened, candidate, target)
    if write:
        refuse(() if force else proposal.objections)
        opened.save(proposal.files)
    say(diff(proposal.files, opened.run.masker))
    if proposal.gaps:
        say(f"The notes do not supply: {', '.join(proposal.gaps)}. The draft marks each gap.", aside=True)
    for objection in () if write else proposal.objections:
        say(objection, aside=True)
    say(f"Saved {proposal.files[0].path}" if write else "Nothing was written; add --write to save this.", aside=True)


def _row(candidate: Candidate) -> str:
    days = count(candidate.days, "day")
    return f"{candidate.id}  --to {candidate.next_step:<11}  {candidate.title} ({days}; {', '.join(candidate.agents)})"
