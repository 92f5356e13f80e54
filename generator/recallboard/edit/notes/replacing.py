"""Puts a note in the place of the entry that it corrects, in that entry's form."""

from dataclasses import replace

from recallboard.edit import appending, repairs
from recallboard.edit.load_limits import overflows
from recallboard.edit.notes import checks, stamps
from recallboard.edit.notes.note import Note
from recallboard.edit.repairs import Chosen
from recallboard.model.document import Shape
from recallboard.model.vocabulary import Layer
from recallboard.privacy.passages import private_passages
from recallboard.text.front_matter import read_front_matter
from recallboard.text.marks import list_item

_REASON = "A note replaced it."


def replace_entry(chosen: Chosen, note: Note, *, force: bool) -> list[str]:
    """It stays under the same headings, which may say where it applies."""
    changes, file, entry, layer = chosen.changes, chosen.copy.file, chosen.entry, chosen.document.layer
    opened = changes.opened
    checks.require_harmless(opened, note.everything, lasting=layer is not Layer.DAILY)
    repairs.require_movable(chosen)
    if private_passages(entry.text) and not private_passages(note.text):
        note = replace(note, text=f"<private>{note.text.strip()}</private>")
    span = (1, len(file)) if entry.shape is Shape.FILE else (entry.start, entry.end)
    record = changes.keep(chosen.copy, chosen.document, entry, span, _REASON)
    lines = _rewrite_topic(chosen, note) if entry.shape is Shape.FILE else _rewrite(chosen, note)
    checks.require_readable(opened, file, layer, lines)
    if not force and layer is not Layer.DAILY:
        source = opened.source(file, layer)
        source = (
            replace(source, layer=Layer.LONGTERM) if entry.shape is Shape.FILE and layer is Layer.KNOWLEDGE else source
        )
        # A file that is too long already must still be open to correction.
        was_over = bool(overflows(opened, [replace(source, text=file.original_text)]))
        weaknesses = checks.weaknesses(opened, [source], lines, replaces=True, is_part=chosen.is_part)
        checks.refuse([*weaknesses, *(() if was_over else overflows(opened, [source]))])
    if layer is Layer.STATE:
        stamps.renew_stamps(changes, chosen.copy)
    return [f"{changes.moved(chosen.copy, record)}: {entry.title}", f"Added {file.path}:{lines[0]}"]


def _rewrite(chosen: Chosen, note: Note) -> range:
    file, entry, today = chosen.copy.file, chosen.entry, chosen.changes.opened.today
    first, start = file.line(entry.start), entry.start
    is_row = note.text.strip().startswith("|") and "\n" not in note.text.strip()
    if entry.shape is Shape.ROW and not is_row:
        rows = {row.start for row in chosen.document.entries if row.shape is Shape.ROW}
        last = next(line for line in range(start, len(file) + 1) if line + 1 not in rows)
        added = file.insert(last, "\n" + note.with_title_inside().bullet(day=today))
        file.replace(start, entry.end, [])
        return range(added[0], added[-1])
    if is_row and (entry.shape is Shape.ROW or first.lstrip().startswith("|")):
        text = note.text.strip()
    elif entry.shape is Shape.SECTION:
        heading = next(one for one in chosen.document.headings if one.line >= start)
        own = f"{'#' * heading.level} {' '.join((note.title or heading.text).split())}"
        text = f"{first if first.startswith('#') and not note.title else own}\n\n{note.bullet(day=today)}"
    elif entry.shape is Shape.BULLET and (item := list_item(first)):
        marker = f"{first[: item.indent]}{item.marker} "
        box = "" if entry.checked is None or note.text.lstrip("-* ").startswith("[") else "[ ] "
        opening, *rest = note.with_title_inside().paragraph(today).split("\n")
        text = "\n".join([marker + box + opening, *(line and " " * len(marker) + line for line in rest)])
    else:
        text = note.with_title_inside().paragraph(today)
    lines = text.split("\n")
    file.replace(start, entry.end, lines)
    return range(start, start + len(lines))


def _rewrite_topic(chosen: Chosen, note: Note) -> range:
    """The file keeps its name, so links to it work. Its description and its line in the index follow the text."""
    file, today = chosen.copy.file, chosen.changes.opened.today
    front = read_front_matter(file.text)
    file.replace(front.body_start, len(file), ["", *note.paragraph(today).split("\n")][front.body_start == 1 :])
    values = {"description": appending.yaml_text(note.summary), "modified": str(today)}
    if " " in str(front.data.get("name", "")).strip():  # A name without spaces is an address for wiki links.
        values["name"] = appending.yaml_text(note.name)
    starts = sorted({*front.key_lines.values(), front.body_start - 1})
    for key in sorted(values.keys() & front.key_lines.keys(), key=lambda key: -front.key_lines[key]):
        line = front.key_lines[key]
        indent = file.line(line)[: file.line(line).index(key)] if key in file.line(line) else ""
        file.replace(
            line, next((start - 1 for start in starts if start > line), line), [f"{indent}{key}: {values[key]}"]
        )
    for listing in repairs.index_lines(chosen):
        number, index = listing.entry.start, listing.copy.file
        chosen.changes.keep(listing.copy, listing.document, listing.entry, (number, number), _REASON)
        index.replace(number, number, [appending.link_line(note.name, file.location, index.location.parent)])
    return range(read_front_matter(file.text).body_start, len(file) + 1)
