"""`recallboard review`: let a model or a person judge what word lists can only guess."""

import json
import shlex
import signal
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

import click

from recallboard.cli.options import announced, public_option, settings_options
from recallboard.cli.workspace import current_workspace, say
from recallboard.config import settings_for
from recallboard.errors import RecallboardError, RefusedError, UsageError
from recallboard.model.vocabulary import Gate, Kind, Outcome
from recallboard.pipeline import Run
from recallboard.review import BadAnswerError, Session, accept, next_packet, upkeep, waiting, wording
from recallboard.review.command import Command
from recallboard.review.loop import Step, review_with
from recallboard.review.overruling import find_entry, overrule
from recallboard.review.packet import LARGEST_SIZE, SMALLEST_SIZE, USUAL_SIZE
from recallboard.review.replies import LONGEST_REPLY
from recallboard.review.tasks import TASKS
from recallboard.text.counting import count
from recallboard.workspace.decoding import NotTextError, decode

_GATES = click.Choice([gate.value for gate in Gate])
_ACTIONS = ("next", "answer", "with", "overrule", "again", "prune", "discard")
_GOES_WITH = {
    "format": ("next",),
    "max_packets": ("with",),
    "timeout": ("with",),
    "by": ("answer", "with", "overrule"),
    "person": ("answer",),
    "write": ("prune", "discard"),
    **dict.fromkeys(("kind", "pass", "fail", "why"), ("overrule",)),
}
_TIMEOUT = 600


@click.command("review")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--workspace", metavar="DIR", type=click.Path(path_type=Path), help="The same as one PATH.")
@click.option("--agent", metavar="ID", help="Ask only about this agent's memory.")
@click.option("--next", is_flag=True, help="Print the next packet. Writes nothing.")
@click.option("--format", type=click.Choice(["text", "json"]), help="Of --next. Default: text, the prompt alone.")
@click.option("--answer", metavar="FILE", help="Check and store an answer; - is standard input.")
@click.option("--with", metavar="'COMMAND'", help="Send each packet to this command, and store what it prints.")
@click.option("--max-packets", metavar="N", type=click.IntRange(1), help="Stop --with after so many.")
@click.option(
    "--timeout", metavar="SECONDS", type=click.FloatRange(0, min_open=True), help=f"For one reply. Default: {_TIMEOUT}."
)
@click.option(
    "--size",
    metavar="CHARACTERS",
    type=click.IntRange(SMALLEST_SIZE, LARGEST_SIZE),
    default=USUAL_SIZE,
    show_default=True,
    help="Of one packet. Lower it for a small model.",
)
@click.option("--task", "tasks", multiple=True, type=click.Choice(list(TASKS)), help="Only this task; repeatable.")
@click.option("--withheld", is_flag=True, help="Also show the reviewer withheld files and private passages.")
@click.option("--by", metavar="NAME", help="Who judged, as the site will say.")
@click.option("--person", is_flag=True, help="The answer is a person's, which outranks a model's.")
@click.option("--overrule", metavar="ENTRY", help="Give your own verdict on an entry: an id or PATH:LINE.")
@click.option("--kind", type=click.Choice([kind.value for kind in Kind]), help="With --overrule: what it is.")
@click.option("--pass", multiple=True, type=_GATES, metavar="GATE", help="With --overrule: a gate that it passes.")
@click.option("--fail", multiple=True, type=_GATES, metavar="GATE", help="With --overrule: a gate that it fails.")
@click.option("--why", metavar="TEXT", help="With --overrule: your reason.")
@click.option("--again", is_flag=True, help="Let skipped items wait for review again.")
@click.option("--prune", is_flag=True, help="Drop the answers whose entries are gone.")
@click.option("--discard", metavar="NAME", help="Drop all of one reviewer's answers.")
@click.option("--write", is_flag=True, help="Carry out --prune or --discard, instead of only counting.")
@public_option
@settings_options
def command(
    paths: tuple[Path, ...], workspace: Path | None, public: bool, as_of: date | None, config: Path | None, **given: Any
) -> None:
    """Have a model judge entries and patterns, and store its answers. With no option, say what waits."""
    action = _action(given)
    named = (*paths, *([workspace] if workspace else []))
    folders = named or (current_workspace(),)
    run = Run(folders, announced(settings_for(folders, config, as_of, public=public)), history=False)
    session = Session(run, withheld=given["withheld"], agent=given["agent"])
    cut = {"size": given["size"], "tasks": given["tasks"]}
    kept = {"as_of": as_of, "config": config, "public": public, "agent": session.agent, "withheld": session.withheld}
    match action:
        case "next":
            _print_next(session, cut, as_json=given["format"] == "json")
        case "answer":
            accepted = accept(session, _reply(given["answer"]), by=given["by"] or "", person=given["person"])
            cut["size"] = accepted.size
            session = session.renewed()
            found = waiting(session, **cut)
            hint = wording.what_is_next(session, found, cut["tasks"], accepted.task, _repeated(named, kept | cut))
            say(f"{wording.stored(accepted)} {hint}")
        case "with":
            _loop(session, Command.parse(given["with"], given["timeout"] or _TIMEOUT), cut, given)
        case "overrule":
            _overrule(session, given)
        case "again":
            _carry_out(upkeep.ask_again(session), write=True)
            say("\n".join(wording.estimate(session, waiting(session.renewed(), **cut), cut["tasks"])))
        case "prune":
            _carry_out(upkeep.prune(session), write=given["write"])
        case "discard":
            _carry_out(upkeep.discard(session, given["discard"]), write=given["write"])
        case _:
            _print_status(session, cut, ["", *wording.how_to_go_on(_repeated(named, kept | cut))])


def _action(given: dict[str, Any]) -> str:
    present = {name for name, value in given.items() if value not in (None, False, ())}
    actions = [name for name in _ACTIONS if name in present]
    if len(actions) > 1:
        raise UsageError(f"--{actions[0]} and --{actions[1]} cannot be given together")
    for option, owners in _GOES_WITH.items():
        if option in present and present.isdisjoint(owners):
            raise UsageError(f"--{option.replace('_', '-')} goes with {' or '.join('--' + one for one in owners)}")
    return "".join(actions)


def _repeated(paths: Sequence[Path], options: dict[str, Any]) -> str:
    """The arguments that decide which packet comes next, each after a space."""
    words: list[object] = [*paths]
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if name == "tasks":
            words += [word for task in value for word in ("--task", task)]
        elif value and value != USUAL_SIZE:
            words += [flag] if value is True else [flag, value]
    return "".join(f" {shlex.quote(str(word))}" for word in words)


def _print_status(session: Session, cut: dict[str, Any], how_to_go_on: Sequence[str] = ()) -> None:
    found = waiting(session, **cut)
    advice = how_to_go_on if found else wording.left_out(session)
    say("\n".join([*wording.state(session), *wording.estimate(session, found, cut["tasks"]), *advice]))


def _print_next(session: Session, cut: dict[str, Any], *, as_json: bool) -> None:
    packet = next_packet(session, **cut)
    if as_json:
        click.echo(json.dumps(packet and packet.as_json(), ensure_ascii=False))
    else:
        say(packet.prompt.rstrip() if packet else wording.nothing_waits(session, cut["tasks"]))


def _reply(name: str) -> str:
    try:
        with click.open_file(name, "rb") as stream:
            return decode(stream.read(4 * LONGEST_REPLY + 1)).text
    except OSError as error:
        raise UsageError(f"--answer: {name}: {error.strerror}") from None
    except NotTextError:
        raise BadAnswerError("The answer is not text.") from None


def _loop(session: Session, model: Command, cut: dict[str, Any], given: dict[str, Any]) -> None:
    found, most = waiting(session, **cut), given["max_packets"]
    cap = [f"Stopping after {most:,}."] if found and most else []
    say("\n".join([*wording.estimate(session, found, cut["tasks"]), *cap]))
    if not found:
        return
    failed: list[Step] = []

    def report(step: Step) -> None:
        say(wording.progress(step), aside=not step.accepted)
        failed.extend([] if step.accepted else [step])

    # A cancelled job must stop the model's command too.
    previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        session = review_with(session, model, report, by=given["by"] or "", most=most, **cut)
    except KeyboardInterrupt:
        say("The answers so far are stored. The same command goes on from here.", aside=True)
        raise
    finally:
        signal.signal(signal.SIGTERM, previous_handler)
    _print_status(session, cut)
    if failed:
        failure = RefusedError if all(step.had_reply for step in failed) else RecallboardError
        raise failure(f"no answer was stored for {count(len(failed), 'packet')}; the same command asks again")


def _overrule(session: Session, given: dict[str, Any]) -> None:
    gates = {Gate(gate): Outcome(outcome) for outcome in ("pass", "fail") for gate in given[outcome]}
    if both := set(given["pass"]) & set(given["fail"]):
        raise UsageError(f"{min(both)} cannot both pass and fail")
    if not gates and not given["kind"]:
        raise UsageError("--overrule needs --kind, --pass or --fail")
    entry = find_entry(session, given["overrule"])
    overrule(session, entry, given["kind"] and Kind(given["kind"]), gates, why=given["why"] or "", by=given["by"] or "")
    say(f"Stored your verdict on {entry.path}:{entry.start}. It holds until the entry is edited.")


def _carry_out(plan: upkeep.Plan, *, write: bool) -> None:
    if write:
        plan.carry_out()
    say(wording.planned(plan, done=write))
    if plan.files and not write:
        say("Nothing was written; add --write to do this.", aside=True)
