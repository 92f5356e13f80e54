"""Takes a note to its files. Each is read, judged and written under one lock."""

from dataclasses import replace

from recallboard.errors import RefusedError
from recallboard.lifecycle import appending, archive
from recallboard.lifecycle.desk import Desk
from recallboard.lifecycle.layout import Layout
from recallboard.lifecycle.load_limits import overflows
from recallboard.lifecycle.notes import checks, state
from recallboard.lifecycle.notes.note import Note, Work
from recallboard.lifecycle.storage import TextFile, save
from recallboard.model.vocabulary import Layer, Role


def write_note(desk: Desk, note: Note, layer: Layer, work: Work = Work.PROGRESS, *, force: bool = False) -> list[str]:
    """Returns a line on each thing that was done."""
    checks.require_harmless(desk, note)
    layout = Layout(desk, desk.agent)
    if layer is Layer.STATE:
        return _to_state(desk, layout, note, work)
    if layer is Layer.DAILY:
        with desk.writing([layout.daily(desk.today)]):
            daily, done = _daily_note(desk, layout, note)
            save([daily])
        return [done]
    if layout.index and layer in appending.MEMORY_TYPES:
        return _to_topic(desk, layout, note, layer, force=force)
    return _to_curated(desk, layout, note, layer, force=force)


def _daily_note(desk: Desk, layout: Layout, note: Note, label: str = "") -> tuple[TextFile, str]:
    file = desk.open(layout.daily(desk.today))
    if not file.text.strip():
        file.append(f"# {desk.today}")
    return file, _added(file, appending.append_bullet(file, note.bullet(label=label), note.heading(before=desk.time)))


def _to_curated(desk: Desk, layout: Layout, note: Note, layer: Layer, *, force: bool) -> list[str]:
    place = layout.file(layer)
    with desk.writing([place, layout.index or place]):
        file = desk.open(place)
        if layout.writes_blocks(place) or appending.has_blocks(file):
            titled = replace(note, text=f"{note.title}: {note.text}") if note.title else note
            lines = appending.append_block(file, titled.paragraph(desk.today))
        elif appending.is_flat_list(file) and not note.title:
            lines = appending.append_bullet(file, note.bullet(day=desk.today), None)
        else:
            appending.start_curated(file, layer)
            lines = appending.append_bullet(file, note.bullet(), note.heading(after=f"({desk.today})"))
        indexes = appending.listed_in_index(desk, layout, place, appending.TITLES[layer])
        if not force:
            source = desk.source(file, layer)
            edited = [source, *(desk.source(index, Layer.LONGTERM) for index in indexes if index.changed)]
            checks.refuse([*checks.weaknesses(desk, source, layer, lines), *overflows(desk, edited)])
        save([file, *indexes])
    return [_added(file, lines)]


def _to_topic(desk: Desk, layout: Layout, note: Note, layer: Layer, *, force: bool) -> list[str]:
    assert layout.index
    with desk.writing([layout.index]):
        place = appending.free_topic(layout, layer, note.name)
        file = desk.open(place)
        lines = file.append(appending.topic_text(layer, note.name, note.summary, note.paragraph(), desk.today))
        (index,) = appending.listed_in_index(desk, layout, place, note.name)
        if not force:
            source = replace(desk.source(file, layer), role=Role.ONE_MEMORY)
            edited = [desk.source(index, Layer.LONGTERM)]
            checks.refuse([*checks.weaknesses(desk, source, layer, lines), *overflows(desk, edited)])
        save([file, index])
    return [f"Added {file.path}, and a link to it in {index.path}"]


def _to_state(desk: Desk, layout: Layout, note: Note, work: Work) -> list[str]:
    place = layout.file(Layer.STATE)
    with desk.writing([layout.daily(desk.today), place, layout.archive("state.md"), layout.index or place]):
        daily, noted = _daily_note(desk, layout, note, note.words.get(work, ""))
        file = desk.open(place)
        if work is Work.DONE:
            first, changed = _finish(desk, layout, file, note)
            last = []
        else:
            state.start_state(desk, file, note)
            first, changed = [], _added(file, state.add_work(desk, file, note, work))
            last = appending.listed_in_index(desk, layout, place, "Current work")
        if file.changed:
            state.renew_stamp(desk, file)
        save([daily, *first, file, *last])
    return [noted, changed]


def _finish(desk: Desk, layout: Layout, file: TextFile, note: Note) -> tuple[list[TextFile], str]:
    """Returns the archive that took the task, and what was done."""
    document = desk.document(file, Layer.STATE)
    entry = state.finished_entry(document, note)
    if entry is None:
        return [], f"No open task in {file.path} matches, so it is unchanged"
    if reason := archive.why_stuck(file, document, entry):
        raise RefusedError(f"not written: {file.path}:{entry.start} cannot be taken out. {reason}")
    span = archive.span_of(file, document, entry)
    record = archive.record_of(file, document, entry, span, "It is finished.")
    if any(known.withheld for known in desk.run.memory.documents if known.location == file.location):
        record = replace(record, private=True)
    kept = desk.open(archive.archive_place(layout, record))
    archive.keep(kept, [record], desk.today)
    archive.take_out(file, *span)
    return [kept], f"Moved {record.origin} to {kept.path}"


def _added(file: TextFile, lines: range) -> str:
    return f"Added {file.path}:{lines[0]}"
