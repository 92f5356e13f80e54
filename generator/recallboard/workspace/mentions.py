"""The files that an instructions file pulls in: `@imports`, and those that its start-up ritual asks for."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from recallboard.text.lexicon import pattern
from recallboard.text.marks import list_item

RITUAL_FILES = ("agents.md", "claude.md")
TODAYS_NOTE = "YYYY-MM-DD"
"""Stands in a ritual's list for today's notes."""
YESTERDAYS_NOTE = "yesterday"

_FENCE = re.compile(r"[ \t>]{0,12}(`{3,}|~{3,})")
_HEADING = re.compile(r"(#{1,6})\s")
_CODE_OR_COMMENT = re.compile(r"(?<!`)`++[^`]*+`+|<!--[^<>]*+>")
_IMPORT = re.compile(r"(?:^|(?<=[\s(*_]))@((?:\\ |[^\s`*#)，。]){1,300})")
# In code; in plain words, where Chinese and Japanese put no space around it; or wholly in another script.
_FILE_NAME = re.compile(
    r"`([^`]{1,200}\.md)`|(?<![a-z0-9_./-])([a-z0-9_.][\w./-]{0,200}?\.md)|(?<!\w)([^\W\x00-\x7f]{1,50}\.md)",
    re.IGNORECASE,
)
_LONGEST_INSTRUCTION = 1000


@dataclass(frozen=True, slots=True)
class Import:
    path: str
    importer: str


def follow_imports(starts: Iterable[str], text_of: Callable[[str], str | None], hops: int) -> Iterator[Import]:
    """Every file reached from `starts`, each once, nearest first. `text_of` is None for a file that is not there."""
    level = list(starts)
    seen = set(level)
    for _ in range(hops):
        importers, level = level, []
        for importer in importers:
            for target in _imports(text_of(importer) or ""):
                path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), target))
                if path not in seen and text_of(path) is not None:
                    seen.add(path)
                    level.append(path)
                    yield Import(path, importer)


@lru_cache(maxsize=256)
def _imports(text: str) -> tuple[str, ...]:
    lines = (_CODE_OR_COMMENT.sub(" ", line) for line in _prose(text) if "@" in line)
    targets = dict.fromkeys(found for line in lines for found in _IMPORT.findall(line))
    return tuple(target.replace("\\ ", " ").rstrip(".,;:!?") for target in targets)


@lru_cache(maxsize=256)
def ritual(text: str) -> tuple[str, ...]:
    """The paths that the text tells its agent to read whenever a session starts, as written and in order."""
    asked: list[str] = []
    section_level = 0
    listing = False
    for line in _prose(text) if ".md" in text.lower() else ():
        line = line[:_LONGEST_INSTRUCTION]
        lowered = line.lower()
        if heading := _HEADING.match(line):
            if not section_level or len(heading[1]) <= section_level or _says("end", lowered):
                section_level = len(heading[1]) if _says("start", lowered) and not _says("end", lowered) else 0
            listing = False
            continue
        is_item = bool(list_item(line)) or line.lstrip().startswith("|")
        announces = bool(line) and _says("start", lowered) and not _says("end", lowered)
        if (section_level or announces or (listing and is_item)) and ".md" in lowered:
            asked += _asked_for(line, bare_name_counts=is_item)
        if line.strip() and not is_item:
            listing = announces and line.rstrip("*_ ").endswith((":", "："))
    return tuple(dict.fromkeys(asked))


def _asked_for(line: str, bare_name_counts: bool) -> list[str]:
    mentions = list(_FILE_NAME.finditer(line))
    if not mentions:
        return []
    lowered, before = line.lower(), line[: mentions[0].start()].lower()
    # The verb may follow the name, as in Japanese; a verb before it has the last word.
    if _says("not_asked", before) or (not _says("read", before) and _says("not_asked", lowered)):
        return []
    if not _says("read", lowered) and not (bare_name_counts and not any(map(str.isalpha, before))):
        return []
    paths = [(mention[1] or mention[2] or mention[3]).removeprefix("./") for mention in mentions]
    paths = [TODAYS_NOTE if TODAYS_NOTE in path.upper() else path for path in paths]
    return [*paths, YESTERDAYS_NOTE] if TODAYS_NOTE in paths and _says("yesterday", lowered) else paths


def _says(kind: str, lowered: str) -> bool:
    return pattern("ritual", kind).search(lowered) is not None


def _prose(text: str) -> Iterator[str]:
    """The lines outside fenced code."""
    fence = ""
    for line in text.split("\n"):
        mark = _FENCE.match(line)
        if mark and (not fence or mark[1].startswith(fence)):
            fence = "" if fence else mark[1]
        elif not fence:
            yield line
