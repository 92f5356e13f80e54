"""The exchange: what waits, the next packet, and the answer to one."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Any

from recallboard.review.packet import LARGEST_SIZE, SMALLEST_SIZE, USUAL_SIZE, Item, Packet, Task, skipped
from recallboard.review.replies import BadAnswerError, find_answer
from recallboard.review.session import Session
from recallboard.review.storing import signature, store
from recallboard.review.tasks import TASKS

_PACKET_ID = re.compile(r"([a-z]+)-([0-9a-f]{8})-([1-9]\d{0,3})-(\d{1,6})-[0-9a-f]{6}")
_NEARLY_FULL, _SMALLEST_REST = 0.85, 0.2


@dataclass(frozen=True, slots=True)
class Waiting:
    task: str
    items: str
    """Such as "3 entries"."""
    packets: int
    tokens: int


@dataclass(frozen=True, slots=True)
class Accepted:
    task: str
    items: str
    """Such as "3 entries"."""
    skipped: bool
    private_files: int
    """Of those that were written, how many are kept out of git."""
    size: int
    """That its packet was cut to."""


def waiting(session: Session, *, size: int = USUAL_SIZE, tasks: Sequence[str] = ()) -> list[Waiting]:
    """As things stand: each task's answers can make work for the tasks after it."""
    found = []
    for task, of_task in groupby(packets(session, size=size, tasks=tasks), key=lambda packet: packet.task):
        cut = list(of_task)
        items = sum(len(packet.batch) for packet in cut)
        found.append(Waiting(task.name, task.counted(items), len(cut), sum(packet.tokens for packet in cut)))
    return found


def on_request(session: Session) -> dict[str, str]:
    """By task, what is asked about only when that task is named, such as "3 weeks"."""
    found = {
        task: sum(item.on_request for item in _of_agent(session, _open_items(session, task), session.agent))
        for task in TASKS.values()
    }
    return {task.name: task.counted(items) for task, items in found.items() if items}


def packets(
    session: Session, *, size: int = USUAL_SIZE, tasks: Sequence[str] = (), without: Container[tuple[str, str]] = ()
) -> Iterator[Packet]:
    """All that wait, but for the items that `without` names by their task and key."""
    for task in _chosen(tasks):
        items = [item for item in _open_items(session, task) if (task.name, item.key) not in without]
        items = _of_agent(session, items, session.agent)
        items = items if tasks else [item for item in items if not item.on_request]
        for batch in _batches(items, task.room_for_items(session, items, task.room(size)), task.most_items):
            yield Packet(task, batch, task.question(session, batch, task.room(size)), size)


def next_packet(session: Session, *, size: int = USUAL_SIZE, tasks: Sequence[str] = ()) -> Packet | None:
    """It writes nothing, and gives the same packet until that is answered."""
    return next(packets(session, size=size, tasks=tasks), None)


def accept(session: Session, reply: str, *, by: str = "", person: bool = False) -> Accepted:
    """Stores the answer in a reply, whole or not at all. Use `session.renewed()` afterwards."""
    answer = find_answer(reply)
    return accept_for(session, _packet_named(session, answer["packet"]), answer, by=by, person=person)


def accept_for(
    session: Session, packet: Packet, answer: Mapping[str, Any], *, by: str = "", person: bool = False
) -> Accepted:
    if answer["packet"] != packet.id:
        raise BadAnswerError(f'The answer names another packet. Its "packet" must be "{packet.id}".')
    signed, is_skipped = signature(session, by, person=person), answer.get("skip") is True
    records = skipped(packet.task.name, packet.batch, signed) if is_skipped else packet.question.records(answer, signed)
    files = store(session, packet.task.name, list(records))
    private = sum(file.location.parent.name == "private" for file in files)
    return Accepted(packet.task.name, packet.task.counted(len(packet.batch)), is_skipped, private, packet.size)


def _chosen(names: Sequence[str]) -> list[Task]:
    return [task for task in TASKS.values() if not names or task.name in names]


def _open_items(session: Session, task: Task) -> list[Item]:
    return [item for item in task.waiting(session) if (task.name, item.key) not in session.answers.skipped]


def _of_agent(session: Session, items: Sequence[Item], agent: str | None) -> list[Item]:
    return [item for item in items if agent is None or any(agent in session.agents(entry) for entry in item.entries)]


def _batches(items: Sequence[Item], room: int, most: int) -> Iterator[Sequence[Item]]:
    for _, found in groupby(items, key=lambda item: item.apart):
        together = list(found)
        used = [0, *accumulate(len(item.text) + item.size for item in together)]
        start = 0
        while start < len(together):
            end = min(max(bisect_right(used, used[start] + room) - 1, start + 1), start + most)
            if end < len(together):
                # The last packet is left enough to be worth its instructions.
                full = min(used[end], used[-1] - _SMALLEST_REST * room) - used[start]
                near = [at for at in range(start + 1, end + 1) if _NEARLY_FULL * full <= used[at] - used[start] <= full]
                end = max(near, key=lambda at: (_break(together[at - 1], together[at]), at), default=end)
            yield together[start:end]
            start = end


def _break(before: Item, after: Item) -> tuple[bool, bool]:
    """A packet best ends with a note, and next best with a section."""
    one, other = before.entries[0], after.entries[0]
    return one.path != other.path, one.path == other.path and one.section != other.section


def _packet_named(session: Session, name: object) -> Packet:
    """Cuts it again from what its id says. Changes to other notes since it was printed make no difference."""
    parts = _PACKET_ID.fullmatch(name) if isinstance(name, str) else None
    if not parts or parts[1] not in TASKS or not SMALLEST_SIZE <= int(parts[4]) <= LARGEST_SIZE:
        raise BadAnswerError('"packet" is not the id of a packet. Copy it from the last line of the prompt.')
    task, count, size = TASKS[parts[1]], int(parts[3]), int(parts[4])
    items = _open_items(session.with_withheld(), task)
    for at, item in enumerate(items):
        if item.key.startswith(parts[2]):
            for agent in dict.fromkeys([None, *(agent for entry in item.entries for agent in session.agents(entry))]):
                batch = _of_agent(session, items[at:], agent)[:count]
                packet = Packet(task, batch, task.question(session, batch, task.room(size)), size)
                if packet.id == name:
                    return packet
    raise BadAnswerError(
        "That packet no longer waits: it has been answered, or its notes have changed. "
        "`recallboard review --next` prints the one that does."
    )
