"""Takes a skill or a rule that someone wrote from the evidence: checks it, and gives it its lineage."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from recallboard.edit import appending
from recallboard.edit.notes import checks
from recallboard.edit.notes.note import require_text
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import TextFile
from recallboard.errors import RefusedError, UsageError
from recallboard.model.document import Document
from recallboard.model.promotion import Candidate
from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import SourceFile
from recallboard.patterns import lacks_rule
from recallboard.patterns.drafts import lineage
from recallboard.rules.checks.skill_spec import specification_faults
from recallboard.text.front_matter import FrontMatter, lookup_text, read_front_matter
from recallboard.workspace.runtimes import profiles_of
from recallboard.workspace.runtimes.skill_rules import SkillFile


@dataclass(frozen=True)
class Written:
    opened: OpenWorkspace
    text: str

    def __post_init__(self) -> None:
        require_text(self.text, "the text")
        checks.require_harmless(self.opened, self.text, lasting=True)

    @cached_property
    def front(self) -> FrontMatter:
        return read_front_matter(self.text)

    @property
    def is_skill(self) -> bool:
        return self.front.body_start > 1

    @property
    def name(self) -> str:
        return lookup_text(self.front.data, "name")

    def require_skill(self) -> None:
        """No option overrides this: the name becomes a folder, and a skill that does not load helps nobody."""
        faults = specification_faults(self._read(self.text, Layer.SKILLS, Role.SKILL), self.name)
        problems = [fault for key, fault in faults.items() if key != "length"]
        problems += [self.front.problem.rstrip(".")] if self.front.problem else []
        if problems:
            raise RefusedError(f"not written: it is off the Agent Skills specification: {'; '.join(problems)}.")
        skill = SkillFile(self.name, "SKILL.md", self.text, "utf-8", 1)
        for profile in profiles_of(self.opened.agent):
            if reason := profile.skills.why_unloadable(skill, profile.title):
                raise RefusedError(f"not written: {reason}")

    def require_rule(self) -> None:
        if self.is_skill:
            raise UsageError(
                "the text has front matter, as a skill does; give --to skill, or only the rule's sentences"
            )

    def weaknesses(self) -> list[str]:
        """The whole text is judged as one lesson of today, a skill together with its description."""
        body = self.text.split("\n", self.front.body_start - 1)[-1]
        whole = f"---\ndate: {self.opened.today}\n---\n{lookup_text(self.front.data, 'description')}\n\n{body}"
        document = self._read(whole, Layer.MISTAKES, Role.ONE_MEMORY)
        if not document.entries or not self._read(body, Layer.MISTAKES, Role.NOTE).entries:
            raise UsageError("the text has only headings or front matter")
        problems = checks.failed_gates(document.entries)
        return [*problems, "It still marks a gap where its rule should be."] if lacks_rule(document.text) else problems

    def with_lineage(self, candidate: Candidate, destination: Path) -> str:
        marker, _, sources = lineage(candidate, self.opened.run.memory, destination).strip().partition("\n\n")
        file = TextFile.unsaved(self.text)
        if not self.is_skill:
            title, first = appending.literal(candidate.title), file.line(1)
            if first.startswith("#") and first.lstrip("#").startswith(" "):
                title = first.strip("# ").removesuffix(f" ({self.opened.today})")
                file = TextFile.unsaved(self.text.partition("\n")[2].strip("\n"))
            file.insert(0, f"## {title} ({self.opened.today})\n\n{marker}\n\n")
            appending.append_section(file, sources)
        elif marker not in self.text:  # A draft that was filled in has its lineage already.
            appending.append_section(file, f"{marker}\n\n{sources}")
        return file.text

    def _read(self, text: str, layer: Layer, role: Role) -> Document:
        agent = self.opened.agent
        source = SourceFile("draft.md", "draft.md", agent.folder / "draft.md", (agent.id,), layer, "", text)
        return self.opened.read([replace(source, role=role)], whole=False).documents[0]
