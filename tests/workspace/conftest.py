from dataclasses import replace

import pytest

from recallboard.config import load_settings
from recallboard.workspace import read_workspace
from support import TODAY, write


@pytest.fixture
def read(root):
    """Write the files into `root` and read it, or the given PATHs, with the settings found there."""

    def run(files=None, *paths, as_of=TODAY, history=True):
        write(root, files or {})
        paths = paths or (root,)
        return read_workspace(paths, replace(load_settings(paths), as_of=as_of), history=history)

    return run
