import json

import pytest

from support import write


@pytest.fixture
def report(cli):
    """The report on `root` as it is now."""
    return lambda: json.loads(cli("check", "--format", "json").stdout)


@pytest.fixture
def recalled(cli):
    return lambda *words: json.loads(cli("recall", *words, "--format", "json").stdout)


@pytest.fixture
def given(root):
    return lambda files: write(root, files)
