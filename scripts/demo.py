"""Builds the example team's site into `site/`, with history. Arguments go to `recallboard build`."""

import sys

from environment import PROJECT, prepare, run

if __name__ == "__main__":
    prepare()
    scratch = PROJECT / "build" / "example"
    run("examples/replay.py", scratch)
    run("-m", "recallboard", "build", scratch, "-o", "site", *sys.argv[1:])
