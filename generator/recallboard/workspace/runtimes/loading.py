"""Plays a runtime's start-up on one agent's files, and records what loads and what is cut."""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from recallboard.config.settings import RuntimeLimits
from recallboard.model.workspace import Agent, IgnoredFile, LoadedFile, SourceFile
from recallboard.text.front_matter import read_front_matter
from recallboard.text.tokens import estimate_tokens
from recallboard.workspace import names
from recallboard.workspace.mentions import follow_imports

OWN_LIST = "the runtime loads it"
ALWAYS = ""
IN_ITS_FOLDER = "when work touches its folder"
FILES_MATCH = "when work touches a file that it names"
AGENT_CHOOSES = "when the agent picks it by its description"
ASKED_FOR = "only when someone names it"


@dataclass(frozen=True, slots=True)
class Files:
    """One kind of file that a runtime loads."""

    pattern: str
    """Matches a whole lower-case path within the agent."""
    when: str | Callable[[Mapping[str, object]], str] = ALWAYS
    """The condition, or how the front matter states it."""
    nested: bool = False
    """It also counts in subfolders, for work there."""
    unless: str = ""
    """It is only a fallback, for when no file matches this."""
    imports: int = 0
    """How many hops of `@path` are followed."""
    limit: int | None = None
    general: bool = True
    """A limit that the settings give for all files applies."""
    reason: str = OWN_LIST


def unless_paths(front_matter: Mapping[str, object]) -> str:
    return FILES_MATCH if front_matter.get("paths") else ALWAYS


@dataclass(frozen=True, slots=True)
class Unit:
    """What a runtime counts when it measures text."""

    name: str
    encoding: str
    width: int

    def size(self, text: str) -> int:
        return len(text) if text.isascii() else len(text.encode(self.encoding)) // self.width

    def head(self, text: str, size: int) -> str:
        return text[:size].encode(self.encoding)[: size * self.width].decode(self.encoding, errors="ignore")

    def tail(self, text: str, size: int) -> str:
        return self.head(text[-size:][::-1], size)[::-1] if size else ""


CHARACTERS = Unit("characters", "utf-32-le", 4)
UTF16_UNITS = Unit("characters", "utf-16-le", 2)
BYTES = Unit("bytes", "utf-8", 1)


class Loader:
    def __init__(
        self, agent: Agent, files: Mapping[str, SourceFile], limits: RuntimeLimits, unit: Unit, total: int | None
    ) -> None:
        """`files` holds the agent's memory under every path that leads to it."""
        self.agent = agent
        self.by_path = files
        self.limits = limits
        self.unit = unit
        self.total_limit = limits.total_limit or total
        self.spent = 0
        self.loaded: dict[str, LoadedFile] = {}
        self.conditional: dict[str, LoadedFile] = {}
        self.ignored: list[IgnoredFile] = []
        self._paths: dict[str, str] = {}
        for path in sorted(files):
            self._paths.setdefault(self.local(path).lower(), path)

    def local(self, path: str) -> str:
        """A report path as the runtime would spell it."""
        return names.join(self.agent.stands_for, names.within(path, self.agent.root))

    def paths(self, *local_paths: str) -> list[str]:
        """The report paths of those that exist, in any letter case."""
        return [self._paths[local.lower()] for local in local_paths if local.lower() in self._paths]

    def matching(self, pattern: str) -> list[str]:
        """The report paths of the files whose lower-case path within the agent matches."""
        matches = re.compile(pattern).fullmatch
        return [path for local, path in self._paths.items() if matches(local)]

    def load(self, kind: Files) -> None:
        if kind.unless and self.matching(kind.unless):
            return
        for path in self.matching(kind.pattern):
            when = kind.when if isinstance(kind.when, str) else kind.when(self._front_matter(path))
            self._load_with_imports(path, kind, when)
        for path in self.matching(rf"(?:[^./][^/]*/)+(?:{kind.pattern})") if kind.nested else ():
            self._load_with_imports(path, kind, IN_ITS_FOLDER)

    def _load_with_imports(self, path: str, kind: Files, when: str) -> None:
        self.add_head(path, kind.reason, kind.limit, general=kind.general, when=when)
        for each in follow_imports([path], self._text, kind.imports):
            self.add_head(each.path, f"{posixpath.basename(each.importer)} imports it", general=False, when=when)

    def is_imported(self, path: str, importer: str) -> bool:
        return any(each.path == path for each in follow_imports([importer], self._text, 1))

    def _text(self, path: str) -> str | None:
        return self.by_path[path].text if path in self.by_path else None

    def _front_matter(self, path: str) -> Mapping[str, object]:
        return read_front_matter(self.by_path[path].text).data

    def ignore(self, path: str, reason: str, fix: str, span: tuple[int, int] = (1, 1)) -> None:
        if self.by_path[path].text.strip():
            self.ignored.append(IgnoredFile(self.by_path[path].path, reason, fix, span))

    def further_paths(self) -> list[str]:
        return self.paths(*self.limits.also_load)

    def limit_for(self, path: str, default: int | None, *, general: bool = True) -> int | None:
        """A limit set for this file, else one set for all where it applies, else the runtime's."""
        meant = (names.within(path, self.agent.root).lower(), path.rpartition("/")[2].lower())
        own = next((limit for name, limit in self.limits.files.items() if name.lower() in meant), None)
        return own or (self.limits.file_limit if general else None) or default

    def room(self, limit: int | None) -> int | None:
        """How much of a file with this limit fits, given what earlier files have spent."""
        if self.total_limit is None:
            return limit
        left = max(0, self.total_limit - self.spent)
        return left if limit is None else min(limit, left)

    def why_cut(self, limit: int | None) -> str:
        room = self.room(limit)
        if room == limit:
            return self._over(limit)
        return f"earlier files left it {room:,} of the {self.total_limit:,} {self.unit.name} that load in all"

    def is_loaded(self, path: str) -> bool:
        return self.by_path[path].path in self.loaded

    def whole(self, path: str, reason: str = OWN_LIST, limit: int | None = None, text: str | None = None) -> LoadedFile:
        """The record of a file that loads uncut. `text` is the part of it that counts, if not all does."""
        file = self.by_path[path]
        text = (file.text if text is None else text).rstrip()
        size, lines = self.unit.size(text), text.count("\n") + bool(text)
        return LoadedFile(file.path, size, size, limit, estimate_tokens(text), lines=lines, reason=reason)

    def add(self, record: LoadedFile, cost: int | None = None) -> None:
        if record.path not in self.loaded:
            self.loaded[record.path] = record
            self.spent += record.loaded if cost is None else cost

    def add_head(
        self, path: str, reason: str = OWN_LIST, default: int | None = None, *, general: bool = True, when: str = ALWAYS
    ) -> None:
        """Load a file from its start for as long as the limits allow; those set for all files only if `general`."""
        limit = self.limit_for(path, default, general=general)
        record = replace(self.whole(path, reason, limit), line_limit=self.limits.line_limit if general else None)
        text = self.by_path[path].text.rstrip()
        kept, why = text, ""
        if record.line_limit and record.lines > record.line_limit:
            kept = "\n".join(text.split("\n", record.line_limit)[:-1])
            why = f"it is over the limit of {record.line_limit:,} lines"
        room = limit if when else self.room(limit)
        if room is not None and self.unit.size(kept) > room:
            kept, why = self.unit.head(kept, room), self._over(limit) if when else self.why_cut(limit)
        if why:
            record = self.cut(record, kept, lost_lines(text, kept, ""), f"The end is cut: {why}.")
        if when:
            self.conditional.setdefault(record.path, replace(record, reason=when, on_request=True))
        else:
            self.add(record)

    def _over(self, limit: int | None) -> str:
        return f"it is over the limit of {limit:,} {self.unit.name}"

    def cut(self, record: LoadedFile, kept: str, lost: Iterable[int], why: str) -> LoadedFile:
        spans = _spans(lost, self.by_path[record.path].text.split("\n"))
        return replace(record, loaded=self.unit.size(kept), tokens=estimate_tokens(kept), cut=spans, cut_reason=why)


def lost_lines(text: str, head: str, tail: str) -> range:
    """The lines that lie, wholly or in part, between a text's head and its tail."""
    start, end = len(head), len(text) - len(tail)
    first = head.count("\n") + 1 + (bool(head) and text.startswith("\n", start))
    return range(first, text.count("\n", 0, end - 1) + 2)


def _spans(lost: Iterable[int], lines: list[str]) -> tuple[tuple[int, int], ...]:
    """Runs of lost lines, without the blank lines at their ends."""
    spans: list[tuple[int, int]] = []
    previous, is_open = 0, False
    for number in lost:
        is_open = is_open and number == previous + 1
        previous = number
        if lines[number - 1].strip():
            spans.append((spans.pop()[0] if is_open else number, number))
            is_open = True
    return tuple(spans)
