"""Reads shell lines just far enough to tell which program runs, with which words, in which folder."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_WORD = re.compile(r"""(?:"[^"]*+"|'[^']*+'|[^\s;|&()])++|&&|\|\|?|[;()]""")
_SEPARATORS = ("&&", "||", "|", ";", "(", ")")
_PREFIX = re.compile(r"[$%]|sudo|time|env|cross-env|corepack|[A-Z_][A-Z0-9_]*+=.*")
_FOLDER = re.compile(r"[\w.@][\w.@/-]*+")
_LONGEST_LINE = 1000


@dataclass(frozen=True, slots=True)
class Call:
    offset: int
    """Of its line."""
    words: tuple[str, ...]
    """Without redirections."""
    folder: str

    @property
    def program(self) -> str:
        return self.words[0]


def calls(lines: Sequence[str]) -> Iterator[Call]:
    """Ends where a `cd` leaves the project, or a here-document begins.

    A block is as often a list of separate examples as a script, so only a `cd` on a line of its own outlasts the line.
    """
    lasting = ""
    for offset, line in enumerate(lines):
        folder, commands = lasting, list(_commands(line)) if len(line) <= _LONGEST_LINE else []
        for words in commands:
            if any(word.startswith("<<") for word in words) or words[:2] == ["git", "clone"]:
                return
            if words[0] not in ("cd", "pushd"):
                end = next((place for place, word in enumerate(words) if word.lstrip("12")[:1] == ">"), len(words))
                if end:
                    yield Call(offset, tuple(words[:end]), folder)
            elif len(words) == 2 and _FOLDER.fullmatch(words[1]):
                yield Call(offset, ("cd", words[1]), folder)
                folder = posixpath.normpath(posixpath.join(folder, words[1]))
                lasting = folder if len(commands) == 1 else lasting
            else:
                return


def _commands(line: str) -> Iterator[list[str]]:
    words: list[str] = []
    for word in (*_WORD.findall(line), ";"):
        if word in _SEPARATORS or word.startswith("#"):
            if words:
                yield words
            if word.startswith("#"):
                return
            words = []
        elif words or not _PREFIX.fullmatch(word):
            words.append(word.strip("\"'"))
