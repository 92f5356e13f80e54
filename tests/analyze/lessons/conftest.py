from pathlib import Path

import pytest

from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import SourceFile
from recallboard.pipeline import read_document
from support import TODAY

LAYERS = {
    "MEMORY.md": Layer.LONGTERM,
    "AGENTS.md": Layer.IDENTITY,
    "memory/lessons.md": Layer.MISTAKES,
    ".learnings/FEATURE_REQUESTS.md": Layer.MISTAKES,
    "skills/deploy/SKILL.md": Layer.SKILLS,
}


@pytest.fixture
def entries():
    """The assessed entries of one file, which is a daily note unless its path is listed above."""

    def read(text, path="MEMORY.md"):
        source = SourceFile(path, path, Path(path), ("main",), LAYERS.get(path, Layer.DAILY), "", text)
        return read_document(source, TODAY).entries

    return read
