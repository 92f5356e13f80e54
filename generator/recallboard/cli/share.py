"""`recallboard share`: copy one person's publishable memory into the team's folder."""

import os
import shlex
from datetime import date
from pathlib import Path

import click

from recallboard.cli.options import announced, paths_argument, public_option, settings_options
from recallboard.config import settings_for
from recallboard.edit.storage import TextFile, locked
from recallboard.errors import UsageError
from recallboard.pipeline import Run
from recallboard.privacy.sensitive import personal_notice
from recallboard.share import Selection, Update, plan_update, select, write_update
from recallboard.share.selection import Copy
from recallboard.text.counting import count
from recallboard.text.terminal import printable

_LONGEST_NAME = 60
_MOST_FOR_ONE_REASON = 20


@click.command("share")
@paths_argument
@click.option(
    "--to",
    "team",
    metavar="DIR",
    required=True,
    type=click.Path(path_type=Path, file_okay=False),
    help="The team's folder.",
)
@click.option("--as", "person", metavar="NAME", required=True, help="Your name, as the site shows it.")
@click.option("--preview", "--dry-run", is_flag=True, help="List what would be sent and held back, and write nothing.")
@click.option("--include-local", is_flag=True, help="Also send files that git ignores, or that only you may read.")
@click.option("--prune", is_flag=True, help="Also remove what you shared earlier from other PATHs.")
@click.option("--overwrite", is_flag=True, help="Replace copies that were edited in the team's folder.")
@public_option
@settings_options
def command(
    paths: tuple[Path, ...],
    team: Path,
    person: str,
    preview: bool,
    include_local: bool,
    prune: bool,
    overwrite: bool,
    public: bool,
    as_of: date | None,
    config: Path | None,
) -> None:
    """Copy your publishable memory into a folder of the team's repository.

    Credentials are masked, private files and passages stay behind, and home paths become `~`.
    A rerun updates your copy and no one else's.
    """
    person = " ".join(person.split())
    if not (any(map(str.isalnum, person)) and person.isprintable() and len(person) <= _LONGEST_NAME):
        raise UsageError(f"--as: give a name of at most {_LONGEST_NAME} characters, such as Ana")
    run = Run(paths, announced(settings_for(paths, config, as_of, public=public)))
    real = Path(os.path.realpath(team))
    selection = select(run, real, include_local=include_local)
    if not selection.agents:
        raise UsageError(
            "this is memory that was already shared; give the folder that holds your own, such as ~/.claude"
        )
    with locked([real]):
        update = plan_update(selection, real, person, prune=prune, overwrite=overwrite)
        if not preview:
            write_update(update)
    click.echo(printable("\n".join(_account(selection, update, team, preview=preview))))


def _account(selection: Selection, update: Update, team: Path, *, preview: bool) -> list[str]:
    folder = team / update.folder.name
    changed = [(file, copy) for file, copy in update.files if file.changed]
    lines = _listed("To send:" if preview else "Sent:", [_sent(file, copy) for file, copy in changed])
    lines += _listed(
        "To remove:" if preview else "Removed, though git's history keeps it:", [one.path for one in update.removed]
    )
    lines += _listed("Held back:", _held_back(selection))
    lines += _listed("Shared earlier from elsewhere, and kept; --prune removes it:", update.kept)
    lines += filter(None, [personal_notice([copy.shown for _, copy in changed])])
    unchanged = len(update.files) - len(changed)
    totals = f"{count(len(changed), 'file')} {'to send' if preview else 'sent'}, {unchanged:,} unchanged"
    lines.append(f"{folder}: {totals}, {len(selection.held_back):,} held back.")
    if preview:
        lines.append("Nothing was written; leave out --preview to share.")
    elif changed or update.removed:
        lines.append(
            f"Read the copy, then commit it. `recallboard build {shlex.quote(str(team))}` shows the team's site."
        )
    return lines


def _sent(file: TextFile, copy: Copy) -> str:
    source = copy.source
    notes = ["new" if file.original is None else "changed"]
    notes += [f"{count(len(source.secrets), 'credential')} masked"] if source.secrets else []
    notes += [f"{count(len(source.private_lines), 'private line')} left out"] if source.private_lines else []
    return f"{file.path}  ({', '.join(notes)})"


def _held_back(selection: Selection) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for path, reason in selection.held_back.items():
        by_reason.setdefault(reason, []).append(path)
    rows = []
    for reason, paths in by_reason.items():
        rows += [f"{path}  {reason}" for path in paths[:_MOST_FOR_ONE_REASON]]
        rows += [f"and {len(more):,} more for that reason"] if (more := paths[_MOST_FOR_ONE_REASON:]) else []
    return rows


def _listed(title: str, rows: list[str]) -> list[str]:
    return [title, *(f"  {row}" for row in rows)] if rows else []
