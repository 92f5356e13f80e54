"""A document's text with its verdicts, findings and cut lines in place."""

from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from markupsafe import Markup

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry, Link, LinkKind
from recallboard.model.findings import Finding
from recallboard.model.memory import ResolvedLink
from recallboard.site.pages.addresses import relative, root_of
from recallboard.site.pages.grouping import grouped, indexed
from recallboard.site.pages.images import image_url
from recallboard.site.pages.markdown import Mark, Resolver, fragment_anchor, render_document
from recallboard.site.pages.plan import Plan
from recallboard.site.pages.report_view import ReportView, last_line
from recallboard.site.pages.wording import clip
from recallboard.text.lexicon import detect

_MOST_CUT_SIGNS = 20
_MOST_VERDICTS = 1000
"""Verdicts are many times the size of their entries. Past this many, only entries with findings get them."""
_LANGUAGE_SAMPLE = 600
_ABOUT_THE_FILE = frozenset({"truncated", "stale"})


@dataclass(frozen=True)
class Annotated:
    html: Markup
    findings: list[Finding]
    general: list[Finding]
    """Those about the whole file, which stand above the text."""
    verdicts_left_out: int
    repeats_title: bool
    """The text opens with the heading that the page already has."""
    language: str | None
    """Browsers draw Han characters differently for Chinese and Japanese."""


def annotate(plan: Plan, document: Document) -> Annotated:
    assert document.url, "a withheld document has no page"
    view, url = plan.view, document.url
    findings = view.report.findings_by_path.get(document.path, [])
    placed = grouped((finding for finding in findings if not _is_general(finding)), partial(_entry_of, view))
    remark, cut_sign = (plan.macro("parts/entry.html", name, url) for name in ("remark", "cut"))
    judged = [entry for entry in document.entries if _is_judged(entry)]
    shown = {entry.id: entry for rank, entry in enumerate(judged) if rank < _MOST_VERDICTS or entry.id in placed}
    after_entry = {key: remark(shown.get(key), placed.get(key, ())) for key in (shown | placed) if key}
    loose = grouped(placed.get(None, ()), lambda finding: finding.line)
    after_line = {line: remark(None, found) for line, found in loose.items()}
    cuts = indexed(view.loads.get(document.path, ()), lambda load: load[1].cut)
    for start, end in sorted(cuts)[:_MOST_CUT_SIGNS]:
        agents = [agent for agent, _ in cuts[start, end]]
        after_line[start - 1] = after_line.get(start - 1, Markup()) + cut_sign(agents, start, end)

    is_skill = document.path in view.skills
    # A skill's page shows its name and description already.
    front_matter_is_shown = is_skill and document.front_matter.keys() == {"name", "description"} and not findings
    html = render_document(
        document,
        resolve=_resolver(view, document.path, root_of(url)),
        marks=[Mark(start, end, "rb-cut") for start, end in cuts],
        after_entry=after_entry,
        after_line=after_line,
        front_matter=not front_matter_is_shown,
    )
    sample = document.text[:_LANGUAGE_SAMPLE]
    return Annotated(
        Markup(html),
        findings,
        general=[finding for finding in findings if _is_general(finding)],
        verdicts_left_out=len(judged) - len(shown),
        repeats_title=not is_skill and _opens_with_title(document),
        language=None if sample.isascii() else detect(sample),
    )


def edit_url(view: ReportView, document: Document) -> str | None:
    site = view.settings.site
    if not site.repo_url:
        return None
    edit = "-/edit" if "gitlab" in site.repo_url.split("/")[2] else "edit"
    path = quote(f"{site.branch}/{document.repository_path or document.path}", errors="replace")
    return f"{site.repo_url.rstrip('/').removesuffix('.git')}/{edit}/{path}"


def _opens_with_title(document: Document) -> bool:
    if not document.headings or document.title != clip(document.title):
        return False
    first = document.headings[0]
    is_entry = bool(document.entries) and document.entries[0].start <= first.line
    return first.level == 1 and first.text == document.title and not is_entry


def _is_judged(entry: Entry) -> bool:
    return bool(entry.assessment.verdicts) and not entry.private


def _is_general(finding: Finding) -> bool:
    """About the whole file, or about so much of it that a reader should hear of it first."""
    return finding.entry is None and (finding.line == 1 or finding.rule in _ABOUT_THE_FILE)


def _entry_of(view: ReportView, finding: Finding) -> str | None:
    entry = view.memory.entry_by_id.get(finding.entry or "")
    return entry.id if entry and entry.path == finding.path else None


def _resolver(view: ReportView, path: str, root: str) -> Resolver:
    links = {(link.link.kind, link.link.target): link for link in view.memory.links.get(path, ())}

    def resolve(link: Link) -> str | None:
        resolved = links.get((link.kind, link.target))
        target = _target(view, resolved) if resolved else None
        return relative(root, target) if target else None

    return resolve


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
    exists = 0 < int(anchor[1:]) <= last_line(target) if anchor.startswith("L") else anchor in _heading_anchors(target)
    return f"#{quote(anchor)}" if exists else ""


@per_object
def _heading_anchors(document: Document) -> frozenset[str]:
    return frozenset(fragment_anchor(heading.text) for heading in document.headings)
