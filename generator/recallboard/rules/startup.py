"""Pairs what each agent loads at start-up with the documents that were read."""

from collections.abc import Iterator

from recallboard.model.document import Document
from recallboard.model.workspace import LoadedFile, Startup
from recallboard.rules.problem import RuleContext


def loaded_files(context: RuleContext) -> Iterator[tuple[Startup, LoadedFile, Document]]:
    for startup in context.memory.startups:
        for file in startup.files:
            if document := context.memory.by_path.get(file.path):
                yield startup, file, document
