"""Takes a note to its files. Each is read, judged and written under one lock."""

from dataclasses import replace

from recallboard.edit import appending, archive
from recallboard.edit.layout import Layout
from recallboard.edit.load_limits import overflows
from recallboard.edit.notes import checks, state
from recallboard.edit.notes.note import Note, Work
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import Privacy, TextFile, save
from recallboard.errors import RefusedError
from recallboard.model.vocabulary import Layer, Role


def write_note(
    opened: OpenWorkspace, note: Note, layer: Layer, work: Work = Work.PROGRESS, *, force: bool = False
) -> list[str]:
    """Returns a line on each thing that was done."""
    checks.require_harmless(opened, note)
    layout = Layout(opened, opened.agent)
    if layer is Layer.STATE:
        return _to_state(opened, layout, note, work)
    if layer is Layer.DAILY:
        with opened.writing([layout.daily(opened.today)]):
            daily, done = _daily_note(opened, layout, note)
            save([daily])
        return [done]
    if layout.index and layer in appending.MEMORY_TYPES:
        return _to_topic(opened, layout, note, layer, force=force)
    return _to_curated(opened, layout, note, layer, force=force)


def _daily_note(opened: OpenWorkspace, layout: Layout, note: Note, label: str = "") -> tuple[TextFile, str]:
    file = opened.open(layout.daily(opened.today))
    if not file.text.strip():
        file.append(f"# {opened.today}")
    return file, _added(file, appending.append_bullet(file, note.bullet(label=label), note.heading(before=opened.time)))


def _to_curated(opened: OpenWorkspace, layout: Layout, note: Note, layer: Layer, *, force: bool) -> list[str]:
    place = layout.file(layer)
    with opened.writing([place, layout.index or place]):
        file = opened.open(place)
        if layout.writes_blocks(place) or appending.has_blocks(file):
            titled = replace(note, text=f"{note.title}: {note.text}") if note.title else note
            lines = appending.append_block(file, titled.paragraph(opened.today))
        elif appending.is_flat_list(file) and not note.title:
            lines = appending.append_bullet(file, note.bullet(day=opened.today), None)
        else:
            appending.start_curated(file, layer)
            lines = appending.append_bullet(file, note.bullet(), note.heading(after=f"({opened.today})"))
        indexes = appending.listed_in_index(opened, layout, place, appending.TITLES[layer])
        if not force:
            source = opened.source(file, layer)
            edited = [source, *(opened.source(index, Layer.LONGTERM) for index in indexes if index.changed)]
            checks.refuse([*checks.weaknesses(opened, source, layer, lines), *overflows(opened, edited)])
        save([file, *indexes])
    return [_added(file, lines)]


def _to_topic(opened: OpenWorkspace, layout: Layout, note: Note, layer: Layer, *, force: bool) -> list[str]:
    assert layout.index
    with opened.writing([layout.index]):
        place = appending.free_topic(layout, layer, note.name)
        file = opened.open(place)
        lines = file.append(appending.topic_text(layer, note.name, note.summary, note.paragraph(), opened.today))
        (index,) = appending.listed_in_index(opened, layout, place, note.name)
        if not force:
            source = replace(opened.source(file, layer), role=Role.ONE_MEMORY)
            edited = [opened.source(index, Layer.LONGTERM)]
            checks.refuse([*checks.weaknesses(opened, source, layer, lines), *overflows(opened, edited)])
        save([file, index])
    return [f"Added {file.path}, and a link to it in {index.path}"]


def _to_state(opened: OpenWorkspace, layout: Layout, note: Note, work: Work) -> list[str]:
    place = layout.file(Layer.STATE)
    with opened.writing([layout.daily(opened.today), place, layout.archive("state.md"), layout.index or place]):
        daily, noted = _daily_note(opened, layout, note, note.words.get(work, ""))
        file = opened.open(place)
        if work is Work.DONE:
            first, changed = _finish(opened, layout, file, note)
            last = []
        else:
            state.start_state(opened, file, note)
            first, changed = [], _added(file, state.add_work(opened, file, note, work))
            last = appending.listed_in_index(opened, layout, place, "Current work")
        if file.changed:
            state.renew_stamp(opened, file)
        save([daily, *first, file, *last])
    return [noted, changed]


def _finish(opened: OpenWorkspace, layout: Layout, file: TextFile, note: Note) -> tuple[list[TextFile], str]:
    """Returns the archive that took the task, and what was done."""
    document = opened.document(file, Layer.STATE)
    entry = state.finished_entry(document, note)
    if entry is None:
        return [], f"No open task in {file.path} matches, so it is unchanged"
    if reason := archive.why_stuck(file, document, entry):
        raise RefusedError(f"not written: {file.path}:{entry.start} cannot be taken out. {reason}")
    span = archive.span_of(file, document, entry)
    record = archive.record_of(file, document, entry, span, "It is finished.")
    if any(known.withheld for known in opened.run.memory.documents if known.location == file.location):
        record = replace(record, privacy=record.privacy | Privacy(withheld=True))
    kept = opened.open(archive.archive_place(layout, record))
    archive.keep(kept, [record], opened.today)
    archive.take_out(file, *span)
    return [kept], f"Moved {record.origin} to {kept.path}"


def _added(file: TextFile, lines: range) -> str:
    return f"Added {file.path}:{lines[0]}"
