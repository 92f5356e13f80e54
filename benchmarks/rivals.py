"""Builds the same notes with Material and with Zensical, which only show them."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

from timing import Cost, cost_of

_STOCK = "site_name: Notes\ntheme:\n  name: material\n"
_LEAN = f"{_STOCK}  font: false\nplugins: []\nnav:\n  - index.md\nnot_in_nav: '*'\n"
_MKDOCS = (sys.executable, "-m", "mkdocs", "build", "--quiet")


def material(fleet: Path | None, folder: Path, runs: int = 1) -> Cost:
    """As it comes. Without a fleet, one page."""
    return cost_of(*_MKDOCS, cwd=_project(fleet, folder, _STOCK), runs=runs)


def lean_material(fleet: Path, folder: Path, runs: int = 1) -> Cost:
    """With a small fixed navigation and no search."""
    return cost_of(*_MKDOCS, cwd=_project(fleet, folder, _LEAN), runs=runs)


def zensical(fleet: Path, folder: Path) -> Cost:
    """As it comes, installed apart so that it changes none of our dependencies."""
    project = _project(fleet, folder, "site_name: Notes\n")
    venv.create(folder / "env", with_pip=True)
    subprocess.run([folder / "env/bin/pip", "install", "--quiet", "zensical>=0.1,<0.2"], check=True)
    return cost_of(folder / "env/bin/zensical", "build", cwd=project)


def _project(fleet: Path | None, folder: Path, settings: str) -> Path:
    (folder / "docs").mkdir(parents=True)
    if fleet:
        shutil.copytree(fleet, folder / "docs", ignore=shutil.ignore_patterns(".git"), dirs_exist_ok=True)
    (folder / "docs/index.md").write_text("# Notes\n")
    (folder / "mkdocs.yml").write_text(settings)
    return folder
