"""The process around the command: `recallboard`, or `python -m recallboard`."""

import gc
import sys

from recallboard.errors import INTERRUPTED


def run() -> None:
    # Millions of small records live until the end; searching them for cycles again and again is wasted time.
    gc.set_threshold(200_000, 20, 100)
    try:
        from recallboard.cli import main

        main(prog_name="recallboard")
    except KeyboardInterrupt:  # Before the command could catch it.
        print("recallboard: interrupted", file=sys.stderr)
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()  # Spares the last collection, at exit.


if __name__ == "__main__":
    run()
