"""Finds and reads the answer files. Each answer has a file of its own, so two branches never change the same one."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec

from recallboard import limits
from recallboard.answers.records import VERSION, AnyRecord, Record, Skip
from recallboard.model.review import DamagedLine
from recallboard.model.workspace import Workspace

FOLDER = ".recallboard/review"
PRIVATE_FOLDER = f"{FOLDER}/private"
SUFFIX = ".jsonl"

R = TypeVar("R", bound=Record)
_DECODER = msgspec.json.Decoder(AnyRecord)


class _Versioned(msgspec.Struct):
    version: int


@dataclass(frozen=True, slots=True)
class AnswerFile:
    location: Path
    path: str
    home: Path
    """The folder that holds its `.recallboard`."""

    @property
    def is_private(self) -> bool:
        return self.location.parent == self.home / PRIVATE_FOLDER


@dataclass(frozen=True, slots=True)
class Stored:
    record: AnyRecord
    file: AnswerFile
    line: int


@dataclass(frozen=True)
class Answers:
    stored: tuple[Stored, ...] = ()
    """The lowest rank first, so that whatever is read later holds."""
    damaged: tuple[DamagedLine, ...] = ()

    def of(self, kind: type[R]) -> list[R]:
        return [one.record for one in self.stored if isinstance(one.record, kind)]

    @cached_property
    def skipped(self) -> frozenset[tuple[str, str]]:
        """(task, key of the item)"""
        return frozenset((skip.task, item) for skip in self.of(Skip) for item in skip.items)


def answer_files(workspace: Workspace) -> list[AnswerFile]:
    """Those of every agent and every PATH. A folder that is a link is not followed."""
    folders = {folder: name for name, folder in workspace.roots} | {one.folder: one.root for one in workspace.agents}
    return [
        AnswerFile(location, Path(shown, folder, location.name).as_posix(), home)
        for home, shown in folders.items()
        for folder in (FOLDER, PRIVATE_FOLDER)
        if Path(os.path.realpath(home / folder)) == home.resolve() / folder
        for location in sorted((home / folder).glob(f"[!.]*{SUFFIX}"))
    ]


def read_answers(workspace: Workspace) -> Answers:
    found = [line for file in answer_files(workspace) for line in _lines(file)]
    stored = sorted((one for one in found if isinstance(one, Stored)), key=lambda one: one.record.rank)
    return Answers(tuple(stored), tuple(one for one in found if isinstance(one, DamagedLine)))


def _lines(file: AnswerFile) -> Iterator[Stored | DamagedLine]:
    location = file.location
    try:
        if location.is_symlink() or not location.is_file() or location.stat().st_size > limits.FILE_BYTES:
            yield DamagedLine(file.path, 1, "The file is a link, or no regular file of a size that can be read.")
            return
        data = location.read_bytes()
    except OSError as error:
        yield DamagedLine(file.path, 1, f"The file cannot be read: {error.strerror}.")
        return
    for number, line in enumerate(data.removeprefix(BOM_UTF8).splitlines(), 1):
        if line.strip():
            read = _record(line)
            yield DamagedLine(file.path, number, read) if isinstance(read, str) else Stored(read, file, number)


def _record(line: bytes) -> AnyRecord | str:
    """Or why there is none, in words that quote nothing of the line."""
    try:
        version = msgspec.json.decode(line, type=_Versioned).version
        if version != VERSION:
            return "It is in another version of the format. A newer Recallboard may read it."
        record: AnyRecord = _DECODER.decode(line)
    except msgspec.ValidationError:
        return "A field is missing, too long or of the wrong kind."
    except (ValueError, RecursionError):
        return "It is not JSON."
    return record
