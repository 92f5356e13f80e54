"""Saves a candidate's draft as an observation, a long-term entry or a skill."""

import os
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from recallboard.edit import appending
from recallboard.edit.layout import Layout
from recallboard.edit.load_limits import overflows
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import TextFile
from recallboard.errors import RefusedError, UsageError
from recallboard.model.promotion import Candidate, Promotion
from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import Agent
from recallboard.patterns import lesson_candidate
from recallboard.patterns.drafts import Draft, Target, draft, skill_name
from recallboard.privacy.spans import MASK

_LAYERS = {"observation": Layer.OBSERVATIONS, "longterm": Layer.LONGTERM, "skill": Layer.SKILLS}
_SHORTEST_PREFIX = 4
_LEFT_OUT = "…"


@dataclass(frozen=True, slots=True)
class Proposal:
    files: tuple[TextFile, ...]
    """With their edits, not yet saved."""
    gaps: tuple[str, ...]
    objections: tuple[str, ...]
    """What stands against saving it."""


def queue(opened: OpenWorkspace, promotion: Promotion) -> list[Candidate]:
    """What waits to be promoted, best first: patterns, then single lessons."""
    lessons = (lesson_candidate(entry, opened.run.memory) for entry in promotion.ready)
    waiting = [each for each in (*promotion.candidates, *lessons) if each and each.next_step != "none"]
    return [each for each in waiting if not opened.named or opened.id_of(opened.named) in each.agents]


def find_candidate(opened: OpenWorkspace, promotion: Promotion, wanted: str) -> Candidate:
    """By a candidate's id or a lesson's, or by the start of one."""
    patterns = {candidate.id: candidate for candidate in (*promotion.candidates, *promotion.dismissed)}
    ids = [wanted]
    if wanted not in patterns and len(wanted) >= _SHORTEST_PREFIX:
        ids = [known for known in dict.fromkeys((*patterns, *promotion.ready)) if known.startswith(wanted)] or ids
    found = patterns.get(ids[0]) or lesson_candidate(ids[0], opened.run.memory)
    if found is None or len(ids) > 1:
        raise UsageError(f"{wanted!r} is not the id of one candidate or lesson; `recallboard promote` lists them")
    return found


def propose(opened: OpenWorkspace, candidate: Candidate, to: Target) -> Proposal:
    _require_nothing_hidden(opened, candidate)
    opened.work_as(_owner(opened, candidate))
    layout, memory, layer = Layout(opened, opened.agent), opened.run.memory, _LAYERS[to]
    as_topic = to == "longterm" and layout.index is not None
    if to == "skill":
        place = _free_skill(layout, skill_name(candidate, memory))
    else:
        place = appending.free_topic(layout, Layer.MISTAKES, candidate.title) if as_topic else layout.file(layer)
    file = opened.open(place)
    made = _without_masks(draft(candidate, to, memory, file.location))
    if to == "skill":
        file.append(made.markdown.replace(f"name: {made.name}\n", f"name: {place.parent.name}\n", 1))
    elif as_topic:
        file.append(appending.topic_text(Layer.MISTAKES, made.title, _takeaway(candidate), made.markdown, opened.today))
    else:
        _append(layout, place, file, made, layer)
    indexes = []
    if to != "skill" and layout.index and place.is_relative_to(layout.index.parent):
        indexes = [opened.open(layout.index)]
        appending.list_in_index(
            indexes[0], place.relative_to(layout.index.parent), made.title if as_topic else appending.TITLES[layer]
        )
    edited = [opened.source(each, layer) for each in (file, *indexes) if each.changed]
    objections = [*_repeats(opened, candidate, layer, as_topic=as_topic), *overflows(opened, edited)]
    return Proposal((file, *indexes), made.gaps, tuple(objections))


def _require_nothing_hidden(opened: OpenWorkspace, candidate: Candidate) -> None:
    """Masking spells hidden text out, and a draft would turn that into an instruction."""
    for quote in candidate.evidence:
        for hidden in opened.run.memory.by_path[quote.path].hidden:
            if hidden.line <= quote.end and quote.start <= hidden.end_line:
                raise RefusedError(f"{quote.path}:{hidden.line} holds hidden text. Take that out of the note first.")


def _owner(opened: OpenWorkspace, candidate: Candidate) -> Agent:
    """Without --agent, a lesson that only one agent has had is that agent's."""
    learners = [agent for agent in opened.workspace.agents if opened.id_of(agent) in candidate.agents]
    return opened.named or (learners[0] if len(learners) == 1 else opened.agent)


def _without_masks(made: Draft) -> Draft:
    """A draft is made from masked text. Neither a credential nor its mask belongs in memory."""
    return replace(made, title=made.title.replace(MASK, _LEFT_OUT), markdown=made.markdown.replace(MASK, _LEFT_OUT))


def _free_skill(layout: Layout, name: str) -> Path:
    """A folder may be taken by something that is not read as a skill."""
    folders = (layout.skills() / (name if number == 1 else f"{name}-{number}") for number in count(1))
    return next(folder for folder in folders if not os.path.lexists(folder)) / "SKILL.md"


def _takeaway(candidate: Candidate) -> str:
    return (candidate.takeaway.text if candidate.takeaway else candidate.title).replace(MASK, _LEFT_OUT)


def _append(layout: Layout, place: Path, file: TextFile, made: Draft, layer: Layer) -> None:
    if layout.writes_blocks(place) or appending.has_blocks(file):
        appending.append_block(file, made.markdown.removeprefix("## ").replace("\n\n", "\n"))
    else:
        appending.start_curated(file, layer)
        appending.append_section(file, made.markdown)


def _repeats(opened: OpenWorkspace, candidate: Candidate, layer: Layer, *, as_topic: bool) -> list[str]:
    marker = f"recallboard:promoted v1 {candidate.id}"
    documents = opened.run.memory.of(opened.id_of(opened.agent), Layer.MISTAKES if as_topic else layer)
    return [
        f"It has been promoted already, to {document.path}."
        for document in documents
        if marker in document.text and document.role is not Role.ARCHIVE
    ]
