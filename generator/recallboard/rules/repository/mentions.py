"""Finds the paths and commands that a document gives as true of the project today."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from recallboard import cache
from recallboard.model.document import Document, Entry, LinkKind, Sentence
from recallboard.model.vocabulary import CURATED, Kind, Layer, Origin
from recallboard.rules.fences import fenced_blocks
from recallboard.rules.history import is_history, is_log
from recallboard.rules.problem import is_audited
from recallboard.rules.references import example_lines, is_sample, is_template
from recallboard.rules.report_folders import may_be_a_report
from recallboard.rules.repository.shell import Call, calls
from recallboard.text.lexicon import pattern
from recallboard.text.lexicon.cues import topics_in
from recallboard.text.sentences import split_clauses

_LAYERS = CURATED | {Layer.IDENTITY, Layer.KNOWLEDGE, Layer.SKILLS}
_SHELLS = ("", "sh", "bash", "zsh", "shell", "console", "fish", "powershell", "pwsh")
_PATH = re.compile(r"(?P<path>(?:\.\.?/)*+[\w.@][\w.@+/-]{0,250}+)(?:[:#][\w:-]*+)?")
_IN_PROSE = re.compile(r"(?<![\w./~$<>{}@:*\\-])[\w.-]++(?:/[\w.-]*+)++(?![*<{\[$])", re.ASCII)
_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")
_DRAWING = re.compile(r"[│├└─]")
_MAKING_PROGRAMS = (
    "mkdir",
    "touch",
    "rm",
    "tee",
    "echo",
    "printf",
    "test",
    "[",
    "ssh",
    "scp",
    "docker",
    "curl",
    "wget",
)
_OUTPUT_FLAGS = ("-o", "--out", "--output", "--outfile", "--out-dir", "--output-dir")


@dataclass(frozen=True, slots=True)
class Mention:
    line: int
    entry: str
    words: tuple[str, ...]
    """A path as written, or the words of a command."""
    is_command: bool = False
    folder: str = ""
    """Where a `cd` has led."""
    is_tentative: bool = False
    """It may be an example, or a thing to make."""


def mentions(document: Document) -> tuple[Mention, ...]:
    if document.layer not in _LAYERS or not is_audited(document) or is_template(document) or is_log(document):
        return ()
    if document.layer is Layer.KNOWLEDGE and may_be_a_report(document):  # It tells how things were on its day.
        return ()
    return _mentions(document)


@cache.per_content
def _mentions(document: Document) -> tuple[Mention, ...]:
    fenced = [lines for language, lines in fenced_blocks(document) if language in _SHELLS]
    links = [link for link in document.links if link.kind in (LinkKind.MARKDOWN, LinkKind.IMPORT)]
    examples = example_lines(document)
    found: list[Mention] = []
    for entry in document.entries:
        if entry.origin is not Origin.AUTHORED or entry.checked is not None or not _may_mention(entry):
            continue
        if is_history(document, entry):
            continue
        own = [mention for sentence in entry.sentences for mention in _in_sentence(document, entry, sentence)]
        if not _says("gone", entry.lead if own else f"{entry.lead} {entry.title}"):
            for block in (block for block in fenced if entry.start <= block.start <= entry.end):
                own += _in_block(entry, block.start, document.lines[block.start : block.stop - 2])
            for link in (link for link in links if entry.start <= link.line <= entry.end):
                if (path := _path(link.target)) and not _says("gone", document.lines[link.line - 1]):
                    own.append(Mention(link.line, entry.id, (path,), is_tentative=True))
            is_plan = entry.assessment.kind is Kind.TASK or _is_list_of_plans(document, entry)
            found += (replace(one, is_tentative=True) if is_plan or one.line in examples else one for one in own)
    return tuple(dict.fromkeys(found))


def _is_list_of_plans(document: Document, entry: Entry) -> bool:
    name = posixpath.basename(document.local_path).replace("_", " ").replace("-", " ")
    return any("tasks" in topics_in(text) for text in (name, *entry.headings[-1:]))


def _may_mention(entry: Entry) -> bool:
    return "`" in entry.text or "/" in entry.text or "](" in entry.text


def _says(meaning: str, text: str) -> bool:
    return bool(pattern("references", meaning).search(text.lower()))


def _in_sentence(document: Document, entry: Entry, sentence: Sentence) -> Iterator[Mention]:
    for clause in split_clauses(sentence.text) if "`" in sentence.text or "/" in sentence.text else ():
        pieces = enumerate(clause.split("`"))
        named = [one for place, piece in pieces for one in (_in_code([piece]) if place % 2 else _in_prose(piece))]
        if not named or _says("gone", _prose(sentence.text)):
            continue
        prose = _prose(clause)
        if not _says("generated", prose) and not _says("optional", prose):
            is_tentative = _says("making", prose) or not sentence.cues.isdisjoint(("todo", "supposition"))
            for _, words, is_command, folder in named:
                line = _line_of(document, sentence.line, entry.end, words[-1])
                # In plain words, a name such as docs/API.md is as often a kind of document, or another project's.
                is_loose = words[0].endswith(".md") and f"`{words[0]}" not in clause
                yield Mention(line, entry.id, words, is_command, folder, is_tentative or is_loose)


def _prose(text: str) -> str:
    """Without code and paths, whose own words say nothing."""
    return _IN_PROSE.sub(" ", " ".join(text.split("`")[::2]))


def _line_of(document: Document, first: int, last: int, word: str) -> int:
    """A sentence may be wrapped over several lines."""
    return next((line for line in range(first, last + 1) if word in document.lines[line - 1]), first)


def _in_block(entry: Entry, start: int, lines: Sequence[str]) -> Iterator[Mention]:
    script = ["" if _DRAWING.search(line) else line for line in lines]
    for offset, words, is_command, folder in _in_code(script):
        # A block may be a listing, whose bare names are meant from the line above.
        if is_command or "/" in words[0].rstrip("/") or f"cd {words[0]}" in script[offset]:
            yield Mention(start + 1 + offset, entry.id, words, is_command, folder)


_Named = tuple[int, tuple[str, ...], bool, str]
"""The line's offset, the words, whether they are a command, and the folder."""


def _in_prose(text: str) -> Iterator[_Named]:
    for word in _IN_PROSE.findall(text) if "/" in text else ():
        if (path := _path(word.rstrip("."))) and "/" in path.rstrip("/") and (path[-1] == "/" or has_extension(path)):
            yield 0, (path,), False, ""


def _in_code(lines: Sequence[str]) -> Iterator[_Named]:
    for call in calls(lines):
        if call.program in ("npm", "pnpm", "yarn", "bun", "make", "just"):
            yield call.offset, call.words, True, call.folder
        for word in _read_by(call):
            is_folder = call.program == "cd" and _path(word.rstrip("/") + "/")
            if path := word if is_folder else _path(word):
                yield call.offset, (path,), False, call.folder


def _read_by(call: Call) -> Iterator[str]:
    """The words that may be files which it needs."""
    if call.program not in _MAKING_PROGRAMS:
        words = call.words[:-1] if call.program in ("cp", "mv", "ln", "rsync") else call.words
        yield from (word for before, word in zip(("", *words), words, strict=False) if before not in _OUTPUT_FLAGS)


def _path(word: str) -> str:
    """Without a line number or fragment; empty for what is no relative path, or only shows a form."""
    found = _PATH.fullmatch(word)
    path = found["path"] if found else ""
    if not ("/" in path or _EXTENSION.search(path)) or "//" in path or is_sample(path):
        return ""
    return path if posixpath.normpath(path).strip("./") else ""


def has_extension(path: str) -> bool:
    return bool(_EXTENSION.search(path))
