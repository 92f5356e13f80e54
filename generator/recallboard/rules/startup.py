"""Pairs what each agent loads at start-up with the documents that were read."""

from collections.abc import Iterator

from recallboard.model.document import Document
from recallboard.model.workspace import LoadedFile, Startup
from recallboard.rules.problem import RuleContext


def loaded_files(context: RuleContext) -> Iterator[tuple[Startup, LoadedFile, Document]]:
    """For each of an agent's tools, with the files that load on a condition."""
    for startup in (tool for each in context.memory.startups for tool in each.every_tool):
        for file in (*startup.files, *startup.conditional):
            if document := context.memory.by_path.get(file.path):
                yield startup, file, document
