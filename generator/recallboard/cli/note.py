"""`recallboard note`: write one entry."""

import re
import sys

import click

from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.notes import Note, Work, write_note
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.errors import UsageError
from recallboard.model.vocabulary import Layer

_LAYERS = (Layer.DAILY, Layer.LONGTERM, Layer.MISTAKES, Layer.OBSERVATIONS, Layer.STATE)


@click.command("note")
@click.argument("text")
@click.option("--to", type=click.Choice([layer.value for layer in _LAYERS]), help="The layer. Default: daily.")
@click.option("--title", default="", help="A heading for the entry.")
@click.option("--context", default="", help="The situation in which it holds.")
@click.option("--conclusion", default="", help="The cause, fix or decision.")
@click.option("--lesson", default="", help="What to do differently.")
@click.option("--next-step", "--next", "next_step", default="", help="What to do next.")
@click.option("--files", default="", help="The files that changed.")
@click.option("--project", default="", help="The project that it belongs to.")
@click.option("--tag", "--tags", "tags", multiple=True, help="A tag, or several with commas. May be repeated.")
@click.option("--decision", is_flag=True, help="Add it to the decisions in state, and to the daily note.")
@click.option("--pending", is_flag=True, help="Add it to the pending items in state, and to the daily note.")
@click.option("--done", is_flag=True, help="Take this task out of state, and say so in the daily note.")
@click.option(
    "--replaces", metavar="ENTRY", help="Archive this entry, an id or PATH:LINE, and put the note in its place."
)
@click.option("--force", is_flag=True, help="Write it despite a failed gate, a duplicate, a conflict or a load limit.")
@with_workspace(may_be_empty=True)
def command(
    opened: OpenWorkspace,
    text: str,
    to: str | None,
    title: str,
    tags: tuple[str, ...],
    decision: bool,
    pending: bool,
    done: bool,
    replaces: str | None,
    force: bool,
    **parts: str,
) -> None:
    """Write TEXT into memory, with today's date. For TEXT, - reads standard input.

    A note to longterm, mistakes or observations must pass the five gates, say something new, contradict nothing and
    fit its file. A planted order is refused there, and a credential everywhere.
    """
    work = [kind for kind, chosen in ((Work.DECISION, decision), (Work.PENDING, pending), (Work.DONE, done)) if chosen]
    if len(work) > 1:
        raise UsageError("give only one of --decision, --pending and --done; each writes to state and the daily note")
    if text == "-":
        text = sys.stdin.buffer.read().decode("utf-8-sig", errors="surrogateescape")
    names = tuple(name for given in tags for name in re.split(r"[,，]|\s+(?=#)", given) if name.strip("# "))
    note, layer = Note(text, title, parts, names), Layer(to) if to else None
    say("\n".join(write_note(opened, note, layer, *work, replaces=replaces, force=force)))
