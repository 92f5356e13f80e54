"""Assembles one file's parts into a Document. Git's dates and the verdicts are added later."""

from collections import Counter
from dataclasses import dataclass

from recallboard.analyze.entries import Cut, cut_entries
from recallboard.analyze.fields import read_fields
from recallboard.analyze.mentions import mentioned_files
from recallboard.analyze.origin import Origins
from recallboard.analyze.outline import LONGEST_HEADING, Outline, read_outline
from recallboard.analyze.plain import first_line, plain_text, without_callouts
from recallboard.analyze.sentences import READ_CHARACTERS, read_sentences
from recallboard.analyze.stated_dates import STAMPS, Stated, StatedDates, read_dates, written_on
from recallboard.analyze.tags import front_matter_names, read_projects, read_tags
from recallboard.model.document import Dated, DateSource, Document, Entry, ReadProblem, Shape
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.model.workspace import SourceFile
from recallboard.text.dates import date_in_name
from recallboard.text.front_matter import FrontMatter, lookup_text, read_front_matter
from recallboard.text.lexicon import detect, language_of
from recallboard.text.terms import terms
from recallboard.text.tokens import estimate_tokens

_LONGEST_STAMP_LINE = 160
_SAMPLED_ENTRIES, _SAMPLE_OF_ENTRY = 10, 200


def parse_document(source: SourceFile, text: str, private_lines: frozenset[int]) -> Document:
    """`text` is the source's text after masking. Nothing here depends on today's date: see `dating`."""
    # Pasted text often has no-break spaces, which would hide a phrase or a date.
    as_written = text.replace("\r", " ")
    spaced = as_written.replace("\xa0", " ")
    lines = spaced.split("\n")
    front = read_front_matter(text)
    outline = read_outline(lines, front.body_start)
    named = date_in_name(source.local_path)
    dates = read_dates(spaced, lines, outline, front, named)
    origins = Origins(lines, front.body_start, outline, source.layer, source.role)
    private_lines |= origins.conversation_lines
    cuts = cut_entries(lines, front.body_start, outline, source.layer, source.role)
    stamp_lines = _stamp_lines(dates, cuts, lines) | _stamped_title(dates, outline)
    title = _title(source, front, outline, private_lines)
    named_stamp = [Dated(named, DateSource.FILE_NAME)] if named else []
    own_dates = [*named_stamp, *dates.front_matter]
    verbatim = as_written.split("\n") if "\xa0" in text else lines
    usual = _usual_language(lines, cuts)
    file = _File(source, lines, verbatim, front, outline, dates, origins, private_lines, title, own_dates, usual)
    entries = file.entries(
        [cut for cut in cuts if not (cut.start == cut.end and cut.start in stamp_lines)], stamp_lines
    )
    stamps = [*file.own_dates, *(stated.dated for stated in dates.within(sorted(stamp_lines)))]
    return Document(
        path=source.path,
        local_path=source.local_path,
        location=source.location,
        agents=source.agents,
        layer=source.layer,
        layer_reason=source.layer_reason,
        role=source.role,
        url=None,
        title=title,
        text=text,
        tokens=estimate_tokens(source.text),
        body_start=front.body_start,
        front_matter=front.data,
        origin=(origins.whole or Origin.AUTHORED) if outline.past_limit else origins.of_file(entries),
        day=(named or dates.created) if source.layer is Layer.DAILY else None,
        stamps=tuple(stamps),
        year_hints=dates.year_hints,
        headings=tuple(outline.headings),
        blocks=outline.leaves(),
        entries=entries,
        links=(*outline.links, *mentioned_files(text, lines, front.body_start, outline)),
        tags=tuple(dict.fromkeys(tag for entry in entries if not entry.private for tag in entry.tags)),
        code_lines=frozenset(outline.code_lines),
        comments=tuple(outline.comments),
        problems=(*_problems(front, outline), *dates.problems),
        plain_only=outline.past_limit,
        private_lines=private_lines,
        copies=source.copies,
        encoding=source.encoding,
        repository_path=source.repository_path,
    )


def _usual_language(lines: list[str], cuts: list[Cut]) -> str | None:
    openings = (" ".join(lines[cut.start - 1 : cut.end])[:_SAMPLE_OF_ENTRY] for cut in cuts[:_SAMPLED_ENTRIES])
    return detect("\n".join(openings))


def _stamp_lines(dates: StatedDates, cuts: list[Cut], lines: list[str]) -> set[int]:
    """Stamps for the whole file: those above its first section's text, or at its foot."""
    alone = {
        number
        for number, stated in dates.by_line.items()
        if stated[0].stands_alone and len(lines[number - 1]) <= _LONGEST_STAMP_LINE
    }
    in_sections = [cut for cut in cuts if cut.headings and cut.headings[-1].level > 1]
    if not in_sections:
        return {number for number in alone if not lines[number - 1].startswith(" ")}
    head_end, foot_start = in_sections[0].headings[-1].line, cuts[-1].end - 3
    return {
        number
        for number in alone
        if number <= head_end or (number >= foot_start and not lines[number - 1].lstrip().startswith(("- ", "* ")))
    }


def _stamped_title(dates: StatedDates, outline: Outline) -> set[int]:
    """As in "# Memory (updated 5 March)"."""
    titles = [heading.line for heading in outline.headings if heading.level == 1]
    return {
        line for line in titles if len(titles) == 1 and any(one.dated.source in STAMPS for one in dates.within(titles))
    }


def _title(source: SourceFile, front: FrontMatter, outline: Outline, private_lines: frozenset[int]) -> str:
    folder, _, name = source.local_path.rpartition("/")
    keys = (
        ("name",) if source.role is Role.SKILL else ("title", "name") if source.role is Role.ONE_MEMORY else ("title",)
    )
    stated = [lookup_text(front.data, key) for key in keys if front.key_lines.get(key) not in private_lines]
    if source.role is Role.SKILL:
        stated.append(folder.rpartition("/")[2])
    first = outline.headings[0] if outline.headings else None
    if first and first.level == 1 and first.line not in private_lines:
        stated.append(first.text)
    return first_line(next(filter(None, stated), name.rpartition(".")[0] if date_in_name(name) else name), 120)


def _problems(front: FrontMatter, outline: Outline) -> list[ReadProblem]:
    problems = []
    if front.problem:
        problems.append(ReadProblem("front-matter", front.problem_line, front.problem, front.fix))
    if outline.past_limit:
        message = "The file is shown as plain text and checked only for credentials and hidden text, because "
        message += f"{outline.past_limit}."
        problems.append(ReadProblem("unreadable", 1, message, "Split or simplify the file."))
    return problems


def _joined(own: tuple[str, ...], inherited: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*own, *inherited))) if inherited else own


@dataclass(frozen=True, slots=True)
class _File:
    source: SourceFile
    lines: list[str]
    verbatim: list[str]
    front: FrontMatter
    outline: Outline
    dates: StatedDates
    origins: Origins
    private_lines: frozenset[int]
    title: str
    own_dates: list[Dated]
    language: str | None

    def entries(self, cuts: list[Cut], stamp_lines: set[int]) -> tuple[Entry, ...]:
        seen: Counter[str] = Counter()
        inherited = front_matter_names(self.front.data, "tags"), front_matter_names(self.front.data, "project")
        return tuple(self.entry(cut, seen, stamp_lines, *inherited) for cut in cuts)

    def entry(
        self, cut: Cut, seen: Counter[str], stamp_lines: set[int], tags: tuple[str, ...], projects: tuple[str, ...]
    ) -> Entry:
        own = range(cut.start, cut.end + 1)
        above = [head.line for head in reversed(cut.headings) if head.line < cut.start]
        span = [*own, cut.lead, *above] if cut.lead else [*own, *above]
        own_lines = self.lines[cut.start - 1 : cut.end]
        text = "\n".join(own_lines)
        plain = plain_text(text)
        code = self.outline.code_lines
        fields = read_fields(self.lines, cut.start, cut.end, code)
        headings = tuple([heading.text for heading in cut.headings])
        identity = " ".join(plain.split())
        seen[identity] += 1
        # A callout's marker counts towards the id, which must not change, but is no part of the words.
        prose_text = without_callouts(text)
        if prose_text is not text:
            plain = plain_text(prose_text)
        stated = self.dates.within([number for number in span if number not in stamp_lines] if stamp_lines else span)
        labels = self.labels(stated)
        origin = self.origins.of_entry(cut.start, cut.end, plain, cut.headings, fields)
        lead = plain_text(self.lines[cut.lead - 1][:LONGEST_HEADING]) if cut.lead else ""
        prose = own_lines if code.isdisjoint(own) else [self.lines[number - 1] for number in own if number not in code]
        written = written_on([item.dated for item in stated], labels)
        language = language_of(plain[:READ_CHARACTERS], self.language)
        return Entry(
            id=short_hash(self.source.agents[0], self.source.local_path, identity, seen[identity]),
            path=self.source.path,
            start=cut.start,
            end=cut.end,
            shape=cut.shape,
            text=text if self.verbatim is self.lines else "\n".join(self.verbatim[cut.start - 1 : cut.end]),
            plain=plain,
            title=self.title if cut.shape is Shape.FILE else first_line(plain),
            headings=headings,
            lead=lead,
            section=cut.section or (cut.start, cut.end),
            fields=fields,
            origin=origin,
            checked=cut.checked,
            tags=_joined(read_tags([*prose, lead, *headings[-1:]], fields), tags),
            projects=_joined(read_projects((plain, *headings), fields), projects),
            stated=(*[item.dated for item in stated], *self.own_dates),
            labels=labels,
            written=written,
            dated=written,
            private=origin is Origin.CONVERSATION or not self.private_lines.isdisjoint(span),
            language=language,
            sentences=read_sentences(prose_text, cut.start, code, fields, language),
            term_text=" ".join(terms(plain)),
        )

    def labels(self, stated: list[Stated]) -> tuple[Dated, ...]:
        if self.source.layer is Layer.DAILY and self.own_dates:
            return (self.own_dates[0],)
        labels = [item.dated for item in stated if item.is_label and not item.dated.is_deadline]
        # A file's "updated" field says nothing of any one entry, unless the file is that entry.
        inherited = (
            dated
            for dated in self.own_dates
            if self.source.role is Role.ONE_MEMORY
            or dated.source is DateSource.FILE_NAME
            or dated.day == self.dates.created
        )
        return (*labels, *inherited)
