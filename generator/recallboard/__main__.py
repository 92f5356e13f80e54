"""Runs as `python -m recallboard`."""

from recallboard.cli import main

main(prog_name="recallboard")
