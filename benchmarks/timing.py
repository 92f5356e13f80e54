"""Runs a command and reports what it cost, with its child processes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

RECALLBOARD = (sys.executable, "-m", "recallboard")


@dataclass(frozen=True, order=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float
    """The peak of the largest single process."""

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s CPU, {self.wall:.2f} s wall, {self.megabytes:.0f} MB"


def cost_of(*command: object, cwd: Path | None = None, runs: int = 1, before: Callable[[], object] = tuple) -> Cost:
    """The median run, by CPU time. `before` prepares each one."""
    costs = []
    for _ in range(runs):
        before()
        costs.append(_run([str(word) for word in command], cwd))
    return sorted(costs)[runs // 2]


def _run(command: list[str], cwd: Path | None) -> Cost:
    # A child starts with its parent's peak memory, so that peak is brought down to the present size first.
    Path("/proc/self/clear_refs").write_text("5")
    with tempfile.TemporaryFile() as output:
        started = time.monotonic()
        process = subprocess.Popen(command, cwd=cwd, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        wall = time.monotonic() - started
        output.seek(0)
        printed = output.read().decode(errors="replace")
    # `check` exits 1 when it finds errors.
    if process.returncode not in ((0, 1) if "check" in command else (0,)) or "Traceback" in printed:
        sys.exit(f"{' '.join(command)} failed:\n{printed[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)
