"""Keeps a state file current: adds work and decisions to their sections, and finds the task that is finished."""

import re

from recallboard.edit.appending import append_bullet, is_flat_list
from recallboard.edit.notes.note import Note, Work, words_for
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import TextFile
from recallboard.errors import RefusedError
from recallboard.model.document import Document, Entry, Heading, Shape
from recallboard.model.vocabulary import Layer, Origin
from recallboard.text import lexicon
from recallboard.text.clauses import clauses
from recallboard.text.sentences import is_question
from recallboard.text.terms import surface_words, term_of

_SECTIONS = (Work.PROGRESS, Work.PENDING, Work.DECISION)
_ADDED_ON = re.compile(r" ?\(\d{4}-\d\d-\d\d(?: \d\d:\d\d)?\)$", re.MULTILINE)
_LETTER = re.compile(r"(?<=\w )[A-Z]\b(?!')")
"""As in "pier A", where it is no article."""
_SIGN = re.compile(r"[$€£¥₹%<>]|(?<![\w-])[-+](?=\d)")
_FEWEST_SHARED = 2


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


def finished_task(document: Document, note: Note) -> Entry | None:
    """The open task of which the note names all, children included, and nothing else before its first comma."""
    if is_question(note.text) or lexicon.pattern("notes", "not_done").search(" ".join(clauses(note.text)[1:]).lower()):
        return None
    reports = [_task_words(text) for text in (note.text, *clauses(note.text)[:1])]
    fits = [task for task in _tasks(document) if any(_is_same(_task_words(task.plain), said) for said in reports)]
    if len({tuple(task.headings) for task in fits}) > 1:
        lines = ", ".join(str(task.start) for task in fits)
        raise RefusedError(f"not written: lines {lines} of {document.path} fit equally. Choose one with --replaces.")
    return fits[0] if fits else None


def similar_tasks(document: Document, note: Note) -> list[Entry]:
    """Those that the note may have meant, the likeliest first."""
    said = set(_task_words(note.text))
    shared = {task: len(said.intersection(_task_words(task.plain))) for task in _tasks(document)}
    return sorted(
        (task for task in shared if shared[task] >= min(_FEWEST_SHARED, len(said) or 1)), key=lambda task: -shared[task]
    )


def _tasks(document: Document) -> list[Entry]:
    authored = (entry for entry in document.entries if entry.origin is Origin.AUTHORED)
    return [entry for entry in authored if not any(_holds(heading, Work.DECISION) for heading in entry.headings)]


def _task_words(text: str) -> list[str]:
    """Stemmed and in order, with the small words that turn a task into another: "not", "to", "from", "€"."""
    text = _LETTER.sub(r"letter\g<0>", _ADDED_ON.sub("", text)).lower()
    text = _SIGN.sub(lambda sign: f" sign{ord(sign[0])} ", lexicon.pattern("notes", "report_words").sub(" ", text))
    return [term_of(word) or word for word in surface_words(text)]


def _is_same(task: list[str], said: list[str]) -> bool:
    """The verb may move to the end: "Import fares", "Fares imported"."""
    return bool(task) and said in (task, [*task[1:], task[0]])


def _holds(heading: str, work: Work) -> bool:
    return bool(lexicon.pattern("notes", f"{work}_sections").search(heading.lower()))


def _add_to_section(file: TextFile, document: Document, section: Heading, bullet: str) -> range:
    """After its last bullet, and so ahead of any subsection or closing words."""
    following = next((heading.line for heading in document.headings if heading.line > section.line), len(file) + 1)
    entries = [entry for entry in document.entries if section.line <= entry.start < following]
    entries = [entry for entry in entries if entry.shape is Shape.BULLET] or entries
    after = min(entries[-1].end, following - 1) if entries else section.line
    if after in document.code_lines and after >= len(file) - 1:  # The code may never have been closed.
        return append_bullet(file, bullet, None)
    if not entries or entries[-1].shape is not Shape.BULLET:
        after = file.insert(after, "")[0]
    added = file.insert(after, bullet)
    if file.line(added[-1] + 1).strip():
        file.insert(added[-1], "")
    return added
