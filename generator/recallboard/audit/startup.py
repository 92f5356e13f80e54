"""Pairs what each agent loads at start-up with the documents that were read."""

from collections.abc import Iterator

from recallboard.audit.problem import Subject
from recallboard.model.document import Document
from recallboard.model.workspace import LoadedFile, Startup


def loaded_files(subject: Subject) -> Iterator[tuple[Startup, LoadedFile, Document]]:
    for startup in subject.memory.startups:
        for file in startup.files:
            if document := subject.memory.by_path.get(file.path):
                yield startup, file, document
