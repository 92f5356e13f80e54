"""Takes a note to its files. Each is read, judged and written under one lock."""

from dataclasses import replace
from pathlib import Path

from recallboard.edit import appending, repairs
from recallboard.edit.changes import Changes, Copy
from recallboard.edit.layout import Layout
from recallboard.edit.load_limits import overflows
from recallboard.edit.notes import checks, stamps, state
from recallboard.edit.notes.note import Note, Work
from recallboard.edit.notes.replacing import replace_entry
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import Privacy, TextFile, make_private, save
from recallboard.errors import UsageError
from recallboard.model.vocabulary import CURATED, Layer, Role

_MOST_SUGGESTED = 3


def write_note(
    opened: OpenWorkspace,
    note: Note,
    layer: Layer | None = None,
    work: Work | None = None,
    *,
    replaces: str | None = None,
    force: bool = False,
) -> list[str]:
    """Returns a line on each thing that was done.

    `replaces` is an entry's id or PATH:LINE. That entry is archived, and the note takes its place unless `layer` or
    `work` sends it elsewhere. By default a note goes to the daily note, and with `work` to state as well.
    """
    if work and layer not in (None, Layer.STATE, Layer.DAILY):
        raise UsageError("a decision, a pending item or a finished task goes to state and the daily note only")
    layer = Layer.STATE if work else layer
    checks.require_harmless(opened, note.everything, note.bullet(), lasting=layer in CURATED)
    if replaces is not None:
        return _replace(opened, note, layer, work, replaces, force=force)
    layer = layer or Layer.DAILY
    places = _places(Layout(opened, opened.agent), opened, layer)
    with opened.writing(places):
        changes = Changes(opened if layer is Layer.DAILY else opened.current(places[1:]))
        done = _add(changes, note, layer, work, force=force)
        save(changes.files)
    return done


def _places(layout: Layout, opened: OpenWorkspace, layer: Layer) -> list[Path]:
    daily = layout.daily(opened.today)
    return [daily] if layer is Layer.DAILY else [daily, layout.file(layer), layout.index or layout.file(layer)]


def _replace(
    opened: OpenWorkspace, note: Note, layer: Layer | None, work: Work | None, wanted: str, *, force: bool
) -> list[str]:
    others = _places(Layout(opened, opened.meant), opened, layer) if layer and opened.meant else []
    with repairs.editing(opened, wanted, *others) as chosen:
        changes, own = chosen.changes, chosen.document.layer
        changes.opened.work_as(chosen.copy.layout.agent)
        if work is Work.DONE:
            done = repairs.retire(chosen, "It is finished.")
            if own is Layer.STATE and not chosen.copy.file.removed:
                stamps.renew_stamps(changes, chosen.copy)
            return [_echo(changes, note, work, chosen.copy.file), *done]
        if not work and (layer in (None, own) or (layer, own) == (Layer.LONGTERM, Layer.KNOWLEDGE)):
            return replace_entry(chosen, note, force=force)
        done = repairs.retire(chosen, "A note replaced it.")
        return [*done, *_add(changes, note, layer or own, work, force=force)]


def _add(changes: Changes, note: Note, layer: Layer, work: Work | None, *, force: bool) -> list[str]:
    opened = changes.opened
    layout = changes.layout(opened.agent)
    if layer is Layer.STATE:
        return _to_state(changes, layout, note, work or Work.PROGRESS)
    if layer is Layer.DAILY:
        return [_to_daily(changes, layout.daily(opened.today), note)]
    if layout.index and layer in appending.MEMORY_TYPES:
        place, title, role = appending.free_topic(layout, layer, note.name), note.name, Role.ONE_MEMORY
        file = changes.receiver(place)
        lines = file.append(appending.topic_text(layer, note.name, note.summary, note.paragraph(), opened.today))
    else:
        place, title, role = layout.file(layer), appending.TITLES[layer], Role.NOTE
        file = changes.receiver(place)
        lines = _append_curated(opened, layout, place, file, note, layer)
    if file.original is None:
        make_private(file, layout.new_file_privacy())
    index = changes.list_in_index(layout, place, title)
    checks.require_readable(opened, file, layer, lines)
    if not force:
        edited = [replace(opened.source(file, layer), layer=layer, role=role)]
        rest = (other for other in changes.files if other is not file and other not in changes.archives)
        edited += (opened.source(other, Layer.LONGTERM) for other in rest)
        checks.refuse([*checks.weaknesses(opened, edited, lines), *overflows(opened, edited)])
    return [
        f"Added {file.path}, and a link to it in {index.path}"
        if index and role is Role.ONE_MEMORY
        else _added(file, lines)
    ]


def _append_curated(
    opened: OpenWorkspace, layout: Layout, place: Path, file: TextFile, note: Note, layer: Layer
) -> range:
    if layout.writes_blocks(place) or appending.has_blocks(file):
        return appending.append_block(file, note.with_title_inside().paragraph(opened.today))
    if appending.is_flat_list(file) and not note.title:
        return appending.append_bullet(file, note.bullet(day=opened.today), None)
    appending.start_curated(file, layer)
    return appending.append_bullet(file, note.bullet(), note.heading(after=f"({opened.today})"))


def _to_daily(changes: Changes, place: Path, note: Note, label: str = "", privacy: Privacy | None = None) -> str:
    opened, file = changes.opened, changes.receiver(place)
    if not file.text.strip():
        file.append(f"# {opened.today}")
        make_private(file, changes.layout(opened.agent).new_file_privacy())
    if privacy:
        make_private(file, privacy)
    lines = appending.append_bullet(file, note.bullet(label=label), note.heading(before=opened.time))
    checks.require_readable(opened, file, Layer.DAILY, lines)
    return _added(file, lines)


def _echo(changes: Changes, note: Note, work: Work, source: TextFile) -> str:
    """Repeats a change of state in the daily note, or in a second one if that is more open than the state file."""
    opened, label = changes.opened, note.words.get(work, "")
    layout = changes.layout(opened.agent)
    place = layout.daily(opened.today)
    daily = changes.open(place)
    wanted = opened.privacy_of(source, Layer.STATE)
    given = opened.privacy_of(daily, Layer.DAILY) | Privacy(denied=wanted.denied if daily.original is None else 0)
    if wanted.beyond(given):
        ending = ".local.md" if wanted.ignored else ".md"
        return _to_daily(changes, place.with_name(f"{place.stem}-private{ending}"), note, label, wanted)
    return _to_daily(changes, place, note, label, Privacy(denied=wanted.denied))


def _to_state(changes: Changes, layout: Layout, note: Note, work: Work) -> list[str]:
    opened, place = changes.opened, layout.file(Layer.STATE)
    copy = Copy(file := changes.open(place), layout)
    if work is Work.DONE:
        done = _finish(changes, copy, note)
    else:
        if file.original is None:
            make_private(file, layout.new_file_privacy())
        state.start_state(opened, file, note)
        lines = state.add_work(opened, file, note, work)
        checks.require_readable(opened, file, Layer.STATE, lines)
        done = [_added(file, lines)]
        changes.list_in_index(layout, place, "Current work")
    if file.changed:
        stamps.renew_stamps(changes, copy)
    return [_echo(changes, note, work, file), *done]


def _finish(changes: Changes, copy: Copy, note: Note) -> list[str]:
    document = changes.opened.document(copy.file, Layer.STATE)
    if task := state.finished_task(document, note):
        return repairs.retire(repairs.Chosen(changes, copy, document, task), "It is finished.")
    similar = state.similar_tasks(document, note)[:_MOST_SUGGESTED]
    return [
        f"No open task in {copy.file.path} is named in full, so it is unchanged",
        *(f'  If all of "{task.title}" is done: recallboard forget {task.id}' for task in similar),
    ]


def _added(file: TextFile, lines: range) -> str:
    return f"Added {file.path}:{lines[0]}"
