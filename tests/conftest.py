import os
import signal
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from recallboard.cli import main
from recallboard.config import load_settings
from support import TODAY, write

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _cache_folder(tmp_path_factory):
    """Keeps the tests out of the user's cache. Downloaded models stay where they are."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def root(tmp_path):
    """An empty workspace."""
    return write(tmp_path / "workspace", {})


@pytest.fixture
def analyse(root):
    """Write the files into `root` and return the pipeline's Run over it."""
    from recallboard.pipeline import Run

    def run(files=None, as_of=TODAY):
        write(root, files or {})
        return Run([root], replace(load_settings([root]), as_of=as_of))

    return run


@pytest.fixture
def cli(root):
    """Run a command in `root`, in this process, and return click's Result."""

    def run(*words, as_of=TODAY):
        with chdir(root):
            return CliRunner().invoke(main, [*map(str, words), "--as-of", str(as_of)], catch_exceptions=False)

    return run
