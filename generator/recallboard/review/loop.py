"""The unattended review: each packet goes to a command, and each good answer is stored at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from recallboard.review.command import Command, CommandError
from recallboard.review.exchange import Accepted, accept_for, packets
from recallboard.review.packet import USUAL_SIZE, Packet
from recallboard.review.replies import BadAnswerError, find_answer, sentence
from recallboard.review.session import Session

MOST_FAILURES_IN_A_ROW = 3


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    packet: Packet
    accepted: Accepted | None
    problem: str = ""
    """Why nothing was stored."""
    had_reply: bool = True


def review_with(
    session: Session,
    command: Command,
    report: Callable[[Step], object],
    *,
    by: str = "",
    most: int | None = None,
    size: int = USUAL_SIZE,
    tasks: Sequence[str] = (),
) -> Session:
    """A packet that fails still waits afterwards, for the next run. Gives the session as it then stands."""
    asked: set[tuple[str, str]] = set()
    failures = 0
    for number in count(1) if most is None else range(1, most + 1):
        packet = next(packets(session, size=size, tasks=tasks, without=asked), None)
        if packet is None or failures == MOST_FAILURES_IN_A_ROW:
            break
        asked.update((packet.task.name, item.key) for item in packet.batch)
        try:
            step = Step(number, packet, _answered(session, packet, command, by or command.reviewer))
        except BadAnswerError as error:
            step = Step(number, packet, None, f"Two answers were refused. {sentence(str(error), session.run.masker)}")
        except CommandError as error:
            lines = sentence("".join(error.complaint.strip().splitlines()[-1:]), session.run.masker)
            step = Step(number, packet, None, f"{error} It said: {lines}" if lines else str(error), had_reply=False)
        report(step)
        failures = 0 if step.accepted else failures + 1
        session = session.renewed() if step.accepted else session
    return session


def _answered(session: Session, packet: Packet, command: Command, by: str) -> Accepted:
    try:
        return accept_for(session, packet, find_answer(command.ask(packet.prompt)), by=by)
    except BadAnswerError as error:
        again = f"{packet.prompt}\nAn earlier reply was refused. {error} Give the whole answer again, mended.\n"
        return accept_for(session, packet, find_answer(command.ask(again)), by=by)
