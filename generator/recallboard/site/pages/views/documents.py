"""A page for each published document. A SKILL.md's page is its skill's."""

from collections.abc import Mapping
from datetime import date
from functools import cache, partial
from itertools import pairwise

from recallboard.model.document import Document
from recallboard.model.vocabulary import Layer, Role
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.annotated import annotate, edit_url
from recallboard.site.pages.grouping import grouped
from recallboard.site.pages.images import shown_images
from recallboard.site.pages.plan import Plan
from recallboard.site.pages.report_view import ReportView
from recallboard.site.pages.views.topics import topics_of
from recallboard.site.pages.wording import clip
from recallboard.text.weeks import week_of

Neighbours = tuple[Mapping[str, Document], Mapping[str, Document]]


def add_to(plan: Plan) -> None:
    view = plan.view
    neighbours = cache(partial(_neighbours, view))
    skill_of = {path: skill for skill in view.memory.skills for path in skill.references}

    def values(document: Document) -> dict[str, object]:
        previous, following = (side.get(document.path) for side in neighbours())
        return document_values(plan, document) | {
            "previous": previous,
            "following": following,
            "skill": skill_of.get(document.path),
            "digest": document.day and view.digests(document.agents[0]).get(week_of(document.day)),
            "topics": topics_of(document),
        }

    for document in view.memory.documents:
        if document.url and document.path not in view.skills:
            section = Section.SKILLS if document.layer is Layer.SKILLS else Section.AGENTS
            plan.add(
                document.url, clip(document.title) or document.path, section, "document", partial(values, document)
            )
    plan.files.update((url, file.read_bytes) for url, file in shown_images(view.memory))


def document_values(plan: Plan, document: Document) -> dict[str, object]:
    view = plan.view
    links = view.memory.backlinks.get(document.path, ())
    first_links = [found[0] for path, found in grouped(links, lambda link: link.source).items() if view.place_url(path)]
    return {
        "document": document,
        "text": annotate(plan, document),
        "edit_url": edit_url(view, document),
        "backlinks": first_links,
    }


def _neighbours(view: ReportView) -> Neighbours:
    """The note before and the note after each dated note, by path."""
    dated = [document for document in view.memory.of(None, Layer.DAILY) if document.day and document.url]
    dated.sort(key=lambda document: (document.day or date.min, document.path.removesuffix(".md")))
    diaries = grouped(dated, lambda document: (document.agents[0], document.role is Role.DREAMING))
    pairs = [pair for diary in diaries.values() for pair in pairwise(diary)]
    return {after.path: before for before, after in pairs}, {before.path: after for before, after in pairs}
