"""Puts a candidate's draft, or a text that was written for it, where the agent's runtime will read it."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from recallboard.edit import appending, archive
from recallboard.edit.changes import Changes
from recallboard.edit.diffs import diff
from recallboard.edit.layout import Layout
from recallboard.edit.load_limits import overflows
from recallboard.edit.notes import checks
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.promoting.candidates import find_candidate
from recallboard.edit.promoting.written import Written
from recallboard.edit.repairs import Chosen, retire
from recallboard.edit.storage import Privacy, TextFile, make_private, save
from recallboard.edit.storage.textfile import ASIDE
from recallboard.errors import RefusedError, UsageError
from recallboard.model.document import Shape
from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import Agent
from recallboard.patterns import find_promotion
from recallboard.patterns.drafts import Target, draft, skill_name
from recallboard.patterns.kept import MARKER
from recallboard.privacy.spans import MASK

_LAYERS = {
    "observation": Layer.OBSERVATIONS,
    "longterm": Layer.LONGTERM,
    "skill": Layer.SKILLS,
    "instructions": Layer.IDENTITY,
}
_STAGES = {"observation": "observation", "longterm": "rule", "instructions": "rule", "skill": "skill"}
_FINISHED = "A finished text replaced this outline."


@dataclass(frozen=True, slots=True)
class Promoted:
    diff: str
    remarks: tuple[str, ...]
    """What is missing from it, what stands against it, and whether it was saved."""


def promote(
    opened: OpenWorkspace,
    wanted: str,
    to: Target | None = None,
    *,
    text: str | None = None,
    write: bool = False,
    force: bool = False,
) -> Promoted:
    """`text` is a whole SKILL.md or a rule's sentences, to save in place of the draft. `opened` must be assessed."""
    proposal = _Proposal(opened, wanted, to, text)
    if write:
        with opened.writing(file.location for file in proposal.changes.files):
            # Another run may have promoted it meanwhile, and to a file of another name.
            proposal = _Proposal(opened.again(), proposal.candidate.id, proposal.to, text)
            checks.refuse(() if force else proposal.objections)
            save(proposal.changes.files)
    files = [file for file in proposal.changes.files if file not in proposal.changes.archives]
    saved = ", ".join(file.path for file in proposal.targets)
    ending = [f"Saved {saved}"] if write else [*proposal.objections, "Nothing was written; add --write to save this."]
    return Promoted(diff(files, opened.run.masker), (*proposal.remarks, *ending))


class _Proposal:
    def __init__(self, opened: OpenWorkspace, wanted: str, to: Target | None, text: str | None) -> None:
        self.opened, self.changes, self.memory = opened, Changes(opened), opened.run.memory
        self.candidate = find_candidate(opened, find_promotion(self.memory, opened.settings), wanted)
        self.written = None if text is None else Written(opened, text.replace("\r\n", "\n").strip("\ufeff\n") + "\n")
        self.to = to or self._usual_target()
        self.remarks: list[str] = []
        self.objections: list[str] = []
        self.targets: list[TextFile] = []
        opened.work_as(self._owner())
        if self.written:
            self.written.require_skill() if self.to == "skill" else self.written.require_rule()
            self.objections += self.written.weaknesses()
        else:
            self._require_nothing_hidden()
        self._replaced = set(self._retire_outlines()) if self.written or not self._is_outline() else set()
        self._place(self.changes.layout(opened.agent))

    def _usual_target(self) -> Target:
        step = self.candidate.next_step
        if self.written and (self.written.is_skill or step in ("skill", "none")):
            return "skill" if self.written.is_skill else "longterm"
        if step == "none":
            raise UsageError(f"{self.candidate.advice} To promote it all the same, choose with --to.")
        return step

    def _owner(self) -> Agent:
        """Without --agent, a lesson that only one agent has had is that agent's."""
        opened = self.opened
        learners = [agent for agent in opened.workspace.agents if opened.id_of(agent) in self.candidate.agents]
        if self.to == "instructions":
            return opened.holder(opened.root / "AGENTS.md") or learners[0]
        return opened.named or (learners[0] if len(learners) == 1 else opened.agent)

    def _require_nothing_hidden(self) -> None:
        """Masking spells hidden text out, and a draft would turn that into an instruction."""
        for quote in self.candidate.evidence:
            for hidden in self.memory.by_path[quote.path].hidden:
                if hidden.line <= quote.end and quote.start <= hidden.end_line:
                    raise RefusedError(
                        f"{quote.path}:{hidden.line} holds hidden text. Take that out of the note first."
                    )

    def _is_outline(self) -> bool:
        return draft(self.candidate, self.to, self.memory).is_outline

    def _retire_outlines(self) -> Iterator[str]:
        """Archives what was saved for the same step with no rule. Yields the paths."""
        for step in sorted(self.candidate.outlines, key=lambda step: -step.start):
            document = self.memory.by_path[step.path]
            is_own = self.opened.id_of(self.opened.agent) in document.agents and step.stage == _STAGES[self.to]
            for copy in self.changes.copies(document)[:1] if is_own else ():
                entries = [entry for entry in document.entries if step.start <= entry.start <= step.end]
                if step.stage != "skill" and entries and entries[0].shape is Shape.FILE:
                    retire(Chosen(self.changes, copy, document, entries[0]), _FINISHED)
                elif step.stage == "skill":
                    self.changes.keep(copy, document, None, (1, len(copy.file)), _FINISHED)
                    copy.file.remove()
                elif entries:
                    span = (min(step.start, entries[0].section[0]), max(step.end, entries[-1].section[1]))
                    self.changes.keep(copy, document, None, span, _FINISHED)
                    archive.take_out(copy.file, *span)
                self.remarks.append(f"It takes the place of the outline in {document.path}, which is archived.")
                yield document.path

    def _place(self, layout: Layout) -> None:
        layer, title = _LAYERS[self.to], _without_masks(self.candidate.title)
        as_topic = self.to == "longterm" and layout.index is not None
        if self.to == "instructions":
            places = _shared_instructions(self.opened.root)
        elif self.to == "skill":
            places = [self._free_skill(layout)]
        else:
            places = [appending.free_topic(layout, Layer.MISTAKES, title) if as_topic else layout.file(layer)]
        for place in places:
            file = self.changes.open(place)
            text = self._text(file, place.parent.name)
            if self.to == "skill":
                file.removed = False
                file.append(text)
            elif as_topic:
                about = _without_masks(self.candidate.takeaway.text) if self.candidate.takeaway else title
                file.append(appending.topic_text(Layer.MISTAKES, title, about, text, self.opened.today))
            elif layout.writes_blocks(place) or appending.has_blocks(file):
                appending.append_block(file, text.removeprefix("## ").replace("\n\n", "\n"))
            else:
                appending.start_curated(file, layer)
                appending.append_section(file, text)
            if layer in appending.TITLES:
                self.changes.list_in_index(layout, place, title if as_topic else appending.TITLES[layer])
            self._keep_private(file)
            self.targets.append(file)
        edited = [self.opened.source(file, layer) for file in self.changes.files if file not in self.changes.archives]
        self.objections += [*self._repeats(Layer.MISTAKES if as_topic else layer), *overflows(self.opened, edited)]

    def _text(self, file: TextFile, folder: str) -> str:
        if self.written:
            return _without_masks(self.written.with_lineage(self.candidate, file.location))
        made = draft(self.candidate, self.to, self.memory, file.location)
        checks.require_no_order(made.markdown)
        if made.is_outline:
            self.remarks.append(
                "The notes state no rule, so this is only an outline, and covers nothing. Write the rule into a file, "
                f"and run: recallboard promote {self.candidate.id} --to {self.to} --from FILE"
            )
        elif made.gaps:
            self.remarks.append(f"The notes do not supply: {', '.join(made.gaps)}. The draft marks each gap.")
        elif made.reviewer:
            self.remarks.append(f"A reviewer wrote this draft on {made.reviewer.day}.")
        return _without_masks(made.markdown).replace(f"name: {made.name}\n", f"name: {folder}\n", self.to == "skill")

    def _free_skill(self, layout: Layout) -> Path:
        """A folder may be taken by something that is not read as a skill."""
        name = self.written.name if self.written else skill_name(self.candidate, self.memory)
        folders = (layout.skills() / (name if number == 1 else f"{name}-{number}") for number in count(1))
        freed = {self.memory.by_path[path].location.parent for path in self._replaced}
        folder = next(each for each in folders if _is_free(each) or each in freed)
        own = self.opened.id_of(self.opened.agent)
        others = (skill for skill in self.memory.skills if own in skill.agents and skill.path not in self._replaced)
        if self.written and (folder.name != name or any(skill.name == name for skill in others)):
            said = next(self._repeats(Layer.SKILLS), f"A skill called {name} exists; give this one another `name`.")
            raise RefusedError(f"not written: {said}")
        return folder / "SKILL.md"

    def _keep_private(self, file: TextFile) -> None:
        """A draft quotes its notes. A text that someone wrote only links to them."""
        notes = () if self.written else (self.memory.by_path[quote.path].location for quote in self.candidate.evidence)
        privacy = Privacy.of(notes)
        if file.original is None:
            make_private(file, privacy)
            self.remarks += (
                f"{file.path} is {way}, like the notes that it quotes." for way in privacy.beyond(Privacy())
            )
        else:
            ways = privacy.beyond(Privacy.of([file.location]))
            self.objections += (f"It quotes a note that is {way}, and {file.path} is not." for way in ways)

    def _repeats(self, layer: Layer) -> Iterator[str]:
        markers = [f"{MARKER} {name}" for name in (self.candidate.id, *self.candidate.ids)]
        agent = None if self.to == "instructions" else self.opened.id_of(self.opened.agent)
        for document in self.memory.of(agent, layer):
            is_live = document.role is not Role.ARCHIVE and document.path not in self._replaced
            if is_live and any(marker in document.text for marker in markers):
                yield f"It has been promoted already, to {document.path}."


def _is_free(folder: Path) -> bool:
    """It may hold what a killed run left."""
    left = {ASIDE.format("SKILL.md"), ".gitignore"}
    return not os.path.lexists(folder) or (folder.is_dir() and all(file.name in left for file in folder.iterdir()))


def _shared_instructions(root: Path) -> list[Path]:
    """AGENTS.md; and CLAUDE.md too unless it leads there, since Claude Code then reads only that."""
    agents = root / "AGENTS.md"
    claude = next((place for place in (root / "CLAUDE.md", root / ".claude/CLAUDE.md") if place.is_file()), None)
    if claude is None or not agents.is_file():
        return [claude or agents]
    leads_there = claude.samefile(agents) or any(way in claude.read_bytes() for way in (b"@AGENTS.md", b"./AGENTS.md"))
    return [agents] if leads_there else [agents, claude]


def _without_masks(text: str) -> str:
    """A draft is made from masked text. Neither a credential nor its mask belongs in memory."""
    return text.replace(MASK, "…")
