"""What a review's steps say to the user, at a terminal or through a tool."""

from collections.abc import Sequence

from recallboard.model.review import CLAUDE_CODE
from recallboard.review.exchange import Accepted, Waiting, on_request
from recallboard.review.loop import Step
from recallboard.review.session import Session
from recallboard.review.upkeep import Plan, exposed
from recallboard.text.counting import count

_MOST_DAMAGED = 10
_OPENING = ("read", "group")
"""The tasks whose answers make work for others."""


def state(session: Session) -> list[str]:
    """How much is reviewed, and what is wrong with the stored answers."""
    review = session.memory.review
    coverage = review.coverage_of()
    lines = [f"Reviewed: {coverage.reviewed:,} of {count(coverage.entries, 'entry', 'entries')}."]
    if skipped := len(session.answers.skipped):
        lines.append(f"Skipped: {count(skipped, 'item')}. `recallboard review --again` asks about them again.")
    lines += [
        f"{one.path}:{one.line} is damaged and was skipped. {one.reason}" for one in review.damaged[:_MOST_DAMAGED]
    ]
    if more := review.damaged[_MOST_DAMAGED:]:
        lines.append(f"So were {count(len(more), 'more line')}.")
    if stale := exposed(session):
        lines.append(
            f"Git can see {count(stale, 'stored line')} about notes that are now private. "
            "`recallboard review --prune --write` takes them out."
        )
    return lines


def nothing_waits(session: Session, tasks: Sequence[str] = ()) -> str:
    """Names the part that was asked about, since the rest may still wait."""
    in_tasks = f" in {' or '.join(dict.fromkeys(tasks))}" if tasks else ""
    of_agent = f" for {session.agent}" if session.agent else ""
    return f"Nothing waits for review{in_tasks}{of_agent}."


def estimate(session: Session, waiting: Sequence[Waiting], tasks: Sequence[str]) -> list[str]:
    if not waiting:
        return [nothing_waits(session, tasks)]
    packets, tokens = sum(one.packets for one in waiting), sum(one.tokens for one in waiting)
    lines = [f"Waiting: {count(packets, 'packet')}, about {tokens:,} tokens."]
    lines += [f"  {one.task:<8} {one.items} in {count(one.packets, 'packet')}" for one in waiting]
    if waiting[0].task in _OPENING:
        lines.append("Their answers lead to some smaller packets, for patterns, digests and drafts.")
    return lines


def left_out(session: Session) -> list[str]:
    """For when nothing else waits."""
    lines = [f"  --task {task:<8} {items}" for task, items in on_request(session).items()]
    return ["To save tokens, lesser or older items are asked about only on request:", *lines] if lines else []


def what_is_next(
    session: Session, waiting: Sequence[Waiting], tasks: Sequence[str], answered: str, arguments: str
) -> str:
    """`answered` names a task. Its answer can open later ones, so that the count need not fall."""
    packets = sum(one.packets for one in waiting)
    if not packets:
        return "\n".join([nothing_waits(session, tasks), *left_out(session)])
    each = ", ".join(f"{one.packets:,} {one.task}" for one in waiting)
    opens = " Answers open packets of later tasks." if answered in _OPENING and waiting[-1].task != answered else ""
    return f"Still waiting: {count(packets, 'packet')} ({each}).{opens} `recallboard review{arguments} --next` goes on."


def how_to_go_on(arguments: str = "") -> list[str]:
    """`arguments` are those that every further call needs, each after a space."""
    return [
        "An agent reviews by repeating these two until nothing waits:",
        f"  recallboard review{arguments} --next",
        f"  recallboard review{arguments} --answer FILE --by MODEL",
        "Or send every packet to a model's command, with its tools off. For Claude Code:",
        f"  recallboard review{arguments} --with '{CLAUDE_CODE}'",
    ]


def stored(accepted: Accepted) -> str:
    what = f"Skipped {accepted.items}" if accepted.skipped else f"Stored the answer on {accepted.items}"
    return f"{what}." + (" What rests on private notes is kept out of git." if accepted.private_files else "")


def progress(step: Step) -> str:
    outcome = stored(step.accepted) if step.accepted else f"Nothing was stored. {step.problem}"
    return f"Packet {step.number} ({step.packet.task.name}, about {step.packet.tokens:,} tokens): {outcome}"


def planned(plan: Plan, *, done: bool) -> str:
    parts = [
        (plan.removed, "removed" if done else "to remove"),
        (plan.trimmed, ("cleared" if done else "to clear") + " of entries that are gone"),
        (plan.hidden, ("moved" if done else "to move") + " out of git"),
    ]
    said = [f"{count(number, 'line')} {what}" for number, what in parts if number]
    return f"Stored answers: {'; '.join(said)}." if said else "No stored answer needs to change."
