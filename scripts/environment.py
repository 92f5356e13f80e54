"""Creates the checkout's `.venv` and installs the project into it. Needs only the standard library."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
_FOLDER = PROJECT / ".venv"
PYTHON = _FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(extra: str = "") -> None:
    """Does nothing when that extra is already installed from today's pyproject.toml."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can check the version
        sys.exit(f"Recallboard needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    wanted = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes() + bytes(PROJECT)).hexdigest()
    stamp = _FOLDER / f"installed-{extra or 'base'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv ...", file=sys.stderr)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        venv.create(_FOLDER, with_pip=True)
    run("-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else ".")
    stamp.write_text(wanted)


def run(*arguments: str | Path) -> None:
    """Run the environment's Python in the checkout, and leave with its exit code if it fails."""
    search_path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    if code := subprocess.run([PYTHON, *arguments], cwd=PROJECT, env={**os.environ, "PATH": search_path}).returncode:
        sys.exit(code)
