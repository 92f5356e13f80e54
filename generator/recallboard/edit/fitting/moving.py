"""Moves parts of one file to topic files, and lists those in the file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import groupby
from operator import or_

from recallboard.edit import appending, archive
from recallboard.edit.changes import Changes, Copy
from recallboard.edit.fitting import links, topics
from recallboard.edit.fitting.parts import Part, is_rule
from recallboard.edit.notes.note import words_for
from recallboard.edit.storage import Privacy, TextFile
from recallboard.model.document import Document, Heading, Shape
from recallboard.privacy.spans import MASK
from recallboard.text import lexicon
from recallboard.text.counting import count
from recallboard.text.shortening import shorten

_OWN_FILE = 400
"""Characters. Smaller sections share a file, since a line in the index would cost nearly what they do."""
_LONGEST_TITLE, _LONGEST_HINT = 60, 160


@dataclass
class Topic:
    subject: str
    """Empty for the file that takes whatever gets none of its own."""
    parts: list[Part] = field(default_factory=list)

    @property
    def title(self) -> str:
        """The heading as it was, if there is only one."""
        headings = {(part.above or (part.heading,))[0] for part in self.parts}
        only = headings.pop() if len(headings) == 1 and self.subject and not self.parts[0].is_logged else None
        return only.text if only else self.subject

    @property
    def hint(self) -> str:
        """The names of its sections, by which the agent can tell whether to open it."""
        named = (part.heading or (part.above[-1] if part.above else None) for part in self.parts)
        shown: Iterator[str] = (one.text for one in named if one and _is_plain(self.parts[0].document, one))
        shown = map(topics.subject, shown) if self.parts[0].is_logged else shown
        names = [name for name in dict.fromkeys(shown) if name and name != self.title]
        return shorten("; ".join(names), _LONGEST_HINT)


def subject_of(part: Part) -> str:
    """A subsection goes with its siblings, under the name of their section."""
    top = part.above[0] if part.above else part.heading
    is_small = not part.above and len(part.text) < _OWN_FILE
    is_private = part.document.withheld or not part.document.private_lines.isdisjoint(range(part.start, part.end + 1))
    if part.is_logged and not is_private:
        return words_for(part.document.text[:2000])["dated"].format(part.document.location.name)
    return (
        "" if top is None or is_small or is_private or not _is_plain(part.document, top) else topics.subject(top.text)
    )


def index_cost(title: str) -> str:
    """A text that is no shorter than the line for a topic will be."""
    return f"- [{title[:_LONGEST_TITLE]}](memory/topics/{title[:_LONGEST_TITLE]}-topic.md): {'x' * 20}\n"


def move(changes: Changes, copy: Copy, parts: Sequence[Part], last_line: int) -> list[str]:
    """`parts` are in the file's order, and `last_line` is where its last section ends. Returns a line on each topic."""
    file, document = copy.file, parts[0].document
    words = words_for(document.text[:2000])
    grouped: dict[tuple[str, bool], Topic] = {}
    privacy = {part.start: archive.privacy_of(file, document, (part.start, part.end)) for part in parts}
    for part in parts:
        own = privacy[part.start]
        subject = "" if own.withheld else subject_of(part)
        grouped.setdefault((subject, own.withheld), Topic(subject)).parts.append(part)
    lines, done, pointers = [], [], dict[int, str]()
    for topic in grouped.values():
        wanted = reduce(or_, (privacy[part.start] for part in topic.parts), Privacy())
        target = topics.open_topic(changes, copy, topic.subject, wanted)
        title = shorten(topic.title, _LONGEST_TITLE) or words["more"].format(file.location.name)
        days = [part.day for part in topic.parts]
        topics.add_text(
            target,
            copy,
            title,
            list(_texts(file, topic, target)),
            max(filter(None, days)) if all(days) else None,
            wanted,
        )
        link = appending.link_line(title, target.location, file.location.parent)
        pointers |= {part.start: link for part in topic.parts if part.keeps_heading}
        if link.rpartition("](")[2] not in file.text:
            lines.append(link + (f": {appending.literal(topic.hint)}" if topic.hint else ""))
        done.append(_told(changes, topic, target))
    after, added = _list(file, document, lines, last_line, words["topics_heading"])
    for part in reversed(parts):
        _take_out(file, part, added if part.start > after else 0, pointers.get(part.start, ""))
    return done


def _texts(file: TextFile, topic: Topic, target: TextFile) -> Iterator[str]:
    """Each run of parts under the headings that it had, which may say where it applies."""
    document, folder = topic.parts[0].document, target.location.parent
    shown: tuple[Heading, ...] = ()
    for (above, _), run in groupby(topic.parts, lambda part: (part.above, part.heading)):
        parts = list(run)
        new = [heading for heading in above if heading not in shown]
        shown = above
        texts = ["\n".join(links.relocated(file, document, range(part.start, part.end + 1), folder)) for part in parts]
        shapes = {part.entries[0].shape for part in parts}
        body = ("\n" if shapes == {Shape.BULLET} else "\n\n").join(texts)
        defined = links.relocated(file, document, links.definitions_for(body, document), folder)
        yield "\n\n".join([*(_heading_text(file, heading) for heading in new), body, *defined])


def _heading_text(file: TextFile, heading: Heading) -> str:
    line = file.line(heading.line)
    return line if line.lstrip().startswith("#") else f"{'#' * heading.level} {line}"


def _list(file: TextFile, document: Document, lines: list[str], last_line: int, heading: str) -> tuple[int, int]:
    """Adds the lines to the file's index. Returns the line that they follow, and how many lines it added."""
    names = {lexicon.table("notes", language).get("topics_heading") for language in lexicon.languages()}
    index, before = next((one for one in document.headings if one.text in names), None), len(file)
    after = min(index.end, last_line) if index else last_line
    if not lines:
        return after, 0
    if appending.has_blocks(file):
        appending.append_block(file, "\n".join([f"{heading}:", *lines]))
    elif index:
        file.insert(after, "\n".join(lines))
    elif not any(one.level > 1 for one in document.headings):
        appending.append_bullet(file, "\n".join(lines), None)
    elif file.excerpt(after + 1, len(file)).strip():  # Above the words that sign the file off.
        file.insert(after, "\n".join(["", f"## {heading}", "", *lines, *(["\n"] if file.line(after + 1) else [])]))
    else:
        appending.append_section(file, "\n".join([f"## {heading}", "", *lines]))
    return after, len(file) - before


def _take_out(file: TextFile, part: Part, shift: int, pointer: str) -> None:
    """`shift` is how far the part has moved down since it was read."""
    start, end = part.start + shift, part.end + shift
    if pointer and part.heading:
        file.replace(start, end, [_heading_text(file, part.heading.changed(line=start)), "", pointer])
    elif part.entries[0].shape is Shape.BLOCK:
        archive.take_out(file, *archive.span_of(file, part.document, part.entries[0]))
    else:
        archive.take_out(file, start, end)


def _told(changes: Changes, topic: Topic, target: TextFile) -> str:
    parts, first = topic.parts, topic.parts[0]
    sections, entries = sum(part.heading is not None for part in parts), sum(part.heading is None for part in parts)
    counted = ((sections, count(sections, "section")), (entries, count(entries, "entry", "entries")))
    what = " and ".join(words for number, words in counted if number)
    rules = sum(is_rule(entry) for part in parts for entry in part.entries)
    warning = f", with {count(rules, 'rule')} that the agent must now look up" if rules else ""
    return f"{changes.first_place(first.document, first.start)}: {what} to {target.path}{warning}"


def _is_plain(document: Document, heading: Heading) -> bool:
    """Whether its words may stand in a file's name or in the index."""
    return heading.line not in document.private_lines and MASK not in heading.text
