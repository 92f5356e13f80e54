"""Runs git so that it only reads.

A repository's own settings can name programs: fsmonitor, hooks, text converters, diff drivers, filters, gpg, a pager
and the transports of a partial clone. Only plumbing is used, which needs none of them, and each is switched off too.
"""

import os
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType

from recallboard import limits

NO_GIT = "git is not installed, so the history cannot be read. Install git."
NOT_TRUSTED = (
    "git does not trust this repository, because another user owns it. "
    "If you do, add its folder with `git config --global --add safe.directory`."
)
DAMAGED = "Some of the git history is missing. Clone the repository again, in full."

_OPTIONS = ("--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}")
_KEPT_VARIABLES = ("GIT_CONFIG_", "GIT_EXEC_PATH")


class GitError(Exception):
    """The message says why dates are unknown and what to do about it."""


@dataclass(frozen=True, slots=True)
class Output:
    data: bytes
    complete: bool


def run(top: Path, *words: str, feed: bytes = b"") -> Output:
    """What a command printed, even if it then failed. Raises GitError if git will not work here at all."""
    with _start(top, words, errors=subprocess.PIPE) as process:
        data, errors = process.communicate(feed)
    if b"safe.directory" in errors:
        raise GitError(NOT_TRUSTED)
    return Output(data, process.returncode == 0)


def _start(top: Path, words: tuple[str, ...], errors: int) -> "subprocess.Popen[bytes]":
    # A hook that runs us has GIT_DIR and the like set, and they may point at another repository.
    kept = (name for name in os.environ if not name.startswith("GIT_") or name.startswith(_KEPT_VARIABLES))
    environment = {name: os.environ[name] for name in kept} | {
        "GIT_CEILING_DIRECTORIES": str(top.parent),
        "GIT_NO_LAZY_FETCH": "1",
        "GIT_ALLOW_PROTOCOL": "",  # Stops the fetch in releases that do not know the line above.
        "GIT_TERMINAL_PROMPT": "0",
    }
    program = shutil.which("git")
    if program is None:
        raise GitError(NO_GIT)
    command = [program, "-C", str(top), *_OPTIONS, *words]
    try:
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, env=environment)
    except OSError as error:
        raise GitError(NO_GIT) from error


class Blobs:
    """The stored contents of files, from one process that starts when it is first needed."""

    def __init__(self, top: Path) -> None:
        self._top = top
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> "Blobs":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()

    def read(self, blob: str) -> bytes | None:
        """By its id, or as `COMMIT:PATH`. None if it is missing or over the size limit."""
        with suppress(OSError, GitError):
            self._process = self._process or _start(self._top, ("cat-file", "--batch"), errors=subprocess.DEVNULL)
            requests, answers = self._process.stdin, self._process.stdout
            assert requests and answers
            requests.write(os.fsencode(blob.replace("\n", " ")) + b"\n")
            requests.flush()
            match answers.readline().split():
                case [*_, b"missing" | b"ambiguous"]:
                    return None
                case [_, _, stated] if (size := int(stated)) <= limits.FILE_BYTES:
                    data = answers.read(size + 1)
                    return data[:-1] if len(data) > size else None
                case [_, _, stated]:
                    for left in range(int(stated) + 1, 0, -limits.FILE_BYTES):
                        answers.read(min(left, limits.FILE_BYTES))
        return None
