"""Renders a site's files into a folder, on two cores when there are enough pages."""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

PARALLEL_FROM = 1000
"""Pages. With fewer, starting a second process costs more than it saves."""

_BATCHES = 200


def write_files(site: Mapping[str, bytes], folder: Path, progress: Callable[[float], None] = lambda _: None) -> None:
    """`progress` is given the share that is done."""
    for parent in sorted({PurePosixPath(name).parent for name in site}):
        (folder / parent).mkdir(parents=True, exist_ok=True)

    def write(names: Sequence[str]) -> None:
        for name in names:
            (folder / name).write_bytes(site[name])

    pages = [name for name in site if name.endswith(".html")]
    # The other files share work, such as the search index, which two processes would each have to do.
    others = [name for name in site if not name.endswith(".html")]
    size = len(pages) // _BATCHES + 1
    batches = [pages[start : start + size] for start in range(0, len(pages), size)]

    def write_batches(numbers: Iterator[int]) -> None:
        for number in numbers:
            write(batches[number])
            if multiprocessing.parent_process() is None:
                progress((number + 1) / len(batches))

    if len(pages) >= PARALLEL_FROM and _can_fork():
        write(pages[:1])  # Loads the templates and the frame once, for both processes.
        with _shared_numbers(len(batches)) as numbers, _second_process(lambda: write_batches(numbers)) as succeeded:
            write(others)
            write_batches(numbers)
            if succeeded():
                return
    # Also after the second process has failed: its error comes up again here, where it can be reported.
    write(others)
    write_batches(iter(range(len(batches))))


def _can_fork() -> bool:
    return sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1 and threading.active_count() == 1


@contextmanager
def _shared_numbers(count: int) -> Iterator[Iterator[int]]:
    """Numbers below 256 in a pipe, so that each goes to whichever process asks first."""
    reading, writing = os.pipe()
    os.write(writing, bytes(range(count)))
    os.close(writing)
    try:
        yield map(ord, iter(lambda: os.read(reading, 1), b""))
    finally:
        os.close(reading)


@contextmanager
def _second_process(work: Callable[[], None]) -> Iterator[Callable[[], bool]]:
    """Gives a function that waits for the work and says whether it succeeded."""

    def quietly() -> None:
        try:
            work()
        except BaseException:
            sys.exit(1)

    def succeeded() -> bool:
        process.join()
        return process.exitcode == 0

    process = multiprocessing.get_context("fork").Process(target=quietly)
    gc.freeze()  # A collection would touch, and so copy, every page of memory that the two share.
    try:
        process.start()
    except OSError:
        yield lambda: False
    else:
        try:
            yield succeeded
        finally:
            process.kill()
            process.join()
    finally:
        gc.unfreeze()
