"""`recallboard promote`: turn what recurs into an observation, a long-term entry, a shared instruction or a skill."""

from typing import BinaryIO, get_args

import click

from recallboard import limits
from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.promoting import promote, queue
from recallboard.errors import UsageError
from recallboard.model.promotion import Candidate
from recallboard.patterns.drafts import Target
from recallboard.text.counting import count
from recallboard.workspace.decoding import NotTextError, decode


@click.command("promote")
@click.argument("wanted", metavar="[ID]", required=False)
@click.option("--to", type=click.Choice(get_args(Target)), help="Default: the candidate's next step.")
@click.option(
    "--from",
    "source",
    metavar="FILE",
    type=click.File("rb"),
    help="Save this SKILL.md or rule in place of the draft. - reads standard input.",
)
@click.option("--write", is_flag=True, help="Save it instead of only showing it.")
@click.option("--force", is_flag=True, help="Save it despite a failed gate, an earlier promotion or a load limit.")
@with_workspace(assessed=True)
def command(
    opened: OpenWorkspace, wanted: str | None, to: Target | None, source: BinaryIO | None, write: bool, force: bool
) -> None:
    """Draft a candidate or a lesson from its evidence, with links to its sources. Without ID, list what waits."""
    if wanted is None:
        if to or write or source:
            raise UsageError("say which ID to promote; `recallboard promote` lists them")
        say("\n".join(map(_row, queue(opened))) or "Nothing waits to be promoted.")
        return
    promoted = promote(opened, wanted, to, text=_text(source) if source else None, write=write, force=force)
    say(promoted.diff)
    say("\n".join(promoted.remarks), aside=True)


def _text(source: BinaryIO) -> str:
    data = source.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise UsageError(f"--from: the file has over {limits.FILE_BYTES:,} bytes")
    try:
        return decode(data).text
    except NotTextError as error:
        raise UsageError("--from: the file is not text") from error


def _row(candidate: Candidate) -> str:
    days = count(candidate.days, "day")
    about = f"{days}; {', '.join(candidate.agents)}{'' if candidate.is_sure else '; possible'}"
    return f"{candidate.id}  --to {candidate.next_step:<12}  {candidate.title} ({about})"
