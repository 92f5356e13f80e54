"""A person's word on one entry, which outranks any model's."""

import os
from collections.abc import Mapping
from pathlib import Path

from recallboard.answers.keys import reviewable
from recallboard.answers.records import Overrule
from recallboard.errors import UsageError
from recallboard.model.document import Entry
from recallboard.model.vocabulary import CURATED, Gate, Kind, Outcome
from recallboard.review.packet import Sourced
from recallboard.review.replies import sentence
from recallboard.review.session import Session
from recallboard.review.storing import signature, store

_LONGEST_NUMBER = 10


def overrule(
    session: Session, entry: Entry, kind: Kind | None, gates: Mapping[Gate, Outcome], *, why: str = "", by: str = ""
) -> None:
    """It holds until the entry is edited. What it leaves unsaid stays as the model or the word lists have it."""
    document = session.memory.by_path[entry.path]
    if entry not in reviewable(document):
        raise UsageError(f"{entry.path}:{entry.start} is not an entry that is reviewed, so it has no verdict")
    if gates and (kind or entry.assessment.kind) is not Kind.LESSON and document.layer not in CURATED:
        raise UsageError("outside curated files only lessons are held to the gates; add --kind lesson if it is one")
    record = Overrule(
        path=entry.path,
        entries=session.keys([entry]),
        kind=kind,
        gates=dict(gates),
        why=sentence(why, session.run.masker),
        **signature(session, by, person=True),
    )
    store(session, "overrule", [Sourced(record, (entry,))])


def find_entry(session: Session, wanted: str) -> Entry:
    """By its id, or as PATH:LINE. The path is the report's, or leads from the current folder."""
    memory = session.memory
    if wanted in memory.entry_by_id:
        return memory.entry_by_id[wanted]
    path, _, line = wanted.rpartition(":")
    if line.isdecimal() and len(line) < _LONGEST_NUMBER:
        location = Path(os.path.realpath(path))
        document = memory.by_path.get(path) or next((one for one in memory.documents if one.location == location), None)
        for entry in document.entries if document else ():
            if entry.start <= int(line) <= entry.end:
                return entry
    raise UsageError(f"{session.run.masker.clean(wanted)!r} is neither the id of an entry nor the PATH:LINE of one")
