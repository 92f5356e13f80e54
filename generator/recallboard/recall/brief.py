"""The start-up pack: what an agent should read first, within a budget."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from recallboard.analyze.plain import without_comments
from recallboard.edit.fences import unclosed_fence
from recallboard.errors import UsageError
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import PERISHABLE, Layer, Origin, Role
from recallboard.model.workspace import SourceFile
from recallboard.recall.warnings import STALE, with_planted_marked
from recallboard.text.dates import date_in_name
from recallboard.text.terminal import printable
from recallboard.text.tokens import estimate_tokens

_ORDER = (Layer.IDENTITY, Layer.MISTAKES, Layer.STATE, Layer.DAILY, Layer.LONGTERM, Layer.OBSERVATIONS, Layer.KNOWLEDGE)
_FIRST_FILES = ("soul.md", "identity.md", "user.md", "agents.md", "claude.md")
_OTHER_OCCASIONS = ("heartbeat.md", "boot.md")
_DAYS = 2
_NAMED_FILES = (12, 3, 0)
"""How many dropped files to name; fewer when names would crowd out memory."""
_NOTICE_SHARE = 0.25


@dataclass(frozen=True, slots=True)
class _Part:
    document: Document
    heading: str
    stale_lines: frozenset[int]
    """Where each stale entry begins, in a file that is not stale as a whole."""

    def text(self, entries: int | None = None) -> str:
        """Whole, or cut down to so many entries: the first of most files, the latest of a daily note."""
        document = self.document
        start, end = document.body_start, len(document.lines)
        if entries is not None and document.layer is Layer.DAILY:
            start = document.entries[-entries].start
        elif entries is not None:
            end = document.entries[entries - 1].end
        lines = enumerate(document.lines[start - 1 : end], start)
        text = "\n".join(f"{line} (stale)" if number in self.stale_lines else line for number, line in lines)
        body = with_planted_marked(without_comments(text).strip("\n"))
        return "\n".join(filter(None, (self.heading, printable(body), unclosed_fence(body)))) + "\n\n"


def may_be_in_brief(file: SourceFile, today: date) -> bool:
    """Most of a workspace is skills and old notes, which need not even be parsed."""
    day = date_in_name(file.local_path) if file.layer is Layer.DAILY else None
    return file.layer in _ORDER and (day is None or (today - day).days < _DAYS)


def brief(memory: Memory, agent: str, budget: int) -> str:
    """Nothing is kept while something of higher priority is dropped. The list of what was dropped counts too."""
    documents = sorted((each for each in memory.of(agent, *_ORDER) if _belongs(each, memory)), key=_priority)
    parts = [_part(document, memory) for document in documents]
    title = f"# Brief for {agent}, {memory.as_of}\n\n"
    texts, room = [], budget - estimate_tokens(title)
    for part in parts:
        text = part.text() if part.document.tokens <= 4 * budget else ""
        if not text or estimate_tokens(text) > room:
            break
        texts.append(text)
        room -= estimate_tokens(text)
    if len(texts) == len(parts):
        return (title + "".join(texts)).rstrip()
    while (ending := _ending(parts[len(texts) :], room, budget)) is None:
        if not texts:
            raise UsageError(f"a budget of {budget} tokens is too small for any brief")
        room += estimate_tokens(texts.pop())
    return title + "".join(texts) + ending


def _belongs(document: Document, memory: Memory) -> bool:
    if document.role in (Role.ARCHIVE, Role.DREAMING) or document.local_path.lower() in _OTHER_OCCASIONS:
        return False
    if document.layer is not Layer.DAILY:
        return bool(document.entries) and document.origin is not Origin.CONVERSATION
    is_recent = document.day is not None and 0 <= (memory.as_of - document.day).days < _DAYS
    return is_recent and document.origin is Origin.AUTHORED


def _priority(document: Document) -> tuple[int, int, bool, int, str]:
    """Within a layer: the usual first files, then files of many entries, then the newest."""
    name = document.local_path.lower()
    day = document.updated.day if document.updated and document.layer is not Layer.IDENTITY else date.min
    first = _FIRST_FILES.index(name) if name in _FIRST_FILES else len(_FIRST_FILES)
    return _ORDER.index(document.layer), first, document.role is Role.ONE_MEMORY, -day.toordinal(), document.path


def _part(document: Document, memory: Memory) -> _Part:
    about = [str(document.layer)]
    if document.layer in PERISHABLE:
        about.append(f"updated {document.updated.day}" if document.updated else "date unknown")
    is_stale = memory.is_stale(document)
    stale = (entry.start for entry in document.entries if not is_stale and memory.is_entry_stale(entry))
    stale_lines = frozenset(stale) - document.code_lines
    if is_stale or stale_lines:
        about.append(STALE if is_stale else f"in part {STALE}")
    return _Part(document, f"--- {printable(document.path)} ({', '.join(about)}) ---", stale_lines)


def _ending(dropped: Sequence[_Part], room: int, budget: int) -> str | None:
    """As much of the first dropped part as fits, and the notice; None if not even that fits."""
    first, entries = dropped[0], len(dropped[0].document.entries)
    for named in _NAMED_FILES:
        longest = estimate_tokens(_notice(dropped, entries, named, budget)) + 1
        if longest <= _NOTICE_SHARE * budget:
            break
    if longest > room:
        return None
    kept = bisect_right(range(1, entries), room - longest, key=lambda count: estimate_tokens(first.text(count)))
    return (first.text(kept) if kept else "") + _notice(dropped, entries - kept if kept else 0, named, budget)


def _notice(dropped: Sequence[_Part], cut_entries: int, named: int, budget: int) -> str:
    """With `cut_entries`, the first part lost only so many."""
    documents = [part.document for part in dropped]
    names = [printable(document.path) for document in documents[: max(named, 1)]]
    if cut_entries:
        names[0] = f"{cut_entries} of {len(documents[0].entries)} entries in {names[0]}"
    if rest := documents[len(names) :]:
        names.append(f"{len(rest)} more ({', '.join(dict.fromkeys(document.layer for document in rest))})")
    return f"Dropped to fit {budget} tokens: {'; '.join(names)}."
