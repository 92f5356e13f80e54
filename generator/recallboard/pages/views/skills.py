"""The skill catalogue, and a page for each skill."""

import posixpath
from collections.abc import Mapping
from functools import partial

from recallboard.model.memory import Skill
from recallboard.model.promotion import Candidate, RuleRecord, SkillSource
from recallboard.pages import addresses
from recallboard.pages.addresses import Section
from recallboard.pages.board import Board
from recallboard.pages.grouping import grouped
from recallboard.pages.listing import Facet, Listing, Order
from recallboard.pages.plan import Plan, given
from recallboard.pages.views.documents import document_values
from recallboard.pages.wording import clip


def add_to(plan: Plan) -> None:
    board, promotion = plan.board, plan.board.report.promotion
    sources: Mapping[str, list[SkillSource]] = grouped(promotion.skill_sources, lambda source: source.skill)
    covered: Mapping[str | None, list[Candidate]] = grouped(promotion.candidates, lambda one: one.covered_by)
    records: Mapping[str, RuleRecord] = {record.path: record for record in promotion.rules if record.entry is None}

    def values(skill: Skill) -> dict[str, object]:
        return document_values(plan, board.memory.by_path[skill.path]) | {
            "skill": skill,
            "files": _files(board, skill),
            "sources": sources.get(skill.path, []),
            "covers": covered.get(skill.path, []),
            "record": records.get(skill.path),
        }

    uses = [count for count, _ in map(board.usage, board.memory.skills) if count is not None]
    _catalogue(board).add_to(plan, "Skills", Section.SKILLS, "skills", given(uses=uses))
    for skill in board.memory.skills:
        if skill.url:
            plan.add(skill.url, clip(skill.name), Section.SKILLS, "skill", partial(values, skill))


def _files(board: Board, skill: Skill) -> list[tuple[str, str | None]]:
    """The other files in its folder, those with a page first."""
    folder, _, own_name = skill.path.rpartition("/")
    files = [(name, board.place_url(posixpath.join(folder, name))) for name in skill.folder.files if name != own_name]
    return sorted(files, key=lambda file: file[1] is None)


def _catalogue(board: Board) -> Listing[Skill]:
    return Listing(
        addresses.SKILLS,
        "skill",
        sorted(board.memory.skills, key=lambda skill: (skill.folder.installed, skill.name.casefold(), skill.path)),
        "home-grown first",
        [
            Facet("origin", lambda skill: ["installed" if skill.folder.installed else "home-grown"]),
            Facet("agent", lambda skill: skill.agents, board.name),
            Facet("state", lambda skill: [board.validity(skill)[0]]),
        ],
        [
            Order("name", lambda skill: skill.name),
            Order("most-mentioned", lambda skill: len(skill.mentions), descending=True),
            Order("most-used", lambda skill: board.usage(skill)[0], descending=True),
            Order("largest", lambda skill: board.memory.by_path[skill.path].tokens, descending=True),
        ],
    )
