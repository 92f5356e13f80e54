"""The skill catalogue, and a page for each skill."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from recallboard.model.document import Document
from recallboard.model.memory import Skill
from recallboard.model.workspace import Recall, SkillSource
from recallboard.site.pages import addresses
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.grouping import grouped
from recallboard.site.pages.listing import Facet, Listing, Order
from recallboard.site.pages.plan import Plan
from recallboard.site.pages.report_view import ReportView
from recallboard.site.pages.views.documents import document_values
from recallboard.site.pages.wording import clip


@dataclass(frozen=True)
class Standing:
    """How a skill is doing."""

    skill: Skill
    document: Document
    validity: str
    """The worst that is known of it."""
    tone: str
    uses: int | None
    last_used: date | None


def add_to(plan: Plan) -> None:
    view, promotion = plan.view, plan.view.report.promotion
    sources = grouped(promotion.skill_sources, lambda source: source.skill)
    covered = grouped(promotion.candidates, lambda candidate: candidate.covered_by)
    records = {record.path: record for record in promotion.rules if record.entry is None}
    recalls = grouped(view.memory.recalls, lambda recall: recall.path)

    def values(standing: Standing) -> dict[str, object]:
        skill = standing.skill
        return document_values(plan, standing.document) | {
            "skill": skill,
            "standing": standing,
            "files": _files(view, skill),
            "mentions": _mentions(view, skill),
            "sources": sorted(sources.get(skill.path, []), key=lambda source: source.quote.day or date.max),
            "covers": covered.get(skill.path, []),
            "record": records.get(skill.path),
        }

    order = (SkillSource.HOME_GROWN, SkillSource.UNKNOWN, SkillSource.INSTALLED)
    skills = sorted(view.memory.skills, key=lambda one: (order.index(one.folder.source), one.name.casefold(), one.path))
    standings = [_standing(view, skill, recalls.get(skill.path, [])) for skill in skills]
    _catalogue(view, standings).add_to(plan, "Skills", Section.SKILLS, "skills")
    for standing in standings:
        if standing.skill.url:
            plan.add(standing.skill.url, clip(standing.skill.name), Section.SKILLS, "skill", partial(values, standing))


def _standing(view: ReportView, skill: Skill, recalls: Sequence[Recall]) -> Standing:
    """Use is the runtime's own count, else what a recall log shows, else unknown."""
    uses, last_used = skill.folder.use_count, skill.folder.last_used
    if uses is None and not view.memory.recall_logged.isdisjoint(skill.agents):
        uses, last_used = len(recalls), max((recall.day for recall in recalls if recall.day), default=None)
    return Standing(skill, view.memory.by_path[skill.path], *_validity(view, skill), uses, last_used)


def _validity(view: ReportView, skill: Skill) -> tuple[str, str]:
    if skill.folder.unloadable:
        return "does not load", "error"
    if skill.folder.misplaced:
        return "not in a skills folder that loads", "warning"
    if any(outline.path == skill.path for outline in view.report.promotion.outlines):
        return "an outline", "warning"
    if skill.folder.shadowed_by:
        return "shadowed", "warning"
    if any(finding.rule == "skill-spec" for finding in view.report.findings_by_path.get(skill.path, ())):
        return "off the specification", "note"
    return "loads", "good"


def _mentions(view: ReportView, skill: Skill) -> list[tuple[str, int]]:
    """Where published memory names it, latest first."""
    published = [(path, line) for path, line in skill.mentions if view.place_url(path)]
    return sorted(published, key=lambda mention: view.memory.by_path[mention[0]].day or date.min, reverse=True)


def _files(view: ReportView, skill: Skill) -> list[tuple[str, str | None]]:
    """The other files in its folder, those with a page first."""
    folder, _, own_name = skill.path.rpartition("/")
    files = [(name, view.place_url(posixpath.join(folder, name))) for name in skill.folder.files if name != own_name]
    return sorted(files, key=lambda file: file[1] is None)


def _catalogue(view: ReportView, standings: Sequence[Standing]) -> Listing[Standing]:
    return Listing(
        addresses.SKILLS,
        "skill",
        standings,
        "home-grown first",
        [
            Facet("origin", lambda standing: [standing.skill.folder.source.value]),
            Facet("agent", lambda standing: standing.skill.agents, view.name),
            Facet("state", lambda standing: [standing.validity]),
        ],
        [
            Order("name", lambda standing: standing.skill.name),
            Order("most-mentioned", lambda standing: len(standing.skill.mentions), descending=True),
            Order("most-used", lambda standing: standing.uses, descending=True),
            Order("largest", lambda standing: standing.document.tokens, descending=True),
        ],
    )
