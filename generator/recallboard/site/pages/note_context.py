"""Gathers from the report what a note's page shows beside its own text."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import cached_property, partial
from itertools import pairwise
from urllib.parse import quote

from recallboard.model.document import Document, LinkKind
from recallboard.model.findings import Finding
from recallboard.model.memory import ResolvedLink, Skill
from recallboard.model.urls import agent_url
from recallboard.model.vocabulary import Layer, Role
from recallboard.site.pages.addresses import Anchor, relative, root_of
from recallboard.site.pages.grouping import grouped
from recallboard.site.pages.images import image_url
from recallboard.site.pages.markdown import fragment_anchor, heading_lines
from recallboard.site.pages.note_page import BodyLayout, Doubt, FindingLink, NoteContext, is_judged
from recallboard.site.pages.plan import Plan
from recallboard.site.pages.report_view import ReportView, line_anchor
from recallboard.site.pages.views.topics import topics_of
from recallboard.site.pages.wording import clip, long_day
from recallboard.text.weeks import week_of

_MOST_VERDICTS = 1000
"""Verdicts are many times the size of their entries. Past this many, only entries with findings get them."""
_MOST_TOPICS = 24
_ABOUT_THE_FILE = frozenset({"truncated", "stale"})


class NoteContexts:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._view = plan, plan.view

    def of(self, document: Document) -> NoteContext:
        assert document.url, "a withheld document has no page"
        view, path = self._view, document.path
        href = partial(relative, root_of(document.url))

        def anchor(url: str | None, text: str) -> Anchor | None:
            return Anchor(href(url), text) if url else None

        def neighbour(side: Mapping[str, Document]) -> Anchor | None:
            other = side.get(path)
            return anchor(other.url, long_day(other.day)) if other and other.day else None

        findings = view.report.findings_by_path.get(path, [])
        after_entry, after_line = self._remarks(document, findings)
        judged = [entry.id for entry in document.entries if is_judged(entry)]
        with_remark = dict.fromkeys([*judged[:_MOST_VERDICTS], *after_entry])
        loads, skill = view.loads.get(path, []), self._skill_of.get(path)
        digest = view.digests(document.agents[0]).get(week_of(document.day)) if document.day else None
        # A skill's page shows its name and description already.
        has_header = path in view.skills and document.front_matter.keys() == {"name", "description"}
        return NoteContext(
            BodyLayout(
                links=tuple((kind, target, href(url)) for kind, target, url in _links(view, path)),
                cuts=tuple(sorted({span for _, file in loads for span in file.cut})),
                after_entries=tuple(with_remark),
                after_lines=tuple(after_line),
                front_matter=bool(findings) or not has_header,
            ),
            owners=tuple(Anchor(href(agent_url(agent)), view.name(agent)) for agent in document.agents),
            above=self._html("above", document, list(filter(_is_general, findings))) if findings else "",
            below=after_entry | {f"L{line}": html for line, html in after_line.items()},
            findings=tuple(
                FindingLink(one.rule, "none" if one.silenced else one.severity, one.line, href(url))
                for one in sorted(findings, key=lambda finding: finding.line)
                if (url := view.finding_url(one))
            ),
            verdicts_left_out=sum(entry not in with_remark for entry in judged),
            is_stale=bool(view.memory.is_stale(document)),
            doubts=_doubts(view, document),
            backlinks=tuple(Anchor(href(url), text) for url, text in _backlinks(view, path)),
            topics=tuple(Anchor(href(url), clip(name, 60)) for url, name in topics_of(document)[:_MOST_TOPICS]),
            edit_url=_edit_url(view, document),
            startup=anchor(f"{agent_url(loads[0][0])}#start-up", "Loads in part" if loads[0][1].cut else "Loads whole")
            if loads
            else None,
            skill=anchor(skill.url, clip(skill.name)) if skill else None,
            digest=anchor(digest.url, digest.week) if digest else None,
            previous=neighbour(self._neighbours[0]),
            following=neighbour(self._neighbours[1]),
        )

    def _remarks(self, document: Document, findings: list[Finding]) -> tuple[dict[str, str], dict[int, str]]:
        """The HTML that follows entries, and that which follows lines."""
        view = self._view
        placed = grouped((finding for finding in findings if not _is_general(finding)), partial(_entry_of, view))
        loose = grouped(placed.pop(None, ()), lambda finding: finding.line)
        after_entry = {key: self._html("findings", document, found) for key, found in placed.items() if key}
        for entry in document.entries if view.memory.changed_files else ():
            if not entry.private and (change := view.changed_since(entry)):
                after_entry[entry.id] = after_entry.get(entry.id, "") + self._html("changed", document, change)
        after_line = {line: self._html("findings", document, found) for line, found in loose.items()}
        cut_loads = [load for load in view.loads.get(document.path, ()) if load[1].cut]
        for spans, loads in grouped(cut_loads, lambda load: load[1].cut).items():
            line = spans[0][0] - 1
            after_line[line] = after_line.get(line, "") + self._html("cut", document, [one for one, _ in loads], spans)
        return after_entry, after_line

    def _html(self, macro: str, document: Document, *arguments: object) -> str:
        """As plain `str`, which a cache can store: joining drops the `Markup` type."""
        return "".join([self._plan.macro("parts/remarks.html", macro, document.url or "")(*arguments), ""])

    @cached_property
    def _skill_of(self) -> Mapping[str, Skill]:
        return {path: skill for skill in self._view.memory.skills for path in skill.references}

    @cached_property
    def _neighbours(self) -> tuple[Mapping[str, Document], Mapping[str, Document]]:
        """The note before and the note after each dated note, by path."""
        dated = [document for document in self._view.memory.of(None, Layer.DAILY) if document.day and document.url]
        dated.sort(key=lambda document: (document.day or date.min, document.path.removesuffix(".md")))
        diaries = grouped(dated, lambda document: (document.agents[0], document.role is Role.DREAMING))
        pairs = [pair for diary in diaries.values() for pair in pairwise(diary)]
        return {after.path: before for before, after in pairs}, {before.path: after for before, after in pairs}


def _edit_url(view: ReportView, document: Document) -> str | None:
    site = view.settings.site
    if not site.repo_url:
        return None
    edit = "-/edit" if "gitlab" in site.repo_url.split("/")[2] else "edit"
    path = quote(f"{site.branch}/{document.repository_path or document.path}", errors="replace")
    return f"{site.repo_url.rstrip('/').removesuffix('.git')}/{edit}/{path}"


def _doubts(view: ReportView, document: Document) -> tuple[Doubt, ...]:
    """Entries that name a file which has changed since, then the stale ones, the oldest first."""
    memory = view.memory
    if document.layer is Layer.DAILY:
        return ()
    entries = [entry for entry in document.entries if not entry.private]
    entries.sort(key=lambda entry: entry.dated.day if entry.dated else date.max)
    doubts = [Doubt(entry.id, bool(memory.is_entry_stale(entry)), view.changed_since(entry)) for entry in entries]
    return tuple(sorted((one for one in doubts if one.is_stale or one.change), key=lambda one: not one.change))


def _is_general(finding: Finding) -> bool:
    """About the whole file, or about so much of it that a reader should hear of it first."""
    return finding.entry is None and (finding.line == 1 or finding.rule in _ABOUT_THE_FILE)


def _entry_of(view: ReportView, finding: Finding) -> str | None:
    entry = view.memory.entry_by_id.get(finding.entry or "")
    return entry.id if entry and entry.path == finding.path else None


def _backlinks(view: ReportView, path: str) -> Iterator[tuple[str, str]]:
    for source, (first, *_) in grouped(view.memory.backlinks.get(path, ()), lambda link: link.source).items():
        if url := view.place_url(source, first.link.line):
            yield url, f"{view.short_path(source)}:{first.link.line}"


def _links(view: ReportView, path: str) -> Iterator[tuple[LinkKind, str, str]]:
    for (kind, target), link in {
        (one.link.kind, one.link.target): one for one in view.memory.links.get(path, ())
    }.items():
        if kind is not LinkKind.MENTION and (url := _target(view, link)):
            yield kind, target, url


def _target(view: ReportView, link: ResolvedLink) -> str | None:
    if link.document is None:
        return image_url(link)
    target = view.document(link.document)
    if target is None or target.url is None or link.link.kind is LinkKind.IMAGE:
        return None
    return target.url + _fragment(target, link.fragment)


def _fragment(target: Document, fragment: str) -> str:
    """Dropped where it names nothing on the target's page."""
    if not fragment:
        return ""
    anchor = fragment_anchor(fragment)
    line = int(anchor[1:]) if anchor.startswith("L") else heading_lines(target).get(anchor)
    return line_anchor(target, line) if line else ""
