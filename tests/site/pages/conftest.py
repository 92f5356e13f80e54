from dataclasses import replace

import pytest

from recallboard.config import load_settings
from recallboard.pipeline import Run
from recallboard.site.files import site_files
from support import SOUL, TODAY, write


class Site:
    """Renders a file when it is asked for, as text."""

    def __init__(self, workspace, as_of):
        settings = load_settings([workspace])
        self.settings = replace(settings, as_of=settings.as_of or as_of)
        self.report = Run([workspace], self.settings).published
        self.files = site_files(self.report, self.settings)

    def __getitem__(self, url):
        return self.files[url]().decode()

    def page_of(self, path):
        return self[self.report.memory.by_path[path].url]

    def pages(self):
        return {url: self[url] for url in self.files if url.endswith(".html")}


@pytest.fixture
def site(root):
    """Write an agent with these files, and return its Site."""
    return lambda files=None, as_of=TODAY: Site(write(root, {**SOUL, **(files or {})}), as_of)


@pytest.fixture(scope="session")
def site_of():
    return lambda workspace: Site(workspace, TODAY)
