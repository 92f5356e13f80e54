"""Runs a fuzzer's check on one seed after another, so that any failure can be replayed by its seed."""

import sys
import time
from collections.abc import Callable

_ENOUGH_FAILURES = 20


def run(check: Callable[[int], None]) -> None:
    """Takes SECONDS and FIRST_SEED from the command line, and exits 1 if any input fails."""
    seconds = int(sys.argv[1]) if len(sys.argv) > 1 else 600
    seed = first = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    failures, deadline = 0, time.monotonic() + seconds
    while time.monotonic() < deadline and failures < _ENOUGH_FAILURES:
        try:
            check(seed)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A panic in a Rust library is no Exception.
            failures += 1
            print(f"seed {seed}: {error!r}", flush=True)
        seed += 1
    print(f"{seed - first} inputs, {failures} failures")
    sys.exit(1 if failures else 0)
