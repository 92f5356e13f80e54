"""Keeps a state file current: adds work and decisions to their sections, and takes finished work out."""

import re

from recallboard.edit.appending import append_bullet, is_flat_list
from recallboard.edit.notes.note import Note, Work, words_for
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import TextFile
from recallboard.errors import RefusedError
from recallboard.model.document import DateSource, Document, Entry, Heading, Shape
from recallboard.model.vocabulary import Layer, Origin
from recallboard.text import lexicon
from recallboard.text.dates import find_dates
from recallboard.text.terms import terms

_SECTIONS = (Work.PROGRESS, Work.PENDING, Work.DECISION)
_STAMP = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?")
_TIME = re.compile(r"^[ T]?\d\d?:\d\d(?::\d\d)?(?: ?[AP]M\b)?")
_SAME_TASK = 0.75
"""The share of their terms that two wordings must have in common, when each has some of its own."""


def start_state(opened: OpenWorkspace, file: TextFile, note: Note) -> None:
    """An empty file gets the five-layer form."""
    if not file.text.strip():
        headings = (f"## {note.words[f'{work}_heading']}" for work in _SECTIONS)
        file.append("\n\n".join(["# Context", f"> Last updated: {opened.today}", *headings]))


def add_work(opened: OpenWorkspace, file: TextFile, note: Note, work: Work) -> range:
    document = opened.document(file, Layer.STATE)
    section = next((heading for heading in document.headings if _holds(heading.text, work)), None)
    if section:
        return _add_to_section(file, document, section, note.bullet(day=opened.today))
    if is_flat_list(file):
        return append_bullet(file, note.bullet(label=note.words.get(work, ""), day=opened.today), None)
    return append_bullet(file, note.bullet(day=opened.today), f"## {words_for(file.text)[f'{work}_heading']}")


def finished_entry(document: Document, note: Note) -> Entry | None:
    """The open task that the note reports as done."""
    said = _task_terms(note.text)
    fits = [
        (len(said & task) / len(said | task), entry)
        for entry in document.entries
        if entry.origin is Origin.AUTHORED and not any(_holds(heading, Work.DECISION) for heading in entry.headings)
        if (task := _task_terms(wording := entry.plain.partition("\n")[0])) and _is_same_task(said, task)
        if not _says_only("not_done", note.text, wording) and not _says_only("next_step", wording, note.text)
    ]
    best = [entry for fit, entry in fits if fit == max(fit for fit, _ in fits)]
    if len(best) > 1:
        lines = ", ".join(str(entry.start) for entry in best)
        raise RefusedError(f"not written: lines {lines} of {document.path} fit equally. Use more of the task's words.")
    return best[0] if best else None


def renew_stamp(opened: OpenWorkspace, file: TextFile) -> None:
    for stamp in opened.document(file, Layer.STATE).stamps:
        if stamp.source is DateSource.STAMP and stamp.line and file.is_intact(stamp.line, stamp.line):
            line = file.line(stamp.line)
            if day := next(find_dates(line), None):
                rest = line[day.end :]
                now = f"{opened.today} {opened.time}".strip()
                file.replace(stamp.line, stamp.line, [line[: day.start] + now + _TIME.sub("", rest, count=1)])


def _holds(heading: str, work: Work) -> bool:
    return bool(lexicon.pattern("notes", f"{work}_sections").search(heading.lower()))


def _add_to_section(file: TextFile, document: Document, section: Heading, bullet: str) -> range:
    """After its last bullet, and so ahead of any subsection or closing words."""
    following = next((heading.line for heading in document.headings if heading.line > section.line), len(file) + 1)
    entries = [entry for entry in document.entries if section.line <= entry.start < following]
    entries = [entry for entry in entries if entry.shape is Shape.BULLET] or entries
    after = min(entries[-1].end, following - 1) if entries else section.line
    if not entries or entries[-1].shape is not Shape.BULLET:
        after = file.insert(after, "")[0]
    added = file.insert(after, bullet)
    if file.line(added[-1] + 1).strip():
        file.insert(added[-1], "")
    return added


def _task_terms(text: str) -> set[str]:
    return set(terms(lexicon.pattern("audit", "done").sub(" ", _STAMP.sub(" ", text.lower()))))


def _says_only(key: str, one: str, other: str) -> bool:
    """Whether the first has a word of that list and the other has none."""
    has_one, has_other = (lexicon.pattern("audit", key).search(text.lower()) for text in (one, other))
    return bool(has_one and not has_other)


def _is_same_task(said: set[str], task: set[str]) -> bool:
    """One may say more than the other, but "summer fares" does not finish "winter fares"."""
    shared = len(said & task)
    if said <= task or task <= said:
        return shared >= min(2, len(task))
    return shared >= 4 and shared >= _SAME_TASK * len(said | task)
