"""Runs the user's command on one prompt. No shell is involved, and the prompt is never an argument."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic
from typing import IO

from recallboard.errors import RecallboardError, UsageError
from recallboard.review.replies import LONGEST_REPLY

_SHELL_WORDS = frozenset({"|", "||", "&&", ";", "<", ">", ">>", "2>&1"})
_MOST_BYTES = 8 * LONGEST_REPLY
_POLL = 0.05
_TAIL = 2000


class CommandError(RecallboardError):
    """It gave no reply."""

    def __init__(self, message: str, complaint: str = "") -> None:
        super().__init__(message)
        self.complaint = complaint
        """The end of what it wrote to standard error, unmasked."""


@dataclass(frozen=True, slots=True)
class Command:
    words: tuple[str, ...]
    timeout: float

    @classmethod
    def parse(cls, line: str, timeout: float) -> "Command":
        try:
            words = shlex.split(line.replace("\\", "\\\\") if sys.platform == "win32" else line)
        except ValueError as error:
            raise UsageError(f"--with: {str(error).lower()}") from None
        if not words:
            raise UsageError("--with needs a command")
        if not _SHELL_WORDS.isdisjoint(words):
            raise UsageError("--with runs one program, without a shell; put pipes and redirections in a script")
        if not (program := shutil.which(str(Path(words[0]).expanduser()) if words[0][:2] == "~/" else words[0])):
            raise UsageError(f"--with: there is no program {words[0]!r} that can be run")
        return cls((program, *words[1:]), timeout)

    @property
    def reviewer(self) -> str:
        """The program and its model. The other arguments may hold a key, and are never stored."""
        words = [part for word in self.words for part in word.split("=", 1)]
        models = (after for before, after in pairwise(words) if before in ("-m", "--model", "run"))
        model = next((word for word in models if not word.startswith("-")), "")
        return f"{Path(self.words[0]).stem} {model}".strip()

    def ask(self, prompt: str) -> str:
        # Files without a name, not pipes: a command that never reads, or leaves a child behind, cannot block these.
        with TemporaryFile() as given, TemporaryFile() as reply, TemporaryFile() as errors:
            given.write(prompt.encode())
            given.seek(0)
            try:
                process = subprocess.Popen(self.words, stdin=given, stdout=reply, stderr=errors, start_new_session=True)
            except OSError as error:
                raise UsageError(f"--with: {self.words[0]} cannot be run: {error.strerror}") from None
            try:
                problem = self._wait(process, reply, errors)
            except BaseException:
                _stop(process)
                raise
            if problem:
                _stop(process)
                errors.seek(max(0, _size(errors) - _TAIL))
                raise CommandError(problem, errors.read(_TAIL).decode(errors="replace"))
            reply.seek(0)
            return reply.read(_MOST_BYTES).decode(errors="replace")

    def _wait(self, process: "subprocess.Popen[bytes]", *outputs: IO[bytes]) -> str:
        """What went wrong, if anything."""
        deadline = monotonic() + self.timeout
        while monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                code = process.wait(_POLL)
                return f"The command ended with exit code {code}." if code else ""
            if max(map(_size, outputs)) > _MOST_BYTES:
                return "The command wrote far more than any answer needs, and was stopped."
        return f"The command gave no answer within {self.timeout:g} seconds (--timeout), and was stopped."


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """With all that it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
