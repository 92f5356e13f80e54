"""Runs the tests. Arguments go to pytest."""

import sys

from environment import prepare, run

if __name__ == "__main__":
    prepare("test")
    run("-m", "pytest", *sys.argv[1:])
