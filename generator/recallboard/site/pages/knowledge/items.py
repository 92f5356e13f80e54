"""The standing rules, decisions, facts and skills of a report, each once."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, pairwise

from recallboard.analyze.plain import without_pipes
from recallboard.analyze.tags import front_matter_names
from recallboard.memo import per_object
from recallboard.model.document import Document, Entry, Sentence, Shape
from recallboard.model.findings import Finding
from recallboard.model.memory import Skill
from recallboard.model.review import Reviewer
from recallboard.model.vocabulary import Kind, Layer, Origin, Role, Severity
from recallboard.rules.blanks import blank_lines
from recallboard.site.pages.grouping import indexed
from recallboard.site.pages.knowledge.names import names_in
from recallboard.site.pages.report_view import ReportView
from recallboard.site.pages.wording import clip
from recallboard.text.front_matter import lookup_text
from recallboard.text.terms import fold, terms

KINDS = ("rule", "decision", "fact", "skill")
_LONGEST_TEXT = 360
_SELF_CONTAINED_WORDS = 6
"""A shorter text, such as "Port: 8080", means something else under another heading."""
_STOPPED = re.compile(r"[.!?:;,…。！？：；，][\"'”’)）]*$")
_TWO_SIDED = ("conflict", "duplicate")


@dataclass(frozen=True, slots=True)
class Place:
    document: Document
    label: str
    url: str


@dataclass(slots=True, eq=False)
class Item:
    kind: str
    text: str
    """Plain, but for the backticks around code."""
    context: str
    """The heading or lead that it needs in order to stand alone."""
    term_text: str
    places: list[Place]
    names: list[str]
    """Of its subjects as they are spelt here, the closest first."""
    day: date | None
    is_stale: bool
    reviewer: Reviewer | None = None
    projects: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """The open errors and warnings that cast doubt on it."""
    change: str = ""
    """What has happened since to a file that it names."""

    @property
    def agents(self) -> list[str]:
        return list(dict.fromkeys(agent for place in self.places for agent in place.document.agents))

    @property
    def is_guessed(self) -> bool:
        """Its kind is. A skill is known by its file."""
        return self.reviewer is None and self.kind != "skill"

    @property
    def states(self) -> list[str]:
        holds = {
            "reviewed": self.reviewer is not None,
            "not reviewed": self.is_guessed,
            "stale": self.is_stale,
            "in conflict": any(finding.rule == "conflict" for finding in self.findings),
        }
        return [state for state, held in holds.items() if held]

    def absorb(self, copy: "Item") -> None:
        """The same thing said elsewhere. It is as fresh as its freshest copy."""
        self.places += copy.places
        self.names += [name for name in copy.names if name not in self.names]
        self.projects += [name for name in copy.projects if name not in self.projects]
        self.findings += [finding for finding in copy.findings if finding not in self.findings]
        self.day = max(filter(None, (self.day, copy.day)), default=None)
        self.is_stale = self.is_stale and copy.is_stale
        self.reviewer = self.reviewer or copy.reviewer


def standing_items(view: ReportView) -> list[Item]:
    """Copies are merged by their words, and where the audit or a review found them to be duplicates."""
    sides = [(finding, _entries_of(view, finding)) for finding in view.open_findings()]
    found = indexed(sides, lambda side: side[1])
    items: dict[object, Item] = {}
    by_entry: dict[str, Item] = {}
    for document in view.memory.documents:
        for entry, kind in _standing_entries(view, document):
            doubts = [one for one, _ in found.get(entry.id, ()) if one.severity is not Severity.NOTE]
            item = _entry_item(view, document, entry, kind, [one for one in doubts if one.rule != "duplicate"])
            words = fold(" ".join(entry.plain.split())).rstrip(".。")
            is_short = len(entry.terms) < _SELF_CONTAINED_WORDS and kind != "rule"
            by_entry[entry.id] = _added(items, (words, entry.headings[-1:] if is_short else ()), item)
    for skill in view.memory.skills:
        if skill.url:
            _added(items, (skill.name, skill.description), _skill_item(view, skill, skill.url))
    pairs = [ids for finding, ids in sides if finding.rule == "duplicate"]
    merged = _merge(by_entry, pairs)
    return [item for item in items.values() if item not in merged]


def kind_of(entry: Entry) -> str | None:
    """None for what merely happened or is yet to be done."""
    assessment = entry.assessment
    if entry.private or entry.origin is not Origin.AUTHORED or assessment.kind is Kind.TASK or not entry.plain:
        return None
    if assessment.is_decision and assessment.kind is not Kind.LESSON:
        return "decision"
    # A table's cell may open with a verb and still give no order.
    if assessment.kind is Kind.LESSON or (
        assessment.is_rule and (entry.shape is not Shape.ROW or "rule" in entry.cues)
    ):
        return "rule"
    return "fact" if assessment.kind is Kind.FACT else None


def text_of(entry: Entry, document: Document) -> str:
    """A table's row gives each cell with the name of its column, and a sentence the code that it leads to."""
    text = _one_line([one for one in entry.sentences[:12] if not one.is_heading]) or without_pipes(entry.plain)
    if text.endswith((":", "：")) and (code := _first_code(entry, document)):
        text += f" `{code}`"
    if entry.shape is Shape.ROW:
        columns, cells = without_pipes(entry.lead).split(" · "), text.split(" · ")
        if len(columns) == len(cells):
            text = " · ".join(f"{column}: {cell}" for column, cell in zip(columns, cells, strict=True))
    return clip(text, _LONGEST_TEXT)


def _one_line(sentences: list[Sentence]) -> str:
    """A line that ends in no stop, as in a list, would run into the next."""
    parts = [sentence.text for sentence in sentences[:1]]
    for before, sentence in pairwise(sentences):
        runs_on = before.line != sentence.line and not _STOPPED.search(before.text)
        parts.append(f"· {sentence.text}" if runs_on else sentence.text)
    return " ".join(parts)


def _first_code(entry: Entry, document: Document) -> str:
    lines = (document.lines[at - 1].strip() for at in range(entry.start, entry.end + 1) if at in document.code_lines)
    code = [line.replace("`", "'") for line in lines if line and not line.startswith(("```", "~~~"))]
    return clip(" ⏎ ".join(code[:6]), _LONGEST_TEXT // 2)


def _added(items: dict[object, Item], key: object, item: Item) -> Item:
    first = items.setdefault(key, item)
    if first is not item:
        first.absorb(item)
    return first


def _merge(by_entry: dict[str, Item], duplicates: Iterable[list[str]]) -> dict[Item, Item]:
    """Each item that was merged, with the one that took it in: the one that says more."""
    merged: dict[Item, Item] = {}

    def keeper(item: Item) -> Item:
        return keeper(merged[item]) if item in merged else item

    for ids in duplicates:
        copies = dict.fromkeys(keeper(by_entry[one]) for one in ids if one in by_entry)
        fullest = max(copies, key=lambda item: len(item.term_text), default=None)
        for copy in copies:
            if fullest and copy is not fullest:
                fullest.absorb(copy)
                merged[copy] = fullest
    return merged


def _entries_of(view: ReportView, finding: Finding) -> list[str]:
    """The ids of the entries that a finding is about, on both sides where it has two."""
    ids = [finding.entry] if finding.entry else []
    for quote in finding.quotes if finding.rule in _TWO_SIDED else ():
        document = view.document(quote.path)
        ids += [entry.id for entry in (document.entries if document else ()) if entry.start <= quote.start <= entry.end]
    return list(dict.fromkeys(ids))


def _standing_entries(view: ReportView, document: Document) -> Iterator[tuple[Entry, str]]:
    is_retired = document.role in (Role.ARCHIVE, Role.DREAMING)
    if not document.url or is_retired or document.layer in (Layer.DAILY, Layer.SKILLS):
        return
    findings = view.report.findings_by_path.get(document.path, ())
    unfilled = [finding for finding in findings if finding.rule == "unfilled-template" and not finding.silenced]
    blanks = blank_lines(document) if unfilled else []
    if unfilled and not blanks:  # It is the runtime's stock text.
        return
    # An index only points at what is listed anyway.
    links = view.memory.links.get(document.path, ()) if document.role is Role.INDEX else ()
    pointers = {link.link.line for link in links if link.document}
    for entry in document.entries:
        kind = kind_of(entry)
        is_passing = document.layer is Layer.STATE and kind != "decision"
        is_template = any(entry.start <= line <= entry.end for line in blanks)
        if kind and not (is_passing or is_template or entry.start in pointers):
            yield entry, kind


def _entry_item(view: ReportView, document: Document, entry: Entry, kind: str, findings: list[Finding]) -> Item:
    # The title of a SOUL.md or a MEMORY.md names the file's job; that of a topic file names its subject.
    is_topic_file = document.layer is Layer.KNOWLEDGE or document.role is Role.ONE_MEMORY
    has_title = bool(document.headings) and document.headings[0].level == 1
    headings = [text for text in entry.headings if not (has_title and text == document.headings[0].text)]
    title = _title_of(document) if is_topic_file else ""
    file_name = document.path.rpartition("/")[2]
    named = [names_in(heading.removeprefix(file_name)) for heading in reversed(headings)]
    labels = [entry.assessment.subject, *chain(*named), *entry.tags, *entry.projects]
    names = [*labels, *names_in(title), *_file_tags(document)]
    unnamed = headings[-1] if headings and not named[0] and entry.shape is not Shape.FILE else ""
    lead = "" if entry.shape is Shape.ROW else entry.lead.rstrip(":：")
    return Item(
        kind,
        text_of(entry, document),
        clip(lead or unnamed or (title if entry.shape is Shape.FILE and not names_in(title) else ""), 100),
        entry.term_text,
        [Place(document, f"{view.short_path(document.path)}:{entry.start}", view.entry_url(entry) or "")],
        list(dict.fromkeys(filter(None, names))),
        entry.dated.day if entry.dated else None,
        bool(view.memory.is_entry_stale(entry)),
        entry.assessment.reviewer,
        [*entry.projects, *_projects_of(view, document)],
        findings,
        view.changed_since(entry),
    )


def _skill_item(view: ReportView, skill: Skill, url: str) -> Item:
    document = view.memory.by_path[skill.path]
    findings = view.report.findings_by_path.get(skill.path, ())
    return Item(
        "skill",
        clip(skill.description, _LONGEST_TEXT),
        clip(skill.name, 100),
        " ".join(terms(f"{skill.name} {skill.description[:1024]}")),
        [Place(document, view.short_path(skill.path), url)],
        list(_file_tags(document)),
        document.updated.day if document.updated else None,
        is_stale=False,
        projects=_projects_of(view, document),
        findings=[finding for finding in findings if finding.severity is Severity.ERROR and not finding.silenced],
    )


@per_object
def _title_of(document: Document) -> str:
    """A title like `project_night_ferry` loses the type that its front matter repeats, and gains spaces."""
    title = document.title.removesuffix(".md")
    if " " in title:
        return title
    first, *others = title.replace("_", "-").split("-")
    return (
        " ".join(others) if others and first == lookup_text(document.front_matter, "type") else title.replace("_", " ")
    )


@per_object
def _file_tags(document: Document) -> tuple[str, ...]:
    """`document.tags` also holds those of single entries."""
    return front_matter_names(document.front_matter, "tags")


def _projects_of(view: ReportView, document: Document) -> list[str]:
    return list(dict.fromkeys(project for agent in document.agents if (project := view.agents[agent].project)))
