"""Keeps track of code fences, so that new text neither falls into one nor breaks out of one."""

import re
from collections.abc import Iterable, Iterator

_FENCE = re.compile(r" {0,3}(`{3,}+(?![^`]*+`)|~{3,}+)(.*)")
_BACKTICKS = re.compile("`+")


def open_fences(lines: Iterable[str]) -> Iterator[str]:
    """For each line, the fence that is open after it; empty where there is none."""
    opened = ""
    for line in lines:
        if found := _FENCE.match(line):
            closes = found[1].startswith(opened) and not found[2].strip()
            opened = found[1] if not opened else "" if closes else opened
        yield opened


def unclosed_fence(text: str) -> str:
    return [*open_fences(text.split("\n"))][-1]


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
    return f"{fence}markdown\n{text}\n{fence}"
