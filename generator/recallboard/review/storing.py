"""Writes answers beside the memory, each record as privately as its sources ask."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from recallboard.answers.records import LONGEST_NAME, VERSION, AnyRecord
from recallboard.answers.store import FOLDER, PRIVATE_FOLDER, SUFFIX
from recallboard.edit.storage import Privacy, TextFile, locked, make_private, real_location, save
from recallboard.errors import RefusedError
from recallboard.model.urls import short_hash
from recallboard.review.packet import Signature, Sourced
from recallboard.review.replies import sentence
from recallboard.review.session import Session

_IGNORE_ALL = ("# Answers about private notes stay on this machine.", "*")


def signature(session: Session, by: str, *, person: bool) -> Signature:
    latest = max((one.record.round for one in session.answers.stored), default=0)
    name = sentence(by, session.run.masker, LONGEST_NAME) or ("a person" if person else "an unnamed model")
    return Signature(by=name, on=session.run.settings.today, person=person, round=latest + 1, version=VERSION)


def line_of(record: AnyRecord) -> str:
    return msgspec.json.format(msgspec.json.encode(record), indent=0).decode()


def store(session: Session, task: str, sourced: Iterable[Sourced]) -> list[TextFile]:
    files = answer_files(session, task, sourced)
    write(files)
    return [file for file in files if file.location.suffix == SUFFIX]


def write(files: Sequence[TextFile]) -> None:
    """A file that is left without a line is removed."""
    with locked(file.location for file in files):
        save(files)
        for file in files:
            if not len(file):
                file.location.unlink(missing_ok=True)


def answer_files(session: Session, task: str, sourced: Iterable[Sourced]) -> list[TextFile]:
    """New files, not yet saved; what keeps them out of git comes first."""
    grouped: dict[tuple[Path, Privacy], list[AnyRecord]] = {}
    for one in sourced:
        grouped.setdefault((session.home(one.sources[0]), session.privacy(one.sources)), []).append(one.record)
    ignore_lists, files = {}, []
    for (home, privacy), records in grouped.items():
        is_private = privacy != Privacy()
        text = "\n".join(map(line_of, records))
        name = f"{records[0].on}-{task}-{short_hash(text, length=8)}{SUFFIX}"
        file = open_file(home, f"{PRIVATE_FOLDER if is_private else FOLDER}/{name}")
        file.replace(1, len(file), text.split("\n"))
        if is_private:
            make_private(file, Privacy(denied=privacy.denied))
            listing = ignore_lists[home] = open_file(home, f"{PRIVATE_FOLDER}/.gitignore")
            listing.replace(1, len(listing), _IGNORE_ALL)
        files.append(file)
    return [*ignore_lists.values(), *files]


def open_file(home: Path, path: str) -> TextFile:
    home = home.resolve()
    if real_location(home / path, home) != home / path:
        raise RefusedError(f"{home / path} goes through a link, and would not be read again; nothing was written")
    return TextFile(home / path, path)
