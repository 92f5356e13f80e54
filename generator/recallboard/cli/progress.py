"""One line on standard error that says what a long run is doing. It is shown on a terminal only."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_BAR = 20
_ERASE = "\r\x1b[K"


@contextmanager
def progress_line() -> Iterator[Callable[..., None]]:
    """Gives `show(stage, share=None)`, and erases the line at the end."""
    wanted = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    started = time.monotonic()

    def draw(text: str) -> None:
        if wanted:
            sys.stderr.write(_ERASE + text)
            sys.stderr.flush()

    def show(stage: str, share: float | None = None) -> None:
        bar = "" if share is None else f" [{'#' * int(share * _BAR):-<{_BAR}}] {share:4.0%}"
        draw(f"{time.monotonic() - started:4.0f} s  {stage}{bar}")

    try:
        yield show
    finally:
        draw("")
