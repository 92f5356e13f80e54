"""Renders a site's files into a folder, on two cores when there are enough pages."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from recallboard import cache

PARALLEL_FROM = 1000
"""Pages. With fewer, starting a second process costs more than it saves."""

_BATCHES = 100

_inherited: list[Callable[[int], None]] = []
"""What the forked worker runs. A site cannot be pickled, so only a batch's number is sent."""


def write_files(site: Mapping[str, bytes], folder: Path, progress: Callable[[float], None] = lambda _: None) -> None:
    """`progress` is given the share that is done."""
    for parent in sorted({PurePosixPath(name).parent for name in site}):
        (folder / parent).mkdir(parents=True, exist_ok=True)

    def write(names: Sequence[str]) -> None:
        for name in names:
            (folder / name).write_bytes(site[name])

    pages = [name for name in site if name.endswith(".html")]
    size = len(pages) // _BATCHES + 1
    batches = [pages[start : start + size] for start in range(0, len(pages), size)]
    write(pages[:1])  # Loads the templates and the frame once, for both processes.
    shared = len(batches) if len(pages) >= PARALLEL_FROM and _can_fork() else 0
    with _second_process(lambda number: write(batches[number]), shared) as handed_over:
        # The other files share work, such as the search index, which two processes would each have to do.
        write([name for name in site if not name.endswith(".html")])
        # The worker starts at the last batch, and this process takes back whatever it has not reached.
        for number, batch in enumerate(batches):
            # A batch that failed there is written here too, so that its error comes up where it can be reported.
            if number not in handed_over or handed_over[number].cancel() or handed_over[number].exception():
                write(batch)
            progress((number + 1) / len(batches))


def _can_fork() -> bool:
    return sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1 and threading.active_count() == 1


@contextmanager
def _second_process(write_batch: Callable[[int], None], batches: int) -> Iterator[Mapping[int, Future[None]]]:
    if not batches:
        yield {}
        return
    cache.flush()
    _inherited[:] = [write_batch]
    gc.freeze()  # A collection would touch, and so copy, every page of memory that the two share.
    pool = None
    try:
        try:
            pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"), _start_worker)
            futures = {number: pool.submit(_write_batch, number) for number in reversed(range(batches))}
        except (OSError, RuntimeError):  # No processes or semaphores to be had, or the worker has died.
            futures = {}
        yield futures
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)
        _inherited.clear()
        gc.unfreeze()


def _start_worker() -> None:
    """Ctrl-C is the parent's to handle. If the parent is killed, the worker must not stay and hold its lock."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def end_with(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=end_with, args=(multiprocessing.parent_process(),), daemon=True).start()


def _write_batch(number: int) -> None:
    _inherited[0](number)
    cache.flush()
