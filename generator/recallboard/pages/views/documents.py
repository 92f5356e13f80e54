"""A page for each published document. A SKILL.md's page is its skill's."""

from collections.abc import Mapping
from datetime import date
from functools import cache, partial
from itertools import pairwise

from recallboard.model.document import Document
from recallboard.model.vocabulary import Layer, Role
from recallboard.pages.addresses import Section
from recallboard.pages.annotated import annotate, edit_url
from recallboard.pages.board import Board
from recallboard.pages.grouping import grouped
from recallboard.pages.images import shown_images
from recallboard.pages.plan import Plan
from recallboard.pages.views.topics import topics_of
from recallboard.pages.wording import clip
from recallboard.text.weeks import week_of

Neighbours = tuple[Mapping[str, Document], Mapping[str, Document]]


def add_to(plan: Plan) -> None:
    board = plan.board
    neighbours = cache(partial(_neighbours, board))
    skill_of = {path: skill for skill in board.memory.skills for path in skill.references}

    def values(document: Document) -> dict[str, object]:
        previous, following = (side.get(document.path) for side in neighbours())
        return document_values(plan, document) | {
            "previous": previous,
            "following": following,
            "skill": skill_of.get(document.path),
            "digest": document.day and board.digests(document.agents[0]).get(week_of(document.day)),
            "topics": topics_of(document),
        }

    for document in board.memory.documents:
        if document.url and document.path not in board.skills:
            section = Section.SKILLS if document.layer is Layer.SKILLS else Section.AGENTS
            plan.add(
                document.url, clip(document.title) or document.path, section, "document", partial(values, document)
            )
    plan.files.update((url, file.read_bytes) for url, file in shown_images(board.memory))


def document_values(plan: Plan, document: Document) -> dict[str, object]:
    board = plan.board
    links = board.memory.backlinks.get(document.path, ())
    first_links = [
        found[0] for path, found in grouped(links, lambda link: link.source).items() if board.place_url(path)
    ]
    return {
        "document": document,
        "text": annotate(plan, document),
        "edit_url": edit_url(board, document),
        "backlinks": first_links,
    }


def _neighbours(board: Board) -> Neighbours:
    """The note before and the note after each dated note, by path."""
    dated = [document for document in board.memory.of(None, Layer.DAILY) if document.day and document.url]
    dated.sort(key=lambda document: (document.day or date.min, document.path.removesuffix(".md")))
    diaries = grouped(dated, lambda document: (document.agents[0], document.role is Role.DREAMING))
    pairs = [pair for diary in diaries.values() for pair in pairwise(diary)]
    return {after.path: before for before, after in pairs}, {before.path: after for before, after in pairs}
