"""Builds small workspaces for tests. Today is 2026-03-20."""

import os
import random
import string
import subprocess
from datetime import date
from pathlib import Path

TODAY = date(2026, 3, 20)
PROJECT = Path(__file__).resolve().parent.parent
SOUL = {"SOUL.md": "# Soul\n\nYou are Tern, who looks after the ferry booking site.\n"}


def day(number):
    return f"memory/2026-03-{number:02}.md"


def fake(seed, length):
    """Random characters for a made-up credential, so that none stands in the source."""
    return "4" + "".join(random.Random(seed).choices(string.ascii_letters + string.digits, k=length - 1))


def write(root, files):
    """A value is text, bytes, a Path to link to, or None to delete the file."""
    root.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        target = root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            target.unlink()
        elif isinstance(content, Path):
            target.symlink_to(content)
        else:
            target.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def git(root, *words, on="2026-01-01"):
    stamp = f"{on}T12:00:00Z"
    environment = {**os.environ, "GIT_AUTHOR_DATE": stamp, "GIT_COMMITTER_DATE": stamp, "GIT_CONFIG_GLOBAL": os.devnull}
    command = ["git", "-C", root, "-c", "user.name=agent", "-c", "user.email=agent@example.com", *words]
    return subprocess.run(command, check=True, capture_output=True, text=True, env=environment).stdout.strip()


def commit(root, on, files):
    write(root, files)
    if not (root / ".git").exists():
        git(root, "init", "-q", "-b", "main")
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Update memory", on=on)
    return root


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}
