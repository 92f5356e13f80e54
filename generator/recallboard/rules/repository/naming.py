"""Reads the paths and commands out of code, prose and a drawn tree of folders. It knows nothing of what is meant."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recallboard.rules.references import is_sample
from recallboard.rules.repository.shell import Call, calls

IN_PROSE = re.compile(r"(?<![\w./~$<>{}@:*\\-])[\w.-]++(?:/[\w.-]*+)++(?![*<{\[$])", re.ASCII)

_PATH = re.compile(r"(?P<path>(?:\.{0,2}[/\\])*+[\w.@][\w.@+/\\()\[\] -]{0,250}+)(?:[:#]\S*+|(?<=/)\*[*/.\w]*+)?")
_UNUSUAL = re.compile(r"^/|[\\()\[\] ]")
_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")
_BUILD_FILE = re.compile(r"[A-Z][a-z]+file|justfile")
_RUN_IN_PROSE = re.compile(r"\b(npm|pnpm|yarn|bun) (run) (\w[\w:-]*+)", re.ASCII)
_BRANCH = re.compile(r"(?P<indent>[│\s]*+)[├└]─++ *+(?P<name>\S*+)")
_DRAWING = re.compile(r"[│├└─]")
_RUNNERS = ("npm", "pnpm", "yarn", "bun", "make", "just")
_MAKING = ("mkdir", "touch", "rm", "tee", "echo", "printf", "test", "[")
_READING_ELSEWHERE = ("ssh", "scp", "docker", "kubectl", "curl", "wget", "git")
_OUTPUT_FLAGS = ("-o", "--out", "--output", "--outfile", "--out-dir", "--output-dir")


@dataclass(frozen=True, slots=True)
class Mention:
    line: int
    words: tuple[str, ...]
    """A path as written, or the words of a command."""
    is_command: bool = False
    folder: str = ""
    """Where a `cd`, or the branches of a tree, have led."""
    is_tentative: bool = False
    """It may be an example, or a thing to make: it counts only if git once held it."""
    is_drawn: bool = False
    may_tell_of_loss: bool = False
    """If it was written after the thing went, it may be saying so."""
    entry: str = ""

    @property
    def path(self) -> str:
        return self.words[0].replace("\\", "/").lstrip("/")


def has_extension(path: str) -> bool:
    return bool(_EXTENSION.search(path))


def as_path(word: str) -> str:
    """Without a line number, fragment or closing `*`; empty for what is no path, or only shows a form."""
    found = _PATH.fullmatch(word)
    path = found["path"] if found else ""
    if not ("/" in path or has_extension(path) or _BUILD_FILE.fullmatch(path)) or "//" in path or is_sample(path):
        return ""
    # `/users/` is as often a route, and `/src/a.py` is meant from the top.
    is_rooted = path[0] in "/\\"
    return path if posixpath.normpath(path).strip("./") and (has_extension(path) or not is_rooted) else ""


def in_prose(text: str) -> Iterator[Mention]:
    for word in IN_PROSE.findall(text) if "/" in text else ():
        if (path := as_path(word.rstrip("."))) and "/" in path.rstrip("/") and (path[-1] == "/" or has_extension(path)):
            yield Mention(0, (path,))
    for words in _RUN_IN_PROSE.findall(text):
        yield Mention(0, words, is_command=True, is_tentative=True)


def in_span(code: str) -> Iterator[Mention]:
    """A span may be one path with marks that a shell would split it at."""
    if _UNUSUAL.search(path := as_path(code)) and "/" in path.partition(" ")[0]:
        yield Mention(0, (path,), is_tentative=True)
        if " " not in code:
            return
    yield from _in_code([code])


def in_block(lines: Sequence[str]) -> Iterator[Mention]:
    """Each with the offset of its line."""
    script = ["" if _DRAWING.search(line) else line for line in lines]
    for one in _in_code(script):
        # A block may be a listing, whose bare names are meant from the line above.
        if one.is_command or "/" in one.path.rstrip("/") or f"cd {one.words[0]}" in script[one.line]:
            yield one


def in_tree(lines: Sequence[str]) -> Iterator[Mention]:
    """The tree's root may be a folder of the project, or the project's own name."""
    root, above = "", list[tuple[int, str]]()
    for offset, line in enumerate(lines):
        if branch := _BRANCH.match(line):
            name, depth = branch["name"], len(branch["indent"])
            above = [pair for pair in above if pair[0] < depth]
            inside = posixpath.join("", *(folder for _, folder in above))
            for folder in (
                dict.fromkeys((posixpath.join(root, inside), inside or root)) if as_path(name) == name else ()
            ):
                yield Mention(offset, (name,), folder=folder.rstrip("/"), is_tentative=True, is_drawn=True)
            above.append((depth, name))
        elif line.strip() and not _DRAWING.search(line):
            root, above = line.split()[0], []


def _in_code(lines: Sequence[str]) -> Iterator[Mention]:
    for call in calls(lines):
        if call.program in _RUNNERS:
            yield Mention(call.offset, call.words, True, call.folder)
        for word in _read_by(call):
            is_folder = call.program == "cd" and as_path(word.rstrip("/") + "/")
            if path := word if is_folder else as_path(word):
                is_loose = bool(_UNUSUAL.search(path)) or "*" in word
                yield Mention(call.offset, (path,), folder=call.folder, is_tentative=is_loose)


def _read_by(call: Call) -> Iterator[str]:
    """The words that may be files which it needs."""
    if call.program not in _MAKING and call.program not in _READING_ELSEWHERE:
        words = call.words[:-1] if call.program in ("cp", "mv", "ln", "rsync") else call.words
        yield from (word for before, word in zip(("", *words), words, strict=False) if before not in _OUTPUT_FLAGS)
