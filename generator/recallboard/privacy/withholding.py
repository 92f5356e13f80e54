"""The publishing filter: the report without a word of what is withheld.

It walks every record. A record belongs to the file and lines that it names, or else to those of the record
around it. Where those are private, every string goes unless its field is listed here as ours, so a field that is
added to the model later is withheld until someone decides otherwise.
"""

import re
from collections.abc import Callable, Set
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, cast

from recallboard.config.settings import Settings
from recallboard.model.document import Document, Entry, Heading, Link, LinkKind, Quote
from recallboard.model.memory import Memory, ResolvedLink, Skill
from recallboard.model.metrics import EntryChange
from recallboard.model.promotion import Candidate
from recallboard.model.report import Report
from recallboard.model.vocabulary import Role
from recallboard.privacy.moved import PrivateLines
from recallboard.privacy.opaque import OpaqueNames
from recallboard.privacy.passages import PRIVATE
from recallboard.privacy.policy import is_marked_private, is_named, reason_in_settings
from recallboard.privacy.records import field_names, rewritten, updated
from recallboard.privacy.redaction import Redaction, private_parts, tagged_parts, whole_file, without_passages
from recallboard.privacy.safeguards import safeguards_off
from recallboard.text.front_matter import read_front_matter
from recallboard.text.terms import terms

# Fields that hold ids, paths and fixed names.
_NAMES = frozenset({
    "agent", "agents", "basis", "commit", "copies", "digest", "document", "encoding", "entry", "fingerprint", "id",
    "kind", "local_path", "location", "path", "references", "repository_path", "role", "rule", "shadowed_by",
    "source", "stage", "url", "mentions", "entries", "parts", "cue_names", "language", "judged_by",
    "offered_to", "misplaced", "linked_out",
})  # fmt: skip
# Fields that hold our own sentences.
_SENTENCES = frozenset({
    "command", "cut_reason", "date_gap", "fix", "source_reason", "layer_reason", "mend", "message", "plain_only",
    "reason", "silenced_by", "unloadable", "withheld",
})  # fmt: skip


@dataclass(frozen=True, slots=True)
class _Place:
    """Where a record's words come from."""

    redaction: Redaction | None = None
    """None in a file with nothing private."""
    is_private: bool = False


def withhold(report: Report, settings: Settings, marked_skipped: Set[str] = frozenset()) -> Report:
    """The report as it may be published. Documents that need no change are the same objects."""
    report = replace(report, safeguards_off=safeguards_off(report.memory, settings))
    return cast(Report, _Filter(report.memory, settings, marked_skipped).record(report, _Place()))


def published_memory(memory: Memory, settings: Settings) -> Memory:
    """The same for memory alone. Its documents keep their order."""
    return cast(Memory, _Filter(memory, settings, frozenset()).record(memory, _Place()))


class _Filter:
    def __init__(self, memory: Memory, settings: Settings, marked_skipped: Set[str]) -> None:
        self._memory = memory
        self._privacy = settings.privacy
        reasons = {one.path: one.withheld or reason_in_settings(one, settings) for one in memory.documents}
        marked = {one.path for one in memory.documents if is_marked_private(one)}
        for skill in memory.skills:
            if reasons.get(skill.path):
                references = [path for path in skill.references if path in reasons]
                reasons |= {path: reasons[path] or "Its skill is withheld." for path in references}
                marked.update(references if skill.path in marked else ())
        self._reasons = reasons
        self._names = OpaqueNames(memory, marked, marked_skipped)
        self._redactions = {
            one.path: self._redaction(one) for one in memory.documents if reasons[one.path] or one.private_lines
        }
        self._special: dict[type, Callable[[Any, _Place], Any]] = {
            Document: self._document,
            Entry: self._entry,
            Heading: self._heading,
            Quote: self._quote,
            Skill: self._skill,
            Memory: self._whole_memory,
            Link: self._link,
            ResolvedLink: self._resolved_link,
            EntryChange: self._change,
            Candidate: self._candidate,
        }

    def record(self, record: Any, around: _Place) -> Any:
        return self._special.get(type(record), self._fields)(record, self._place(record, around))

    def _redaction(self, document: Document) -> Redaction:
        if self._reasons[document.path]:
            return whole_file(document)
        is_lifted = is_named(self._privacy.publish, document.path, document.layer)
        return tagged_parts(document) if is_lifted else private_parts(document)

    def _place(self, record: Any, around: _Place) -> _Place:
        path = getattr(record, "path", None) or getattr(record, "source", None)
        redaction = self._redactions.get(path) if type(path) is str else around.redaction
        if redaction is None or redaction.lines is None:
            return _Place(redaction, redaction is not None)
        start = getattr(record, "start", None) or getattr(record, "line", None)
        if not isinstance(start, int):
            return _Place(redaction, around.is_private and type(path) is not str)
        end = getattr(record, "end_line", None) or getattr(record, "end", start)
        is_inherited = around.is_private and type(path) is not str
        return _Place(redaction, is_inherited or redaction.touches(start, start if type(record) is Heading else end))

    def _fields(self, record: Any, place: _Place, **settled: object) -> Any:
        """The record with each field filtered, but for those whose values are given."""
        values = dict(settled)
        for name in field_names(record.__class__):
            if name not in settled and (value := getattr(record, name)) and not isinstance(value, int):
                values[name] = rewritten(value, self._on_text(name, place), lambda inner: self.record(inner, place))
        return updated(record, values)

    def _on_text(self, field: str, place: _Place) -> Callable[[str], str]:
        renamed, redaction = self._names.applied, place.redaction
        if redaction is None or field in _NAMES:
            return renamed
        if field in _SENTENCES:
            return lambda text: redaction.unquoted(renamed(text))
        return lambda text: renamed(text) if not place.is_private and redaction.shows(text) else ""

    def _document(self, document: Document, place: _Place) -> Any:
        redaction = place.redaction
        if redaction is None:
            return self._fields(document, place) if self._names.occur_in(document.text) else document
        if redaction.lines is None:
            return self._withheld_document(document, place)
        text = self._names.applied(redaction.text)
        front_matter = read_front_matter(text)
        title = document.title if redaction.shows(document.title) else Path(document.path).stem
        return self._fields(
            document,
            place,
            text=text,
            title=self._names.applied(title),
            front_matter=front_matter.data,
            links=tuple(self.record(link, place) for link in document.links if _is_shown(link, redaction)),
            comments=tuple(
                (first, last, self._names.applied(comment))
                for first, last, comment in document.comments
                if not redaction.touches(first, last)
            ),
        )

    def _withheld_document(self, document: Document, place: _Place) -> Any:
        emptied = {"text": "\n" * document.text.count("\n"), "headings": (), "links": (), "comments": ()}
        name = self._names.by_path.get(document.path)
        if name:
            repository_path = name if document.repository_path else None
            document = replace(document, local_path=name, location=Path(name), repository_path=repository_path)
        return self._fields(
            document,
            place,
            url=None,
            title=name or Path(document.path).name,
            withheld=self._reasons[document.path],
            copies=() if name else document.copies,
            **emptied,
        )

    def _entry(self, entry: Entry, place: _Place) -> Any:
        if place.is_private:
            return self._fields(entry, place, private=True, title=PRIVATE, fields=())
        # Its own lines are public, but its title, headings and lead may come from lines that are not.
        own = {name: self._names.applied(getattr(entry, name)) for name in ("text", "plain")}
        own["term_text"] = entry.term_text if own["plain"] == entry.plain else " ".join(terms(own["plain"]))
        return self._without_pieces(self._fields(entry, place, **own), self._names.pieces_in(entry.text))

    def _without_pieces(self, record: Any, pieces: re.Pattern[str] | None) -> Any:
        """What was drawn from a text, such as its search terms, may hold part of a name that the text has lost."""
        if pieces is None:
            return record
        drawn = (name for name in field_names(record.__class__) if name not in _NAMES | _SENTENCES)
        on_text, on_record = partial(pieces.sub, "private"), partial(self._without_pieces, pieces=pieces)
        return updated(record, {name: rewritten(getattr(record, name), on_text, on_record) for name in drawn})

    def _heading(self, heading: Heading, place: _Place) -> Any:
        return self._fields(heading, place, **({"text": PRIVATE} if place.is_private else {}))

    def _quote(self, quote: Quote, place: _Place) -> Any:
        is_withheld = place.is_private or (place.redaction is not None and place.redaction.betrayed_by(quote.text))
        shown = self._fields(quote, place, text=PRIVATE if is_withheld else self._names.applied(quote.text))
        document = self._memory.by_path.get(quote.path) if self._names.by_path else None
        return self._without_pieces(
            shown, self._names.pieces_in(document.excerpt(quote.start, quote.end)) if document else None
        )

    def _skill(self, skill: Skill, place: _Place) -> Any:
        if place.redaction is None:
            return self._fields(skill, place)
        # The folder's name is part of a path that is published anyway, unless the skill is marked private.
        opaque = self._names.by_path.get(skill.path, "").removesuffix(".md")
        folder_name = opaque or skill.folder.folder_name
        files = () if place.is_private else skill.folder.files
        return self._fields(
            skill,
            place,
            name=skill.name if place.redaction.shows(skill.name) else folder_name,
            url=None if place.is_private else skill.url,
            folder=self._fields(skill.folder, place, folder_name=folder_name, files=files),
        )

    def _whole_memory(self, memory: Memory, place: _Place) -> Any:
        links = {}
        for path, found in memory.links.items():
            redaction = self._redactions.get(path)
            if redaction or self._names.by_path:
                found = tuple(self.record(one, place) for one in found if _is_shown(one.link, redaction))
            links[self._names.applied(path)] = found
        return self._fields(memory, place, links=links)

    def _link(self, link: Link, _: _Place) -> Any:
        """Links in private text never get here."""
        brackets = "[[" if link.kind is LinkKind.WIKI else ""
        target = self._names.applied(brackets + link.target).removeprefix(brackets)
        return link if target == link.target else replace(link, target=target)

    def _resolved_link(self, resolved: ResolvedLink, _: _Place) -> Any:
        return self._fields(resolved, _Place())

    def _change(self, change: EntryChange, place: _Place) -> Any:
        """Its lines are those of an earlier version, so it is judged by its words."""
        standing = self._memory.entry_by_id.get(change.entry or "")
        # A file that is gone may have been made private first, or have moved to where it is not read.
        is_withheld = change.path not in self._reasons or bool(standing and standing.private)

        # A line leaves an index when its file goes.
        hides_deleted = self._privacy.public or (
            not is_withheld and self._memory.by_path[change.path].role is Role.INDEX
        )

        def published(text: str) -> str:
            is_deleted = standing is None or (text not in standing.text and text not in standing.plain)
            if is_withheld or (is_deleted and (hides_deleted or self._private_lines.repeat(text))):
                return ""
            text = without_passages(text)
            return "" if place.redaction and place.redaction.betrayed_by(text) else self._names.applied(text)

        rest = _Place(Redaction(), True) if is_withheld or self._privacy.public else place
        return self._fields(change, rest, text=published(change.text), before=published(change.before))

    @cached_property
    def _private_lines(self) -> PrivateLines:
        return PrivateLines(
            line
            for path, redaction in self._redactions.items()
            for number, line in enumerate(self._memory.by_path[path].lines, 1)
            if redaction.touches(number, number)
        )

    def _candidate(self, candidate: Candidate, place: _Place) -> Any:
        """Its title and terms are drawn from its evidence."""
        if any(self._place(quote, place).is_private for quote in candidate.evidence):
            return self._fields(candidate, place, title=PRIVATE, terms=(), reasons=(), takeaway=None)
        return self._fields(candidate, place)


def _is_shown(link: Link, redaction: Redaction | None) -> bool:
    if redaction is None or not redaction.touches(link.line, link.line):
        return True
    return redaction.lines is not None and link.target in redaction.line(link.line)
